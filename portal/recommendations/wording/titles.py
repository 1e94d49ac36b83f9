"""Short titles of rules and descriptions of premises, in the reader's language."""

from django.utils.translation import gettext as _

from portal.recommendations.wording.evidence import WORDING

OWN_ACTIVITY = "own activity"
"""Stands for the arguments that a teacher may not read. No rule can have this name."""
TITLES = {rule: title for entry in WORDING.values() for rule, title in entry.titles.items()}


def rule_title(name: str) -> str:
    """Returns a shipped rule's title, or the name of a school's own rule."""
    if name == OWN_ACTIVITY:
        return _("Private")
    return _(TITLES[name]) if name in TITLES else name.replace("_", " ")


def premise_description(name: str) -> str:
    """Returns what a premise means, or the title of a sub-rule."""
    return _(WORDING[name].description) if name in WORDING else rule_title(name)


def premise_descriptions() -> dict[str, str]:
    """Returns what each premise means, by its name."""
    return {name: premise_description(name) for name in WORDING}
