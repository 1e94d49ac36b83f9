from django.db import models
from django.utils import timezone


class PublishedSnapshot(models.Model):
    """Makes a folder of arrays the one in use. Its id is that of the rebuild that made it."""

    id = models.BigIntegerField(primary_key=True)
    tables = models.CharField(max_length=200)
    shortlists = models.CharField(max_length=200)
    last_event_id = models.BigIntegerField()
    revision = models.PositiveBigIntegerField(help_text="Of the catalogue.")
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"snapshot {self.pk}"
