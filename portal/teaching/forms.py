from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.catalogue.subjects import SubjectTree
from portal.core.forms.merging import MergingForm
from portal.courses.models import NOTE_LENGTH, Course, Decision, Lesson
from portal.curation.fields import existing_subjects, subject_field, write_subjects


class WithSubjects(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    """Its `subjects` are typed as paths."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ids = [subject.pk for subject in self.initial.get("subjects", ())]
        self.initial["subjects"] = write_subjects(ids, SubjectTree.load()) if ids else ""

    def clean_subjects(self) -> list[int]:
        return self.cleaned_data["subjects"] or []


class CourseForm(WithSubjects):
    subjects = subject_field(
        _("Subjects"),
        existing_subjects,
        help_text=_(
            "Ergo suggests resources on these. Type a few letters, and put | between them."
        ),
    )

    class Meta:
        model = Course
        fields = ["title", "description", "subjects", "review", "trusted"]
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "review": forms.RadioSelect,
            "trusted": forms.CheckboxSelectMultiple,
        }


class LessonForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Lesson
        fields = ["title", "text"]
        widgets = {"text": forms.Textarea({"rows": 8})}


class DecisionForm(forms.Form):
    verdict = forms.ChoiceField(choices=Decision.Verdict.choices)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"))
