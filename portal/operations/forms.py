from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.accounts.people import clean_username
from portal.core.forms.merging import MergingForm
from portal.core.models import Site


class NewPersonForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "name", "role"]
        widgets = {"role": forms.RadioSelect}

    def clean_username(self) -> str:
        try:
            username = clean_username(self.cleaned_data["username"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        others = User.objects.exclude(pk=self.instance.pk)
        if "username" in self.changed_data and others.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("This username is taken."))
        return username


class PersonForm(MergingForm, NewPersonForm):
    class Meta(NewPersonForm.Meta):
        fields = [*NewPersonForm.Meta.fields, "is_active"]


class SiteForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Site
        fields = [
            "name",
            "approved_only",
            "allows_sign_up",
            "reads_links",
            "inactive_days",
            "activity_days",
        ]


class ErasureForm(forms.Form):
    """Not the password, which someone who comes from a learning platform does not have."""

    username = forms.CharField(label=_("Type your username to confirm"), max_length=150)

    def __init__(self, person: User, data: Any = None) -> None:
        super().__init__(data)
        self.person = person
        self.fields["username"].help_text = escape(person.username)

    def clean_username(self) -> str:
        if self.person.can_teach:
            raise forms.ValidationError(_("Ask an admin to erase this account."))
        if self.cleaned_data["username"].casefold() != self.person.username.casefold():
            raise forms.ValidationError(_("That is not your username."))
        return self.person.username
