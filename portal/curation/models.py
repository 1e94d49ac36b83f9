"""Runs of harvests and uploads, changes to tags, and suggested subjects."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import LearningObject, Repository, Subject
from portal.core.models import Job
from portal.core.report import MAX_LISTED, Report


class Run(models.Model):
    """One harvest or one uploaded file, and what it did."""

    class State(models.TextChoices):
        RUNNING = "running", _("Under way")
        DONE = "done", _("Done")
        FAILED = "failed", _("Incomplete")
        HELD = "held", _("Halted")

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    counts = models.JSONField(default=dict)
    titles = models.JSONField(default=dict, help_text="The first few of each outcome.")
    problems = models.JSONField(default=list)
    # An upload
    file = models.FileField(max_length=300, blank=True)
    dates = models.CharField(max_length=3, blank=True)
    is_dry = models.BooleanField(default=False)
    replaces = models.BooleanField(default=False, help_text="Even other things with the same ids.")
    revision = models.PositiveBigIntegerField(default=0, help_text="The catalogue's, as it began.")
    preview = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        related_name="confirmation",
        help_text="The dry run that it carries out.",
    )
    # A harvest
    cursor = models.JSONField(default=dict, help_text="See `federation.harvest.Cursor`.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.repository} {self.started_at:%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def file_name(self) -> str:
        return (self.file.name or "").rpartition("/")[2]

    @property
    def records(self) -> int:
        return int(sum(self.counts.values()))

    @property
    def awaits_confirmation(self) -> bool:
        is_previewed = self.is_dry and self.state == self.State.DONE
        return self.state == self.State.HELD or (is_previewed and not hasattr(self, "confirmation"))

    def absorb(self, report: Report) -> None:
        for outcome, count in {**report.counts, "refused": report.refused}.items():
            self.counts[outcome] = self.counts.get(outcome, 0) + count
        for outcome, titles in report.titles.items():
            self.titles[outcome] = [*self.titles.get(outcome, ()), *titles][:MAX_LISTED]
        # Refusals go first, so that a long run's warnings never crowd them out.
        problems = dict.fromkeys((*self.problems, *report.lines()))
        self.problems = sorted(problems, key=lambda line: not line.startswith("Refused"))[
            : 2 * MAX_LISTED
        ]


class TagChange(models.Model):
    """A subject added to, or removed from, several objects at once. It can be undone."""

    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tag_changes")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    was_added = models.BooleanField()
    object_ids = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.subject} {self.made_at:%Y-%m-%d %H:%M}"


class SubjectSuggestion(models.Model):
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="suggestions")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    rank = models.PositiveSmallIntegerField()
    is_rejected = models.BooleanField(default=False)

    class Meta:
        ordering = ["rank"]
        constraints = [models.UniqueConstraint(fields=["object", "subject"], name="one_guess")]

    def __str__(self) -> str:
        return f"{self.object}: {self.subject}"
