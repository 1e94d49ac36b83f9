"""Events, bookmarks, dismissals, positions, xAPI statements, and what was forgotten."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import DeviceKind, ServiceToken
from portal.catalogue.models import LearningObject

DEVICE_NAMES = {
    kind.name.lower(): kind.value
    for kind in (DeviceKind.DESKTOP, DeviceKind.TABLET, DeviceKind.PHONE)
}


class Event(models.Model):
    """A student opened an object. The table is lean because it holds millions of rows."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="events", db_index=False
    )
    object = models.ForeignKey(LearningObject, models.PROTECT, related_name="+", db_index=False)
    time = models.BigIntegerField(help_text="Milliseconds since 1970, UTC.")
    progress = models.FloatField(null=True)
    rating = models.FloatField(null=True)
    device = models.PositiveSmallIntegerField(choices=DeviceKind, null=True)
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


class Forgotten(models.Model):
    """Something that a student took back, kept as a digest so that no import brings it back."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="forgotten", db_index=False
    )
    digest = models.CharField(max_length=32, help_text="Of an object, an event, or everything.")
    until = models.BigIntegerField(help_text="When, as an event's time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "digest"], name="one_forgotten")]

    def __str__(self) -> str:
        return self.digest


class ErasedName(models.Model):
    """The digest of an erased account's name, so that no import makes the account again."""

    digest = models.CharField(max_length=32, unique=True)
    until = models.BigIntegerField(help_text="When it was erased, as an event's time.")

    def __str__(self) -> str:
        return self.digest


class ObjectNote(models.Model):
    """Something that holds of one student and one object."""

    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="%(class)ss", db_index=False
    )
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="%(class)ss")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["-at", "-pk"]
        constraints = [models.UniqueConstraint(fields=["student", "object"], name="one_%(class)s")]

    def __str__(self) -> str:
        return f"{self.student}: {self.object}"


class Bookmark(ObjectNote):
    pass


class Dismissal(ObjectNote):
    class Reason(models.TextChoices):
        UNINTERESTING = "uninteresting", _("Not interested")
        TOO_HARD = "too_hard", _("Too hard")
        KNOWN = "known", _("I know this")
        DEAD = "dead", _("The link is dead")

    reason = models.CharField(max_length=15, choices=Reason)


class Position(ObjectNote):
    """Where to resume, and which hundredths have been played or read."""

    share = models.FloatField()
    covered = models.CharField(max_length=100, default="0" * 100)

    @property
    def progress(self) -> float:
        return self.covered.count("1") / 100


class Statement(models.Model):
    """An xAPI statement that made an event. A voided one keeps only its id."""

    id = models.UUIDField(primary_key=True)
    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="statements"
    )
    object = models.ForeignKey(
        LearningObject, models.CASCADE, null=True, related_name="+", db_index=False
    )
    time = models.BigIntegerField(null=True)
    progress = models.FloatField(null=True)
    rating = models.FloatField(null=True)

    def __str__(self) -> str:
        return str(self.pk)


class Declined(models.Model):
    """How many of a service's statements made no event, for one cause."""

    service = models.ForeignKey(ServiceToken, models.CASCADE, related_name="declined")
    cause = models.CharField(max_length=100)
    detail = models.CharField(max_length=300, blank=True)
    count = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["-count"]

    def __str__(self) -> str:
        return self.cause
