from portal.core.models import Site
from portal.core.queries import compiled

_sites = compiled(Site.objects.all)


def site_settings() -> Site:
    """The defaults, until an admin saves others."""
    return next(iter(_sites()), None) or Site(pk=1)
