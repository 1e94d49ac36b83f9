import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.catalogue.formats.fields import line
from portal.catalogue.subjects import SubjectTree
from portal.courses.models import NOTE_LENGTH, Course, Decision, Lesson, Quiz
from portal.courses.quizzes import MOST_ANSWERS, MOST_QUESTIONS, Question
from portal.curation.fields import existing_subjects, subject_field, write_subjects


class WithSubjects(forms.ModelForm):  # type: ignore[type-arg]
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


class LessonForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Lesson
        fields = ["title", "text"]
        widgets = {"text": forms.Textarea({"rows": 8})}


class QuizForm(WithSubjects):
    subjects = subject_field(
        _("Subjects"),
        existing_subjects,
        help_text=_(
            "A student who fails is sent to the prerequisites of the resources on these subjects. "
            "If blank, those of the lesson's resources."
        ),
    )

    class Meta:
        model = Quiz
        fields = ["title", "subjects", "pass_mark"]


class QuestionForm(forms.Form):
    text = forms.CharField(label=_("Question"), max_length=2000, required=False)
    answers = forms.CharField(
        label=_("Answers"),
        help_text=_("One to a line, with * and a space before each right one."),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    @staticmethod
    def written(question: Question) -> dict[str, str]:
        # A backslash keeps a wrong answer that begins with "* " from being taken for a right one.
        lines = (
            f"* {answer}" if at in question["right"] else re.sub(r"^(?=\\*\* )", r"\\", answer)
            for at, answer in enumerate(question["answers"])
        )
        return {"text": question["text"], "answers": "\n".join(lines)}

    def clean(self) -> dict[str, Any]:
        """Empty if the question was left, or made, blank."""
        text = self.cleaned_data.get("text")
        lines = list(filter(None, map(line, self.cleaned_data.get("answers", "").splitlines())))
        if self.errors or not (text or lines):
            return {}
        right = [at for at, answer in enumerate(lines) if answer.startswith("* ")]
        answers = [re.sub(r"^(\* |\\(?=\\*\* ))", "", answer) for answer in lines]
        if not text:
            self.add_error("text", _("Write the question, or clear its answers."))
        elif not (2 <= len(answers) <= MOST_ANSWERS and all(answers)):
            self.add_error(
                "answers", _("Give from 2 to %(most)d answers.") % {"most": MOST_ANSWERS}
            )
        elif not right:
            self.add_error("answers", _("Put * and a space before the right answer."))
        return {"text": text, "answers": answers, "right": right}


class BaseQuestionSet(forms.BaseFormSet):  # type: ignore[type-arg]
    def questions(self) -> list[Question]:
        return [form.cleaned_data for form in self if form.cleaned_data]

    def clean(self) -> None:
        if not any(self.errors) and not self.questions():
            raise forms.ValidationError(_("Write at least one question."))


QuestionSet = forms.formset_factory(
    QuestionForm, BaseQuestionSet, extra=3, max_num=MOST_QUESTIONS, absolute_max=MOST_QUESTIONS
)


class DecisionForm(forms.Form):
    verdict = forms.ChoiceField(choices=Decision.Verdict.choices)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"))
