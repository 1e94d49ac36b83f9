from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User


class ErasureForm(forms.Form):
    """Confirms an erasure by asking for the username.

    It does not ask for the password, which someone who comes from a learning platform does not
    have.
    """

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
