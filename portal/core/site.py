from portal.core.models import Site


def site_settings() -> Site:
    """The defaults, until an admin saves others."""
    return Site.objects.first() or Site(pk=1)
