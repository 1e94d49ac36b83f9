from portal.core.personal_tables import PersonalTable
from portal.paths.models import Exploration, ExplorationPath, Goal, LikedObject

TABLES = [
    PersonalTable(Goal, object_lists=["via"]),
    PersonalTable(Exploration, expires_by="used_at"),
    PersonalTable(
        ExplorationPath, "exploration__student", name="trail", object_lists=["object_ids"]
    ),
    PersonalTable(LikedObject, name="find", expires_by="at"),
]
