from portal.core.models import Site
from portal.core.request_cache import once_per_request


@once_per_request
def site_settings() -> Site:
    """Returns the settings that admins edit, or the defaults until they save some."""
    return next(iter(Site.objects.all()), None) or Site(pk=1)
