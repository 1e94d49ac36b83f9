from portal.assessment.models import Attempt, Quiz, Refresher
from portal.core.personal_tables import PersonalTable

TABLES = [PersonalTable(Attempt, expires_by="at"), PersonalTable(Refresher, expires_by="at")]
NOT_PERSONAL = [Quiz]
