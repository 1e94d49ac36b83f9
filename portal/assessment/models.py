"""Quizzes, attempts at them, and refreshers."""

from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.activity.models import ObjectNote
from portal.assessment.questions import numbered
from portal.catalogue.models import Subject
from portal.courses.models import Lesson, LessonItem


class Quiz(LessonItem):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="quizzes")
    title = models.CharField(_("title"), max_length=200)
    subjects = models.ManyToManyField(Subject)
    pass_mark = models.PositiveSmallIntegerField(
        _("pass mark, as a percentage"),
        default=70,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    questions = models.JSONField(default=list, help_text="See `questions.Question`.")
    is_hidden = models.BooleanField(_("hide it from students"), default=False)

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:
            self.questions = numbered(self.questions)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("quiz", args=[self.lesson.course_id, self.pk])


class Refresher(ObjectNote):
    """What a failed quiz sends the student back to, until they open it or pass."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="+")
    is_prerequisite = models.BooleanField()

    class Meta(ObjectNote.Meta):
        constraints = [
            models.UniqueConstraint(fields=["student", "quiz", "object"], name="one_refresher")
        ]


class Attempt(models.Model):
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="attempts")
    layout = models.JSONField(
        default=list, help_text="For each question, as it was shown: its id and its answers' ids."
    )
    chosen = models.JSONField(help_text="For each question: the places of the answers chosen.")
    marks = models.JSONField(help_text="For each question: its text, and whether it was right.")
    percent = models.PositiveSmallIntegerField()
    passed = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.student}: {self.quiz}"

    @property
    def finished(self) -> bool:
        """Whether it completes the quiz, as an item of its lesson."""
        return self.passed
