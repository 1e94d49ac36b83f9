from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import LearningObject, Subject


class Course(models.Model):
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    subjects = models.ManyToManyField(
        Subject,
        verbose_name=_("subjects"),
        blank=True,
        help_text=_("Ergo suggests objects on these subjects."),
    )
    teachers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="courses_taught",
        limit_choices_to={"role__in": ["teacher", "admin"]},
        verbose_name=_("teachers"),
    )
    students = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="courses", verbose_name=_("students"), blank=True
    )

    class Meta:
        ordering = ["title"]
        verbose_name = _("course")
        verbose_name_plural = _("courses")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    position = models.PositiveSmallIntegerField(_("position"))
    title = models.CharField(_("title"), max_length=200)
    text = models.TextField(_("text"), blank=True, help_text=_("In Markdown."))
    materials = models.ManyToManyField(
        LearningObject, related_name="lessons", verbose_name=_("objects"), blank=True
    )

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("lesson")
        verbose_name_plural = _("lessons")

    def __str__(self) -> str:
        return self.title


class Decision(models.Model):
    """A teacher's word on an object, for everyone in a course. It outlasts every rebuild."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="decisions")
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="decisions")
    approved = models.BooleanField()
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    decided_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "object"], name="one_decision")]

    def __str__(self) -> str:
        return f"{self.course}: {self.object}"
