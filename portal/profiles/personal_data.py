from django.utils.translation import gettext_lazy as _

from portal.core.personal_tables import PersonalTable
from portal.profiles.models import Interest

TABLES = [PersonalTable(Interest, _("The subjects that you want more or less of."))]
