"""Learning objects, repositories, subjects, captions and prerequisites."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from portal.catalogue.kinds import Kind, kind_of
from portal.catalogue.visibility import Visibility
from portal.catalogue.vocabularies import DIFFICULTY, RESOURCE_TYPE

IDENTIFIER_LENGTH = 600
NAME_LENGTH = 200
FAILURES_OF_A_DEAD_LINK = 2
SUMMARY_FIELDS = (
    *("identifier", "title", "description", "url", "language", "format", "types", "difficulty"),
    *("learning_time", "duration", "size", "date", "visibility"),
)
"""The fields that a card, a reason or the API's summary needs."""


class Revision(models.Model):
    """One row, counting changes to the catalogue. Its lock makes the numbers commit in order."""

    number = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)


class Repository(models.Model):
    name = models.CharField(_("name"), max_length=NAME_LENGTH, unique=True)
    is_enabled = models.BooleanField(
        _("enabled"), default=True, help_text=_("A disabled repository's objects are hidden.")
    )
    is_licensed = models.BooleanField(
        _("licensed"), default=False, help_text=_("The institution pays for its paid objects.")
    )
    checks_links = models.BooleanField(
        _("check its links"), default=False, help_text=_("Ergo will visit each link once a month.")
    )
    # OAI-PMH
    url = models.URLField(_("OAI-PMH address"), max_length=2000, blank=True)
    prefix = models.CharField(
        _("metadata prefix"),
        max_length=100,
        blank=True,
        help_text=_("If blank, the richest on offer."),
    )
    set_spec = models.CharField(_("set"), max_length=500, blank=True)
    harvest_days = models.PositiveSmallIntegerField(
        _("days between harvests"),
        default=1,
        validators=[MaxValueValidator(365)],
        help_text=_("With 0, only when you ask."),
    )
    trusted_host = models.CharField(
        max_length=300, blank=True, help_text="Typed by the operator, so it may be private."
    )
    watermark = models.DateTimeField(null=True, help_text="By the source's clock.")
    compared_at = models.DateTimeField(null=True, help_text="The last harvest of everything.")

    class Meta:
        ordering = ["name"]
        verbose_name = _("repository")
        verbose_name_plural = _("repositories")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("repository", args=[self.pk])


class Subject(models.Model):
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    name = models.CharField(max_length=NAME_LENGTH)
    labels = models.JSONField(default=dict, help_text="The name in other languages, by tag.")
    synonyms = models.JSONField(default=list)
    keeps_apart = models.BooleanField(
        _("keeps its subjects apart"),
        default=False,
        help_text=_("The subjects under it do not lead to one another, as with languages."),
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name_in(get_language())

    def get_absolute_url(self) -> str:
        return f"{reverse('library')}?subject={self.pk}"

    def name_in(self, language: str | None) -> str:
        return str(self.labels.get(language, self.name))

    @property
    def names(self) -> list[str]:
        return [self.name, *self.labels.values(), *self.synonyms]


class SubjectAlias(models.Model):
    """A concept's URI, or the place that a subject had before an edit, so that imports find it."""

    parent = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=64)
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="aliases")
    is_concept = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key


