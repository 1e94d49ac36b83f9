from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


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


class Trail(models.Model):
    """A four-step path that was shown."""

    exploration = models.ForeignKey(Exploration, models.CASCADE, related_name="trails")
    generation = models.PositiveSmallIntegerField()
    object_ids = models.JSONField()
    links = models.JSONField(help_text="For each edge, its `Link` and the subject that it shares.")
    rating = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"trail {self.pk}"
