from django.conf import settings
from django.db import models
from django.utils import timezone

from portal.catalogue.models import LearningObject


class PublishedSnapshot(models.Model):
    """Makes a folder of arrays the one in use. Its id is that of the rebuild that made it."""

    id = models.BigIntegerField(primary_key=True)
    tables = models.CharField(max_length=200)
    shortlists = models.CharField(max_length=200)
    ledger = models.CharField(max_length=200)
    setting = models.CharField(max_length=64, help_text="A digest of rules, catalogue and lessons.")
    learned_at = models.DateTimeField(default=timezone.now, help_text="In full.")
    drift = models.FloatField(default=0, help_text="The share that has changed since then.")
    last_event_id = models.BigIntegerField()
    revision = models.PositiveBigIntegerField(help_text="Of the catalogue.")
    read_at = models.DateTimeField(help_text="When its rebuild began to read the database.")
    weights = models.JSONField(default=dict)
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"snapshot {self.pk}"


class RuleSet(models.Model):
    """One published version of the rule program. The newest is in use."""

    changes = models.JSONField(default=dict, help_text="See `recommender.arguments.changes`.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"rules {self.pk}"


class ShownSuggestion(models.Model):
    """A student was shown an object on a peer's word. Whether they took it is in the event log."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    peer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="+", db_index=False)
    shown_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "peer", "object"], name="one_suggestion")
        ]

    def __str__(self) -> str:
        return f"{self.object_id} to {self.student_id}"


class Evaluation(models.Model):
    """The latest comparison of the methods on this portal's log."""

    students = models.PositiveIntegerField()
    rows = models.JSONField()
    finished_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"evaluation {self.pk}"
