"""Short names for the shipped rules, for diagrams and queues."""

from django.utils.translation import gettext_lazy as _

OWN_ACTIVITY = "own activity"
"""No rule can have this name. It stands for the arguments that a teacher may not read."""
TITLES = {
    **dict.fromkeys(("C1", "C2", "C3", "C4"), _("Format and fit")),
    "interest": _("Stated interests"),
    "course": _("Course subject"),
    "O1": _("Similar learners"),
    "lesson": _("In a lesson"),
    **dict.fromkeys(("K1", "alike"), _("Similar to earlier choices")),
    "cluster": _("Same sort of resource"),
    **dict.fromkeys(("descriptors", "path"), _("Connected subjects")),
    "author": _("Same author"),
    "taught_with": _("Taught together"),
    "category": _("Subjects being studied"),
    "partition": _("Interest group"),
    "trusted": _("Closest peers"),
    "next": _("What learners opened next"),
    "soon": _("Opened soon after"),
    "before": _("Opened shortly before"),
    "companions": _("Learners at the same point"),
    "route": _("Learners on the same route"),
    "ahead": _("Skips a step"),
    "onward": _("Next subject"),
    **dict.fromkeys(("listed", "skipped"), _("Order of the catalogue")),
    **dict.fromkeys(("together", "circle"), _("Used together")),
    **dict.fromkeys(("appeal", "last_appeal"), _("Similar audience")),
    **dict.fromkeys(("unlike", "unlike_last"), _("Different audience")),
    **dict.fromkeys(("popular", "favourite"), _("Popularity")),
    "obscure": _("Less used"),
    **dict.fromkeys(("lately", "trend", "meanwhile"), _("Popular at the time")),
    "past": _("Less popular at the time"),
    "ready": _("Prerequisites met"),
    "unready": _("Prerequisite missing"),
    "level": _("Right level"),
    "hard": _("Too hard"),
    "foreign": _("Unfamiliar language"),
    "chosen": _("Teacher's approval"),
    "disliked": _("Similar to one rated low"),
    "peers_disliked": _("Similar learners disliked it"),
    "repeat": _("Seen before"),
    "title": _("Title"),
    "duplicate": _("Duplicate"),
    "dead": _("Dead link"),
    "G1": _("Cost"),
    "G2": _("Low quality"),
    "unreadable": _("Language"),
    "licence": _("Institution's licence"),
    "teacher": _("Teacher's choice"),
    **dict.fromkeys(("pin", "again_for_pin"), _("Pinned by a teacher")),
    **dict.fromkeys(("groundwork", "again_for_groundwork"), _("Groundwork for a quiz")),
    **dict.fromkeys(("revise", "again_for_revision"), _("Revision for a quiz")),
    "dull": _("Similar to one dismissed"),
    "muted": _("Muted subject"),
    **dict.fromkeys(("basis", "easier"), _("An easier step")),
    "as_hard": _("Just as hard"),
    **dict.fromkeys(("unlocked", "beyond"), _("A step further")),
    "heavy": _("Heavy to download"),
    "unapproved": _("Not approved"),
    "set_aside": _("Dismissed"),
    "wrong_device": _("Unplayable here"),
    "hidden": _("Not available"),
    "rejected": _("Rejected by a teacher"),
    "already_seen": _("Already opened"),
}


def rule_title(name: str) -> str:
    if name == OWN_ACTIVITY:
        return str(_("Private"))
    return str(TITLES.get(name, name.replace("_", " ")))
