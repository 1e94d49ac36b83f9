"""Form fields that parse their text as an import would."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from portal.catalogue.formats import fields
from portal.catalogue.subjects import SubjectTree
from portal.core.forms.merging import MergingForm
from portal.core.report import quoted

AUTOCOMPLETE = {
    "list": "subject-choices",
    "autocomplete": "off",
    "hx-get": reverse_lazy("complete-subject"),
    "hx-trigger": "input delay:150ms",
    "hx-target": "#subject-choices",
    "hx-swap": "outerHTML",
}


class ParsedField(forms.CharField):
    def __init__(self, parse: Callable[[str], Any], empty: Any = "", **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        self.parse, self.empty = parse, empty

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.parse(text) if text else self.empty
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def several(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(fields.line, fields.split(text, ";")))))


def write_several(values: list[str]) -> str:
    return fields.joined(values, "; ", ";")


def existing_subject(text: str) -> int:
    path = fields.subject_path(text)
    found, depth = SubjectTree.load().find(path)
    if found is None or depth < len(path):
        raise ValueError(_("There is no subject %(name)s.") % {"name": quoted(text)})
    return found


def subject_field(label: Any, parse: Callable[[str], Any], **options: Any) -> ParsedField:
    return ParsedField(parse, None, label=label, widget=forms.TextInput(AUTOCOMPLETE), **options)


def existing_subjects(text: str) -> list[int]:
    return [existing_subject(part.strip()) for part in fields.split(text) if part.strip()]


def write_subjects(ids: Iterable[int], tree: SubjectTree) -> str:
    return fields.joined(sorted(tree.written(pk) for pk in ids if pk in tree.by_id), " | ")


class WithSubjects(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    """A model form whose `subjects` are typed as paths."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ids = [subject.pk for subject in self.initial.get("subjects", ())]
        self.initial["subjects"] = write_subjects(ids, SubjectTree.load()) if ids else ""

    def clean_subjects(self) -> list[int]:
        return self.cleaned_data["subjects"] or []
