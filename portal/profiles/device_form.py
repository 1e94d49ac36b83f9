from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.accounts.devices import correct_device, corrected, detected
from portal.accounts.models import Device, DeviceKind
from portal.catalogue.containers import CONTAINERS
from portal.core.forms.merging import MergingForm

SAVING = {"": None, "on": True, "off": False}


class DeviceForm(MergingForm, forms.Form):
    kind = forms.TypedChoiceField(
        label=_("What is it?"),
        choices=[choice for choice in DeviceKind.choices if choice[0] != DeviceKind.BOT],
        coerce=int,
        widget=forms.RadioSelect,
    )
    saves_data = forms.ChoiceField(
        label=_("Should heavy resources rank lower?"),
        choices=[("", _("When the connection is slow")), ("on", _("Always")), ("off", _("Never"))],
        required=False,
        widget=forms.RadioSelect,
    )
    plays = forms.MultipleChoiceField(
        label=_("Which formats can it play?"),
        help_text=_("Ergo recommends nothing in the others while you are on this device."),
        choices=[(name, container.label) for name, container in CONTAINERS.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, device: Device, data: Any = None) -> None:
        self.device, now = device, corrected(device)
        initial = {
            "kind": now.kind,
            "saves_data": next(name for name, on in SAVING.items() if on is device.saves_data),
            "plays": [name for name in CONTAINERS if name not in now.unplayable],
        }
        super().__init__(data, initial=initial)

    def save(self) -> None:
        """Saves the corrections to the device.

        An answer that agrees with detection is no correction, and goes on following it.
        """
        device, guess, kind = self.device, detected(self.device), self.cleaned_data["kind"]
        unplayable = CONTAINERS.keys() - self.cleaned_data["plays"]
        correct_device(
            device,
            None if kind == guess.kind else kind,
            None if unplayable == set(guess.unplayable) else sorted(unplayable),
            SAVING[self.cleaned_data["saves_data"]],
        )
