"""Who may see an object. `courses/policy.py` applies it to a person."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Visibility(models.TextChoices):
    EVERYONE = "everyone", _("Everyone")
    LESSONS = "lessons", _("Teachers, and students whose lessons use it")
    TEACHERS = "teachers", _("Teachers only")
