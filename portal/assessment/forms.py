"""The quiz editor's forms."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from portal.assessment.models import Quiz
from portal.assessment.questions import MOST_ANSWERS, MOST_QUESTIONS, Question, Written, with_ids
from portal.catalogue.form_fields import WithSubjects, existing_subjects, subject_field
from portal.catalogue.formats.fields import line
from portal.core.forms.merging import OPENED, MergingForm
from portal.core.web import whole_numbers

BLANK_QUESTIONS = 3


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
        fields = ["title", "subjects", "pass_mark", "is_hidden"]


class QuestionForm(MergingForm, forms.Form):
    text = forms.CharField(label=_("Question"), max_length=2000, required=False)
    answers = forms.CharField(
        label=_("Answers"),
        help_text=_("One to a line, with * and a space before each right one."),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, *args: Any, question: Question | None, **kwargs: Any) -> None:
        """`question` is the stored one that this edits, if it is still there."""
        super().__init__(*args, **kwargs)
        self.initial = self.written(question) if question else {}
        self.question = question

    def full_clean(self) -> None:
        if self.question is None and self.is_bound and self.edited_fields():
            # If someone has removed it meanwhile, the whole of this edit becomes a new question.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data.pop(self.add_prefix(OPENED), None)
        super().full_clean()

    @staticmethod
    def written(question: Question) -> dict[str, str]:
        # A backslash keeps a wrong answer that begins with "* " from being taken for a right one.
        lines = (
            f"* {answer}" if at in question["right"] else re.sub(r"^(?=\\*\* )", r"\\", answer)
            for at, answer in enumerate(question["answers"])
        )
        return {"text": question["text"], "answers": "\n".join(lines)}

    def clean(self) -> dict[str, Any]:
        """Returns the question's text and answers, or nothing if it was left or made blank."""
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
    """A form for each question that the quiz had when the page was opened, and some blank ones."""

    def __init__(self, stored: list[Question], data: QueryDict | None = None) -> None:
        self.stored = {question["id"]: question for question in stored}
        self.opened = list(self.stored)
        if data and "questions" in data:
            self.opened = whole_numbers(str(data["questions"]).split(","))
        super().__init__(data, initial=[{}] * len(self.opened))

    def ids_input(self) -> SafeString:
        return forms.HiddenInput().render("questions", ",".join(map(str, self.opened)))

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        is_old = index is not None and index < len(self.opened)
        question = self.stored.get(self.opened[index or 0]) if is_old else None
        return {"question": question, "empty_permitted": False}

    def questions(self) -> list[Question]:
        """Returns the page's questions, then any that others have added since it was opened."""
        written = [
            Written(form.question, **form.cleaned_data) for form in self if form.cleaned_data
        ]
        shown = [question for pk, question in self.stored.items() if pk in self.opened]
        added = [question for pk, question in self.stored.items() if pk not in self.opened]
        return with_ids(written, shown) + added

    def clean(self) -> None:
        if any(self.errors):
            return
        if not self.questions():
            raise forms.ValidationError(_("Write at least one question."))
        if len(self.questions()) > MOST_QUESTIONS:
            problem = _("A quiz has at most %(most)d questions.")
            raise forms.ValidationError(problem % {"most": MOST_QUESTIONS})


QuestionSet: Any = forms.formset_factory(
    QuestionForm,
    BaseQuestionSet,
    extra=BLANK_QUESTIONS,
    max_num=MOST_QUESTIONS,
    absolute_max=MOST_QUESTIONS,
)
