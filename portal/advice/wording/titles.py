"""Short names for the shipped rules, for diagrams and teachers' queues."""

from django.utils.translation import gettext_lazy as _

TITLES = {
    "C1": _("Learning style"),
    "C2": _("Style, language and format"),
    "C3": _("Style and date"),
    "C4": _("Style and length"),
    "interest": _("Stated interests"),
    "course": _("Course subject"),
    "O1": _("Similar learners"),
    "K1": _("Similar to earlier choices"),
    "next": _("What learners opened next"),
    "popular": _("Popularity"),
    "chosen": _("Teacher's approval"),
    "disliked": _("Similar to one rated low"),
    "peers_disliked": _("Similar learners disliked it"),
    "repeat": _("Seen before"),
    "G1": _("Cost"),
    "G2": _("Low quality"),
    "unreadable": _("Language"),
    "licence": _("Institution's licence"),
    "teacher": _("Teacher's choice"),
    "hidden": _("Not available"),
    "rejected": _("Rejected by a teacher"),
    "already_seen": _("Already opened"),
}


def rule_title(name: str) -> str:
    return str(TITLES.get(name, name.replace("_", " ")))
