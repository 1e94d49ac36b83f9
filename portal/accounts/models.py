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

    # Django's admin site asks these three.
    is_staff = is_admin

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_admin

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_admin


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
    formats = models.JSONField(default=list, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.CharField(max_length=20, blank=True)
    shelves = models.PositiveSmallIntegerField(default=3)
    shelf_length = models.PositiveSmallIntegerField(default=3)
    similarity_share = models.FloatField(
        default=0.5, help_text="How far peers are chosen by similarity, and not by trust."
    )

    def __str__(self) -> str:
        return str(self.user)


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.user} {self.created_at:%Y-%m-%d}"
