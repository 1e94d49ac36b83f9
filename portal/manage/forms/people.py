from django import forms
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.accounts.people import clean_username
from portal.core.forms.merging import MergingForm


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
