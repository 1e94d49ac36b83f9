from django.utils.translation import gettext_lazy as _

from portal.core.personal_tables import PersonalTable
from portal.paths.models import Exploration, ExplorationPath, Goal, LikedObject

TABLES = [
    PersonalTable(Goal, _("Your goals."), object_lists=["via"]),
    PersonalTable(Exploration, _("Your explorations."), expires_by="used_at"),
    PersonalTable(
        ExplorationPath,
        _("The paths that your explorations showed, with your ratings."),
        "exploration__student",
        name="trail",
        object_lists=["object_ids"],
    ),
    PersonalTable(
        LikedObject,
        _("The resources on paths that you rated highly."),
        name="find",
        expires_by="at",
    ),
]
