from django.utils.translation import gettext_lazy as _

from portal.assessment.models import Attempt, Quiz, Refresher
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(Attempt, _("Your attempts at quizzes."), expires_by="at"),
    PersonalTable(Refresher, _("The resources that a quiz sent you back to."), expires_by="at"),
]
NOT_PERSONAL = [Quiz]
