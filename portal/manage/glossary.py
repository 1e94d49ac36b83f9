"""The names of what the accuracy page compares."""

from django.utils.translation import gettext_lazy as _

from portal.recommendations.wording.evidence import METHOD_TITLES

COMPARED = {
    **{name: _(title) for name, title in METHOD_TITLES.items()},
    "most popular": _("Most popular"),
    "content-based": _("Content-based"),
    "collaborative": _("Collaborative"),
    "knowledge-based": _("Knowledge-based"),
    "random": _("Random hybrid"),
    "weighted": _("Weighted hybrid"),
    "switching": _("Switching hybrid"),
    "mixed": _("Mixed hybrid"),
    "cascade": _("Cascade hybrid"),
    "intersection": _("Intersection hybrid"),
    "argumentation": _("Argumentation hybrid"),
}
