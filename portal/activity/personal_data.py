from django.utils.translation import gettext_lazy as _

from portal.activity import models
from portal.activity.forgetting import forget_person
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(
        models.Event,
        _("Each time that you opened a resource, with your progress and rating."),
        times=["time"],
        expires_by="time",
        before_erasure=forget_person,
    ),
    PersonalTable(
        models.Statement,
        _("What other systems reported about your learning."),
        times=["time"],
        expires_by="time",
    ),
    PersonalTable(
        models.Position, _("Where you left off in each recording or text."), expires_by="at"
    ),
    PersonalTable(models.Bookmark, _("The resources that you saved.")),
    PersonalTable(models.Dismissal, _("The resources that you dismissed, and why.")),
    PersonalTable(
        models.Forgotten,
        _("When you asked Ergo to forget something, so that no import brings it back."),
        withheld=["digest"],
        times=["until"],
    ),
]
# An erased name is kept only as a digest, which needs the secret key.
NOT_PERSONAL = [models.Declined, models.ErasedName]
