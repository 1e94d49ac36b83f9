from django import forms

from portal.core.forms.merging import MergingForm
from portal.core.models import Site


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
