"""Accounts, profiles, devices and API tokens."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

USERNAME_LENGTH = 150


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    TEACHER = "teacher", _("Teacher")
    ADMIN = "admin", _("Admin")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Finds a person by username, in any letter case unless that could mean several people."""
        if exact := self.filter(username=username).first():
            return exact
        alike = list(self.filter(username__iexact=username)[:2])
        if len(alike) != 1:
            raise self.model.DoesNotExist
        return alike[0]

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create(username=username, password=make_password(password), role=Role.ADMIN)


class User(AbstractBaseUser):
    username = models.CharField(_("username"), max_length=USERNAME_LENGTH, unique=True)
    name = models.CharField(_("name"), max_length=200, blank=True)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.STUDENT)
    is_active = models.BooleanField(_("may sign in"), default=True)
    is_simulated = models.BooleanField(_("simulated"), default=False, editable=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        password_changed = self.pk and self._password is not None  # type: ignore[attr-defined]
        super().save(*args, **kwargs)
        if password_changed:
            self.tokens.all().delete()

    @property
    def is_admin(self) -> bool:
        return self.is_active and self.role == Role.ADMIN

    @property
    def can_teach(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def preferences(self) -> "Profile":
        """The profile, or an empty one for a person who has never saved theirs."""
        return self.profile if hasattr(self, "profile") else Profile(user=self)


class LearningStyle(models.TextChoices):
    VISUAL = "visual", _("By seeing")
    AUDITORY = "auditory", _("By listening")
    READING = "reading", _("By reading")
    KINAESTHETIC = "kinaesthetic", _("By doing")


class Profile(models.Model):
    """What a person says of themselves. Anything left blank argues neither way."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    language = models.CharField(max_length=35, blank=True)
    reads = models.JSONField(default=list, blank=True)
    style = models.CharField(max_length=20, choices=LearningStyle, blank=True)
    style_scores = models.JSONField(default=dict, help_text="From the questionnaire, by style.")
    formats = models.JSONField(default=list, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.CharField(max_length=20, blank=True)
    shelves = models.PositiveSmallIntegerField(default=3)
    shelf_length = models.PositiveSmallIntegerField(default=3)
    similarity_share = models.FloatField(
        default=0.5, help_text="How far peers are chosen by similarity, and not by trust."
    )
    is_personal = models.BooleanField(
        default=True, help_text="If not, neither the profile nor the activity shapes any list."
    )

    def __str__(self) -> str:
        return str(self.user)


class DeviceKind(models.IntegerChoices):
    DESKTOP = 1, _("Computer")
    TABLET = 2, _("Tablet")
    PHONE = 3, _("Phone")
    TV = 4, _("Television")
    BOT = 5, _("Robot")


class Device(models.Model):
    """One person's use of one browser."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices", db_index=False)
    key = models.CharField(max_length=32)
    seen_on = models.DateField(null=True)

    # What it says of itself
    agent = models.CharField(max_length=500, blank=True)
    hints = models.JSONField(default=dict)
    probe = models.JSONField(default=dict)

    # What a worker read in the user agent
    is_identified = models.BooleanField(default=False, db_index=True)
    agent_kind = models.PositiveSmallIntegerField(default=0)
    software = models.CharField(max_length=100, blank=True)

    # Its owner's corrections. Null leaves it to detection.
    chosen_kind = models.PositiveSmallIntegerField(choices=DeviceKind, null=True)
    chosen_unplayable = models.JSONField(null=True)
    saves_data = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_device")]

    def __str__(self) -> str:
        return self.software


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=100, blank=True)
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class ServiceToken(models.Model):
    """Lets another system send xAPI statements, and do nothing else."""

    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    used_at = models.DateTimeField(null=True)
    taken = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class ExternalAccount(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="external")
    issuer = models.CharField(max_length=300)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_external")]

    def __str__(self) -> str:
        return self.subject
