from django.utils.translation import gettext_lazy as _

from portal.core.personal_tables import PersonalTable
from portal.curation.models import Run, SubjectSuggestion, TagChange

TABLES = [
    PersonalTable(
        TagChange,
        _("The subjects that you added to, or removed from, many resources at once."),
        "editor",
        object_lists=["object_ids"],
    )
]
NOT_PERSONAL = [Run, SubjectSuggestion]