class LearningObject(models.Model):
    """A resource, described by IEEE LOM metadata.

    A blank value is unknown, and so is one outside the field's vocabulary.
    """

    repository = models.ForeignKey(Repository, models.PROTECT, related_name="learning_objects")
    identifier = models.CharField(max_length=IDENTIFIER_LENGTH)
    revision = models.PositiveBigIntegerField(default=0, db_index=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.EVERYONE)
    quality = models.FloatField(null=True, help_text="A reviewer's score, from 0 to 1.")
    subjects = models.ManyToManyField(Subject, related_name="learning_objects")

    # General
    title = models.TextField()
    language = models.TextField(blank=True)
    description = models.TextField(blank=True)
    keywords = models.JSONField(default=list)
    coverage = models.TextField(blank=True)
    structure = models.TextField(blank=True)
    aggregation_level = models.TextField(blank=True)
    # Life cycle
    version = models.TextField(blank=True)
    status = models.TextField(blank=True)
    authors = models.JSONField(default=list)
    publisher = models.TextField(blank=True)
    date = models.DateField(null=True)
    # Technical
    format = models.TextField(blank=True)
    size = models.PositiveBigIntegerField(null=True, help_text="Bytes.")
    url = models.TextField(blank=True)
    duration = models.PositiveIntegerField(null=True, help_text="Seconds of play.")
    # Educational
    interactivity_type = models.TextField(blank=True)
    types = models.JSONField(default=list)
    interactivity_level = models.TextField(blank=True)
    semantic_density = models.TextField(blank=True)
    end_users = models.JSONField(default=list)
    contexts = models.JSONField(default=list)
    ages = models.TextField(blank=True)
    difficulty = models.TextField(blank=True)
    learning_time = models.PositiveIntegerField(null=True, help_text="Seconds.")
    # Rights
    cost = models.TextField(blank=True)
    licence = models.TextField(blank=True)

    text = models.TextField(blank=True, help_text="A hosted lesson, in Markdown.")
    file = models.FileField(max_length=300, blank=True)
    checksum = models.CharField(max_length=64, blank=True, help_text="The file's SHA-256.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    course = models.ForeignKey(
        "courses.Course",
        models.SET_NULL,
        null=True,
        related_name="own_objects",
        help_text="The course that it was added to, whose teachers edit it.",
    )
    duplicate_group = models.PositiveBigIntegerField(
        null=True, help_text="Shared with its duplicates in copied courses, until it is edited."
    )

    is_withdrawn = models.BooleanField(default=False, help_text="Hidden, but never erased.")
    overridden = models.JSONField(
        default=dict, help_text="For each field that an editor changed, the source's own value."
    )
    added_subjects = models.JSONField(default=list, help_text="Ids, kept whatever its source says.")
    removed_subjects = models.JSONField(default=list, help_text="Ids, which imports leave out.")
    seen_at = models.DateTimeField(null=True, help_text="When a harvest last met it.")
    url_key = models.CharField(max_length=32, blank=True, db_index=True)
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")
    link_failures = models.PositiveSmallIntegerField(default=0)
    link_problem = models.CharField(max_length=200, blank=True)
    link_checked_at = models.DateTimeField(null=True)
    original = models.TextField(blank=True, help_text="The record as its source gave it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["identifier", "repository"], name="one_identifier")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("object", args=[self.pk])

    @property
    def kind(self) -> Kind:
        return kind_of(self.format, self.types)

    @property
    def seconds(self) -> int | None:
        return self.learning_time or self.duration

    @property
    def canonical_id(self) -> int:
        """The id of the object that stands for it and its duplicates, which may be its own."""
        return self.copy_of_id or self.pk

    @property
    def has_dead_link(self) -> bool:
        return self.link_failures >= FAILURES_OF_A_DEAD_LINK

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def type_labels(self) -> list[str]:
        return [RESOURCE_TYPE.label(term) for term in self.types]

    @property
    def difficulty_label(self) -> str:
        return DIFFICULTY.label(self.difficulty)


class Caption(models.Model):
    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="captions")
    language = models.CharField(max_length=35)
    text = models.TextField(help_text="WebVTT.")

    class Meta:
        ordering = ["language"]
        constraints = [models.UniqueConstraint(fields=["object", "language"], name="one_caption")]

    def __str__(self) -> str:
        return self.language


class Prerequisite(models.Model):
    """One object requires another.

    The link keeps the required one's identifier too, since that object may be imported later.
    """

    object = models.ForeignKey(LearningObject, models.CASCADE, related_name="prerequisites")
    identifier = models.CharField(max_length=IDENTIFIER_LENGTH)
    required = models.ForeignKey(
        LearningObject, models.SET_NULL, null=True, related_name="required_by"
    )
    by_teacher = models.BooleanField(default=False, help_text="Added here, and not by its source.")
    is_removed = models.BooleanField(
        default=False, help_text="By a teacher, so never linked again."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["object", "identifier", "by_teacher"], name="one_prerequisite"
            )
        ]

    def __str__(self) -> str:
        return self.identifier


class Word(models.Model):
    """Every word that the full-text index has held, for finding what a typo meant."""

    text = models.CharField(max_length=60, primary_key=True)

    def __str__(self) -> str:
        return self.text
