"""Goals, explorations, their paths, and the objects that students liked on them."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from portal.activity.models import ObjectNote
from portal.catalogue.models import LearningObject, Subject
from portal.courses.models import Course


class Exploration(models.Model):
    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="explorations"
    )
    generation = models.PositiveSmallIntegerField(default=1)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-used_at"]

    def __str__(self) -> str:
        return f"exploration {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("exploration", args=[self.pk])


class ExplorationPath(models.Model):
    """A four-step path that was shown."""

    exploration = models.ForeignKey(Exploration, models.CASCADE, related_name="paths")
    generation = models.PositiveSmallIntegerField()
    object_ids = models.JSONField()
    links = models.JSONField(help_text="For each edge, its `Link` and the subject that it shares.")
    rating = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"path {self.pk}"


class LikedObject(ObjectNote):
    """An object on an exploration's path that the student rated highly."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="liked_objects", db_index=False
    )


class Goal(models.Model):
    """An object or a subject that a student, or a whole course, is working towards."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="goals"
    )
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="goals")
    object = models.ForeignKey(LearningObject, models.CASCADE, null=True, related_name="+")
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="+")
    via = models.JSONField(default=list, help_text="The objects of a kept path, before its last.")

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(**{one: None}) ^ models.Q(**{other: None}),
                name=f"{one}_or_{other}",
            )
            for one, other in (("student", "course"), ("object", "subject"))
        ]

    def __str__(self) -> str:
        return str(self.object or self.subject)

    def get_absolute_url(self) -> str:
        return reverse("goal", args=[self.pk])
