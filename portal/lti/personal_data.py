from portal.lti.models import Context, Launch, Platform, ToolKey

# A launch holds a platform's claims only while someone signs in. Old ones are deleted.
NOT_PERSONAL = [Context, Launch, Platform, ToolKey]
