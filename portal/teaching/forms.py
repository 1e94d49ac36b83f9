"""The forms for a course, a lesson, a decision and an uploaded file."""

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.catalogue.form_fields import WithSubjects, existing_subjects, subject_field
from portal.core.forms.merging import MergingForm
from portal.courses.models import NOTE_LENGTH, Course, Decision, Lesson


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
