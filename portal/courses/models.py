"""Courses, groups, enrolments, lessons, their items, and teachers' decisions."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import LearningObject, Repository, Subject

NOTE_LENGTH = 300


class Course(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        ARCHIVED = "archived", _("Archived")

    class Review(models.TextChoices):
        FIRST = "first", _("Only those that I approve")
        AFTERWARDS = "afterwards", _("All of them, until I reject one")

    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    code = models.CharField(max_length=10, blank=True, help_text="Blank if nobody can join.")
    subjects = models.ManyToManyField(Subject)
    review = models.CharField(
        _("Which suggestions does the course show?"),
        max_length=10,
        choices=Review,
        default=Review.FIRST,
    )
    trusted = models.ManyToManyField(
        Repository,
        verbose_name=_("Trusted repositories"),
        blank=True,
        help_text=_("Their resources need no approval. You can still reject any of them."),
    )
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="courses_taught")
    students = models.ManyToManyField(
        settings.AUTH_USER_MODEL, through="Enrolment", related_name="courses"
    )
    accounts_made = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="made_by",
        help_text="Those that its rosters created, which its teachers may reset.",
    )
    changed_at = models.DateTimeField(
        default=timezone.now, help_text="When shortlists made before then went out of date."
    )

    class Meta:
        ordering = ["title", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_code")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])

    @property
    def written_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}".upper()


class Group(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_group")]

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments", db_index=False)
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="enrolments")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "student"], name="one_enrolment")]

    def __str__(self) -> str:
        return f"{self.student} in {self.course}"


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    position = models.PositiveIntegerField()
    title = models.CharField(_("title"), max_length=200)
    text = models.TextField(_("text"), max_length=100_000, blank=True, help_text=_("In Markdown."))

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.course_id, self.pk])

    def items(self) -> list["LessonItem"]:
        """Loads its resources and quizzes, in order."""
        return in_order(item for rows in self.items_by_kind() for item in rows)

    def items_by_kind(self) -> list[models.QuerySet[Any]]:
        kinds: list[Any] = LessonItem.__subclasses__()
        return [kind.objects.filter(lesson=self) for kind in kinds]


class LessonItem(models.Model):
    """Something in a lesson, such as a resource or a quiz. All kinds share the lesson's one order.

    A kind is a model that inherits from this one, with a foreign key named `lesson`.
    """

    lesson: Any
    lesson_id: int
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Puts an item that has no position at the end of its lesson."""
        if self.position is None:
            self.position = max(map(next_position, self.lesson.items_by_kind()))
        super().save(*args, **kwargs)

    @property
    def kind(self) -> str:
        return str(self._meta.model_name)

    @property
    def key(self) -> str:
        """Names it among items of all kinds."""
        return f"{self.kind}-{self.pk}"


def in_order(items: Iterable[LessonItem]) -> list[LessonItem]:
    return sorted(items, key=lambda item: (item.position, item.kind, item.pk))


def next_position(rows: models.QuerySet[Any]) -> int:
    return int(rows.aggregate(last=models.Max("position"))["last"] or 0) + 1


class ChosenObject(models.Model):
    """A teacher's choice of an object, with how the object was when they last looked."""

    seen = models.JSONField(default=dict)
    seen_revision = models.PositiveBigIntegerField(default=0)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Material(LessonItem, ChosenObject):
    """A resource in a lesson."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="materials", db_index=False)
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="uses")

    class Meta(LessonItem.Meta):
        constraints = [models.UniqueConstraint(fields=["lesson", "object"], name="one_material")]

    def __str__(self) -> str:
        return str(self.object)


class Decision(ChosenObject):
    """A teacher's approval, pin, rejection or block of an object.

    Rows are only added, so deleting one undoes it.
    """

    class Verdict(models.TextChoices):
        APPROVE = "approve", _("Approved")
        PIN = "pin", _("Pinned")
        REJECT = "reject", _("Rejected")
        BLOCK = "block", _("Blocked")

    course = models.ForeignKey(Course, models.CASCADE, related_name="decisions")
    # With neither a group nor a student, it is for the whole course.
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="decisions")
    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="decisions")
    verdict = models.CharField(max_length=10, choices=Verdict)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(help_text="The same for all that one action decided.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.course}: {self.object}"


FAVOURABLE = (Decision.Verdict.APPROVE, Decision.Verdict.PIN)
