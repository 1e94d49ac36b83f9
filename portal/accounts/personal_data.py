from django.utils.translation import gettext_lazy as _

from portal.accounts.models import Device, ExternalAccount, Profile, ServiceToken, Token
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(Profile, _("Your preferences, as you set them under Profile."), "user"),
    PersonalTable(
        Device,
        _("The browsers and devices that you have used, and what Ergo detected of them."),
        "user",
        withheld=["key"],
    ),
    PersonalTable(Token, _("The apps that are signed in as you."), "user", withheld=["digest"]),
    PersonalTable(ExternalAccount, _("Your names on other learning platforms."), "user"),
]
NOT_PERSONAL = [ServiceToken]
