from django.conf import settings
from django.db import models

from portal.catalogue.models import Subject


class Interest(models.Model):
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="interests")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    is_muted = models.BooleanField(default=False, help_text="The student wants less of it.")
    is_inferred = models.BooleanField(default=False, help_text="From exploring, and not chosen.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "subject"], name="one_interest")]

    def __str__(self) -> str:
        return str(self.subject)
