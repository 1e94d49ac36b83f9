from portal.activity import models
from portal.activity.forgetting import forget_person
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(models.Event, times=["time"], expires_by="time", before_erasure=forget_person),
    PersonalTable(models.Statement, times=["time"], expires_by="time"),
    PersonalTable(models.Position, expires_by="at"),
    PersonalTable(models.Bookmark),
    PersonalTable(models.Dismissal),
    PersonalTable(models.Forgotten, withheld=["digest"], times=["until"]),
]
# An erased name is kept only as a digest, which needs the secret key.
NOT_PERSONAL = [models.Declined, models.ErasedName]
