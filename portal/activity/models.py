from django.conf import settings
from django.db import models

from portal.catalogue.models import LearningObject, Subject


class Device(models.IntegerChoices):
    DESKTOP = 1
    TABLET = 2
    PHONE = 3


DEVICE_NAMES = {device.name.lower(): device.value for device in Device}


class Event(models.Model):
    """A student opened an object. The table is lean because it holds millions of rows."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="events", db_index=False
    )
    object = models.ForeignKey(LearningObject, models.PROTECT, related_name="+", db_index=False)
    time = models.BigIntegerField(help_text="Milliseconds since 1970, UTC.")
    progress = models.FloatField(null=True)
    rating = models.FloatField(null=True)
    device = models.PositiveSmallIntegerField(choices=Device, null=True)
    uuid = models.UUIDField(null=True, help_text="The client's id, which makes resending safe.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "time", "object"], name="one_event"),
            models.UniqueConstraint(
                fields=["student", "uuid"], condition=models.Q(uuid__isnull=False), name="one_uuid"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.student_id} opened {self.object_id} at {self.time}"


class Interest(models.Model):
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="interests")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "subject"], name="one_interest")]

    def __str__(self) -> str:
        return str(self.subject)
