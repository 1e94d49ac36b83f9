"""The forms for LTI platforms and xAPI services."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.catalogue.formats.fields import web_address
from portal.core.errors import UserError
from portal.core.forms.merging import MergingForm
from portal.lti.keys import fetch_keys
from portal.lti.models import Platform


class PlatformForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Platform
        fields = [
            *("name", "address", "issuer", "client_id", "deployments"),
            *("authorization_url", "keys_url", "is_enabled"),
        ]

    def clean(self) -> dict[str, Any]:
        """Fetches the keys now, so that a wrong address shows here and not at a launch."""
        values = self.cleaned_data
        for name in {"address", "authorization_url", "keys_url"} & values.keys():
            try:
                values[name] = web_address(values[name])
            except ValueError as error:
                self.add_error(name, str(error))
        if not self.errors and "keys_url" in self.changed_data:
            try:
                self.instance.keys = fetch_keys(Platform(keys_url=values["keys_url"]))
                self.instance.keys_fetched_at = timezone.now()
            except UserError as error:
                self.add_error("keys_url", str(error))
        return values

    def clean_deployments(self) -> str:
        return " ".join(self.cleaned_data["deployments"].replace(",", " ").split())


class ServiceForm(forms.Form):
    name = forms.CharField(label=_("What will send the statements?"), max_length=100)
