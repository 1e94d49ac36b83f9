"""Saves only what a person changed, when someone else has saved since they opened the form."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

OPENED = "opened"


class MergingForm(forms.BaseForm):
    """A form that edits something stored. Its initial values must be those stored now.

    The page carries a digest of each value as it was opened. A field that the person left alone
    takes the stored value. One that both people changed gets an error that shows the other version.
    A form that is sent without the digests counts as opened just now.
    """

    def opened_input(self) -> SafeString:
        digests = QueryDict(mutable=True)
        digests.update({field.name: _digest(_stored(field)) for field in self})
        return forms.HiddenInput().render(self.add_prefix(OPENED), digests.urlencode())

    def edited_fields(self) -> list[str]:
        """Returns the names of the fields that the person changed on the page."""
        return [field.name for field in self if _digest(_sent(field)) != self._opened(field)]

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound else []
        super().full_clean()
        for field in conflicts:
            problem = _(
                "Someone changed this while you were editing it, so nothing is saved yet. "
                "Saving again replaces their version, which is:"
            )
            message = format_html('{} <q class="version">{}</q>', problem, _readable(field))
            self.add_error(field.name, forms.ValidationError(message))

    def _opened(self, field: forms.BoundField) -> str:
        digests = QueryDict(self.data.get(self.add_prefix(OPENED), ""))
        return str(digests.get(field.name) or _digest(_stored(field)))

    def _merge(self) -> list[forms.BoundField]:
        """Puts others' changes into the data. Returns the fields that both people changed."""
        edited, conflicts = self.edited_fields(), []
        merged = self.data.copy()  # type: ignore[attr-defined]
        for field in self:
            stored = _stored(field)
            if _digest(stored) == self._opened(field) or stored == _sent(field):
                continue
            if field.name in edited:
                conflicts.append(field)
            else:
                is_list = getattr(field.field.widget, "allow_multiple_selected", False)
                merged.setlist(field.html_name, stored if is_list else stored or [""])
        self.data = merged
        return conflicts


@contextmanager
def locked_for_saving(request: HttpRequest, row: Model) -> Iterator[None]:
    """During a POST, reloads the row and keeps others from saving it, so that saves take turns."""
    if not request.POST:
        yield
        return
    with transaction.atomic():
        if row.pk:
            rows = type(row).objects.select_for_update(no_key=True)  # type: ignore[attr-defined]
            row.refresh_from_db(from_queryset=rows)
        yield


def _texts(field: forms.BoundField, value: Any) -> list[str]:
    """Returns the value as a browser sends it, apart from line ends and the order of choices."""
    if isinstance(field.field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    value = field.field.prepare_value(value)
    values = value if isinstance(value, list | tuple) else [value]
    texts = ("\n".join(str(one).splitlines()).strip() for one in values if one is not None)
    return sorted(filter(None, texts))


def _stored(field: forms.BoundField) -> list[str]:
    return _texts(field, field.initial)


def _sent(field: forms.BoundField) -> list[str]:
    return _texts(field, field.data)


def _digest(texts: list[str]) -> str:
    return blake2b(json.dumps(texts).encode(), digest_size=8).hexdigest()


def _readable(field: forms.BoundField) -> str:
    """Writes the stored value, with each choice as its label and the name of its group."""
    labels: dict[str, str] = {}
    for value, label in getattr(field.field, "choices", ()):
        if isinstance(label, list | tuple):
            labels |= {str(inner): f"{value}: {name}" for inner, name in label}
        else:
            labels[str(value)] = str(label)
    return ", ".join(labels.get(text, text) for text in _stored(field)) or _("(blank)")
