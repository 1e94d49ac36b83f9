from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import DeviceKind, ServiceToken
from portal.catalogue.models import LearningObject, Subject
from portal.courses.models import Course, Quiz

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


class Interest(models.Model):
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="interests")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    is_muted = models.BooleanField(default=False, help_text="The student wants less of it.")
    is_inferred = models.BooleanField(default=False, help_text="From exploring, and not chosen.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "subject"], name="one_interest")]

    def __str__(self) -> str:
        return str(self.subject)


class Mark(models.Model):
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


class Bookmark(Mark):
    pass


class Dismissal(Mark):
    class Reason(models.TextChoices):
        UNINTERESTING = "uninteresting", _("Not interested")
        TOO_HARD = "too_hard", _("Too hard")
        KNOWN = "known", _("I know this")
        DEAD = "dead", _("The link is dead")

    reason = models.CharField(max_length=15, choices=Reason)


class Find(Mark):
    """It was on a path that the student rated highly."""


class Position(Mark):
    """Where to resume, and which hundredths have been played or read."""

    share = models.FloatField()
    covered = models.CharField(max_length=100, default="0" * 100)

    @property
    def progress(self) -> float:
        return self.covered.count("1") / 100


class Refresher(Mark):
    """What a failed quiz sends the student back to, until they open it or pass."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="+")
    is_prerequisite = models.BooleanField()

    class Meta(Mark.Meta):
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


class Goal(models.Model):
    """A student's or a course's, and an object or a subject."""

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


class Statement(models.Model):
    """An xAPI statement that made an event. With only its id, one that is voided."""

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
