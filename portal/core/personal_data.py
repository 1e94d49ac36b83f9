from django.utils.translation import gettext_lazy as _

from portal.core.models import AuditEntry, Job, SentForm, Site
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(
        AuditEntry,
        _("What teachers and admins did that concerns you."),
        "person",
        withheld=["actor_id", "about"],
        is_erased=False,
    )
]
# A sent form's answer is encrypted with a key that is not stored, and goes after a day.
NOT_PERSONAL = [Job, SentForm, Site]
