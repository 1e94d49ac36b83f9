"""LTI platforms, their courses, launches under way, and Ergo's signing key."""

from urllib.parse import quote, urlsplit

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.courses.models import Course

ADDRESS_LENGTH = 300


class Platform(models.Model):
    name = models.CharField(_("name"), max_length=100)
    address = models.CharField(
        _("where people visit it"),
        max_length=ADDRESS_LENGTH,
        help_text=_("Only this site may show Ergo in a frame."),
    )
    issuer = models.CharField(_("issuer, or platform ID"), max_length=ADDRESS_LENGTH)
    client_id = models.CharField(_("client ID"), max_length=255)
    deployments = models.CharField(
        _("deployment IDs"), max_length=2000, help_text=_("Put spaces between them.")
    )
    authorization_url = models.CharField(_("authentication request URL"), max_length=ADDRESS_LENGTH)
    keys_url = models.CharField(_("public keyset URL"), max_length=ADDRESS_LENGTH)
    is_enabled = models.BooleanField(_("enabled"), default=True)
    keys = models.JSONField(default=dict)
    keys_fetched_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform")]

    def __str__(self) -> str:
        return self.name

    @property
    def origin(self) -> str:
        return origin_of(self.address)


def origin_of(address: str) -> str:
    """Returns an address's origin, in a form that is safe to put in a content security policy."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{quote(parts.netloc.rpartition('@')[2], safe=':[]')}"


class Context(models.Model):
    """One of a platform's courses."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="contexts")
    deployment = models.CharField(max_length=255)
    identifier = models.CharField(max_length=255)
    course = models.OneToOneField(Course, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment", "identifier"], name="one_context"
            )
        ]

    def __str__(self) -> str:
        return self.identifier


class Launch(models.Model):
    """A sign-in that is under way. Its state, and then its ticket, each work once."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="launches")
    state = models.CharField(max_length=64, unique=True)
    nonce = models.CharField(max_length=64)
    ticket = models.CharField(max_length=64, blank=True, db_index=True)
    claims = models.JSONField(default=dict)
    began_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"launch {self.pk}"


class ToolKey(models.Model):
    """The one key that signs deep links. It is in the database so that every web host has it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return f"key {self.pk}"
