from portal.core.personal_tables import PersonalTable
from portal.curation.models import Run, SubjectSuggestion, TagChange

TABLES = [PersonalTable(TagChange, "editor", object_lists=["object_ids"])]
NOT_PERSONAL = [Run, SubjectSuggestion]
