from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.accounts.people import clean_username
from portal.core.errors import UserError
from portal.courses.members import check_room, course_with_code
from portal.courses.models import Course


class CodeField(forms.CharField):
    def __init__(self) -> None:
        attributes = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        super().__init__(label=_("Course code"), widget=forms.TextInput(attributes))

    def clean(self, value: Any) -> Course:
        try:
            return course_with_code(super().clean(value))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None


class JoinForm(forms.Form):
    code = CodeField()


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    """Always makes a student."""

    code = CodeField()
    field_order = ["code"]

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("name", "username")
        labels = {"name": _("Your name, as your teacher knows it")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = True
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        """Without a code, nobody may learn which usernames are taken."""
        if "code" not in self.cleaned_data:
            raise forms.ValidationError(_("Correct the course code first."))
        try:
            check_room(self.cleaned_data["code"], 1)
            return clean_username(super().clean_username() or "")
        except (ValueError, UserError) as error:
            raise forms.ValidationError(str(error)) from None
