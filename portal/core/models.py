"""Jobs, sent forms, the site's settings and the audit log."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """A piece of background work. The row is the truth, and the broker only wakes a worker."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Under way")
        WAITING = "waiting", _("Waiting for its parts")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    name = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    step = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0, help_text="At the current step.")
    progress = models.FloatField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        default=timezone.now, help_text="When it may start or, while it runs, when its lease ends."
    )

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return f"{self.name} {self.pk}"

    @property
    def has_ended(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class SentForm(models.Model):
    """A form that was sent lately, with its answer for a repeat. See `forms/repeats.py`."""

    page = models.CharField(max_length=64)
    content = models.CharField(max_length=64, unique=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Blank until the first has ended.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["page"])]

    def __str__(self) -> str:
        return f"form {self.pk}"


class Site(models.Model):
    """The one row of settings that admins edit."""

    name = models.CharField(_("the school's name"), max_length=80, blank=True)
    approved_only = models.BooleanField(
        _("show students only approved resources"),
        default=False,
        help_text=_(
            "Every list, the library included, holds only what a student's teachers approved, "
            "put in a lesson, or take from a repository that they trust."
        ),
    )
    allows_sign_up = models.BooleanField(
        _("let students create an account with a course code"), default=True
    )
    reads_links = models.BooleanField(
        _("read the links that teachers add"),
        default=False,
        help_text=_("Ergo then visits each once, to fill in its title, description and format."),
    )
    inactive_days = models.PositiveSmallIntegerField(
        _("days until a student counts as inactive"),
        default=14,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
    )
    activity_days = models.PositiveSmallIntegerField(
        _("days that activity is kept"),
        null=True,
        blank=True,
        validators=[MinValueValidator(30), MaxValueValidator(10_000)],
        help_text=_("Older history, progress and quiz results are erased. Blank keeps them all."),
    )

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    class Action(models.TextChoices):
        PERSON_CREATED = "person created", _("Created an account")
        PERSON_RENAMED = "person renamed", _("Renamed an account")
        ROLE_CHANGED = "role changed", _("Changed a role")
        PERSON_SUSPENDED = "person suspended", _("Suspended an account")
        PERSON_RESTORED = "person restored", _("Restored an account")
        PERSON_ERASED = "person erased", _("Erased an account")
        PASSWORD_RESET = "password reset", _("Reset a password")
        SETTING_CHANGED = "setting changed", _("Changed a site setting")
        RULES_PUBLISHED = "rules published", _("Published rules")
        REPOSITORY_SAVED = "repository saved", _("Changed a repository")
        PREREQUISITES_EDITED = "prerequisites edited", _("Edited prerequisites")
        CONNECTION_SAVED = "connection saved", _("Saved a connection")
        CONNECTION_REMOVED = "connection removed", _("Removed a connection")
        COURSE_CREATED = "course created", _("Created a course")
        COURSE_PUBLISHED = "course published", _("Published a course")
        COURSE_WITHDRAWN = "course withdrawn", _("Returned a course to draft")
        COURSE_ARCHIVED = "course archived", _("Archived a course")
        COURSE_DELETED = "course deleted", _("Deleted a course")
        TEACHER_ADDED = "teacher added", _("Added a teacher")
        TEACHER_REMOVED = "teacher removed", _("Removed a teacher")
        ROSTER_IMPORTED = "roster imported", _("Imported a roster")
        STUDENT_REMOVED = "student removed", _("Removed a student")
        DECIDED = "decided", _("Decided on suggestions")
        DECISION_UNDONE = "decision undone", _("Undid a decision")
        VIEWED_AS = "viewed as", _("Viewed as a student")
        PROGRESS_EXPORTED = "progress exported", _("Exported progress")

    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    by_command = models.BooleanField(default=False)
    action = models.CharField(max_length=30, choices=Action)
    about = models.CharField(max_length=300, blank=True)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action} {self.about}"
