from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from recommender.tables.clusters import Description
from recommender.traits import Medium


def cluster_name(description: Description) -> str:
    """Names a cluster, as in "short introductory videos"."""
    lengths = (
        "",
        pgettext("resources", "short"),
        pgettext("resources", "medium-length"),
        pgettext("resources", "long"),
    )
    levels = (
        "",
        pgettext("resources", "introductory"),
        pgettext("resources", "intermediate"),
        pgettext("resources", "advanced"),
    )
    media: dict[int, str] = {
        Medium.VIDEO: _("videos"),
        Medium.AUDIO: _("recordings"),
        Medium.TEXT: _("readings"),
        Medium.IMAGE: _("images"),
        Medium.INTERACTIVE: _("hands-on activities"),
    }
    words = _("%(length)s %(level)s %(things)s") % {
        "length": lengths[description.length],
        "level": levels[description.level],
        "things": media.get(description.medium) or _("resources"),
    }
    return " ".join(words.split())
