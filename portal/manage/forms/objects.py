"""The forms for adding and editing an object, and for its captions."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.activity.dismissals import link_reports
from portal.catalogue import vocabularies as lom
from portal.catalogue.captions import MAX_BYTES, as_webvtt
from portal.catalogue.editing import edit_object
from portal.catalogue.form_fields import (
    ParsedField,
    several,
    subject_field,
    write_several,
    write_subjects,
)
from portal.catalogue.formats import fields
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import HASHTAG, SubjectTree
from portal.catalogue.visibility import Visibility
from portal.core.errors import UserError
from portal.core.forms.merging import MergingForm
from portal.core.tables import values
from portal.core.text import folded
from portal.curation.adding import describe_link, describe_upload


class NewObjectForm(forms.Form):
    url = ParsedField(fields.web_address, label=_("A link"))
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_("A video, a recording, a PDF, an image or Markdown, of at most 1 GB."),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        url, file = self.cleaned_data["url"], self.cleaned_data["file"]
        if bool(url) == bool(file):
            raise forms.ValidationError(_("Give either a link or a file."))
        try:
            return describe_link(url) if url else describe_upload(file)
        except UserError as error:
            raise forms.ValidationError({"file": str(error)}) from None


def _language(text: str) -> str:
    if tag := lom.language_tag(text):
        return tag
    raise ValueError(_("Write a language's name or code, such as English or es."))


class CaptionForm(forms.Form):
    language = ParsedField(_language, label=_("Language of the captions"), required=True)
    file = forms.FileField(label=_("A WebVTT or SRT file"))

    def clean_file(self) -> str:
        try:
            return as_webvtt(self.cleaned_data["file"].read(MAX_BYTES + 1))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None


def _length(text: str) -> int:
    is_number = text.replace(",", "").replace(".", "").isdecimal()
    try:
        return values.seconds(f"{text} min" if is_number else text)
    except ValueError:
        raise ValueError(_("Write a number of minutes, such as 15.")) from None


def _choice(label: Any, vocabulary: lom.Vocabulary) -> forms.ChoiceField:
    choices = [("", _("Not known")), *vocabulary.labels.items()]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class ObjectForm(MergingForm, forms.Form):
    """Edits an object. It shows the few fields that matter most, and folds the rest of LOM away."""

    MAIN = (
        "title",
        "description",
        "subjects",
        "language",
        "difficulty",
        "learning_time",
        "visibility",
    )

    title = ParsedField(fields.title, label=_("Title"), required=True)
    description = ParsedField(
        fields.paragraphs,
        label=_("Description"),
        help_text=_("A #tag here becomes a subject."),
        widget=forms.Textarea({"rows": 4}),
    )
    subjects = subject_field(
        _("Subjects"),
        fields.subject_paths,
        help_text=_("Such as Mathematics > Logic. Put | between subjects."),
    )
    language = ParsedField(_language, label=_("Language"))
    difficulty = _choice(_("Difficulty"), lom.DIFFICULTY)
    learning_time = ParsedField(
        _length, None, label=_("Time to study it"), help_text=_("In minutes.")
    )
    visibility = forms.ChoiceField(label=_("Who can see it"), choices=Visibility.choices)
    url = ParsedField(fields.web_address, label=_("Link"))
    text = ParsedField(fields.paragraphs, label=_("The lesson, in Markdown"), widget=forms.Textarea)
    keywords = ParsedField(several, [], label=_("Keywords"), help_text=_("Put ; between them."))
    authors = ParsedField(several, [], label=_("Authors"), help_text=_("Put ; between them."))
    types = forms.MultipleChoiceField(
        label=_("Type"), choices=list(lom.RESOURCE_TYPE.labels.items()), required=False
    )
    interactivity_type = _choice(_("Interactivity"), lom.INTERACTIVITY)
    structure = _choice(_("Structure"), lom.STRUCTURE)
    status = _choice(_("Status"), lom.STATUS)
    cost = _choice(_("Cost"), lom.COST)
    ages = ParsedField(fields.line, label=_("Ages"))
    licence = ParsedField(fields.line, label=_("Licence"))
    is_withdrawn = forms.BooleanField(label=_("Withdraw it from the catalogue"), required=False)

    def __init__(self, obj: LearningObject, data: Any = None, *, is_new: bool = False) -> None:
        self.object, self.tree = obj, SubjectTree.load()
        initial = {name: getattr(obj, name) for name in self.base_fields} | {
            "subjects": self.as_text("subjects", list(obj.subjects.values_list("pk", flat=True))),
            **{
                name: self.as_text(name, getattr(obj, name))
                for name in ("keywords", "authors", "learning_time")
            },
        }
        super().__init__(data, initial=initial)
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                # A value outside the vocabulary stays on offer, so that saving loses nothing.
                held = initial[name] if isinstance(initial[name], list) else [initial[name]]
                field.choices = {**{value: value for value in held if value}, **dict(field.choices)}  # type: ignore[arg-type]
        if obj.language and data is not None and data.get("language") == obj.language:
            self.fields["language"] = forms.CharField(label=_("Language"))
        # A new object is hidden until this form is saved, and the form proposes more.
        self.is_new = is_new and obj.visibility == Visibility.TEACHERS
        if self.is_new:
            self.initial["visibility"] = (
                Visibility.LESSONS if obj.course_id else Visibility.EVERYONE
            )

    def as_text(self, name: str, value: Any) -> str:
        if name == "subjects":
            return write_subjects(value, self.tree)
        if name == "learning_time":
            return f"{value / 60:.2f}".rstrip("0").rstrip(".") if value else ""
        return write_several(value) if isinstance(value, list) else str(value or "")

    def differences(self) -> list[tuple[str, Any, str]]:
        """Returns (field, label, the source's value) for each field that an editor overrode."""
        overridden = () if self.object.owner_id else self.object.overridden.items()
        return [
            (name, self.fields[name].label, self.as_text(name, value)) for name, value in overridden
        ]

    def save(self, restored: list[str]) -> None:
        """Saves the changed fields. Fields in `restored` go back to the source's value."""
        names = [*self.changed_data, *["visibility"] * self.is_new]
        changed = {name: self.cleaned_data[name] for name in names}
        tags = set(HASHTAG.findall(changed.get("description", "")))
        tags -= set(HASHTAG.findall(self.object.description))
        if tags or "subjects" in changed:
            named = self.tree.by_hashtag()
            subjects = {
                named[folded(tag)][0] if named[folded(tag)] else self.tree.ensure([tag])
                for tag in tags
            }
            if "subjects" in changed:
                subjects.update(map(self.tree.ensure, changed["subjects"] or ()))
            else:
                subjects.update(self.object.subjects.values_list("pk", flat=True))
            changed["subjects"] = sorted(subjects)
        changed |= {name: old for name, old in self.object.overridden.items() if name in restored}
        edit_object(self.object, changed)
        if "url" in changed:
            link_reports().filter(object=self.object).delete()
