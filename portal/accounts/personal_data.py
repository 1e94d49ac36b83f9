from portal.accounts.models import Device, ExternalAccount, Profile, ServiceToken, Token
from portal.core.personal_tables import PersonalTable

TABLES = [
    PersonalTable(Profile, "user"),
    PersonalTable(Device, "user", withheld=["key"]),
    PersonalTable(Token, "user", withheld=["digest"]),
    PersonalTable(ExternalAccount, "user"),
]
NOT_PERSONAL = [ServiceToken]
