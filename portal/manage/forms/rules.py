from django import forms
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.accounts.people import person_named
from portal.core.errors import UserError
from portal.core.forms.merging import MergingForm
from portal.recommendations.rules import check_rules
from recommender.arguments.program import ProgramError


class RulesForm(MergingForm, forms.Form):
    text = forms.CharField(
        label=_("The program"),
        strip=False,
        widget=forms.Textarea({"rows": 24, "spellcheck": "false"}),
    )
    student = forms.CharField(label=_("Username of a student to preview"), required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        try:
            self.program = check_rules(text)
        except ProgramError as error:
            lines = text.split("\n")
            raise forms.ValidationError([str(error), lines[error.line - 1]]) from None
        return text

    def clean_student(self) -> User | None:
        if "preview" not in self.data:
            return None
        try:
            return person_named(self.cleaned_data["student"])
        except UserError:
            raise forms.ValidationError(_("Nobody has that username.")) from None
