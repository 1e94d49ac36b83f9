from portal.core.personal_tables import PersonalTable
from portal.profiles.models import Interest

TABLES = [PersonalTable(Interest)]
