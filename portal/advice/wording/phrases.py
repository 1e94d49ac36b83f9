"""A phrase for each premise, and for the negation of each yes-or-no one."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from portal.advice.wording.scene import Scene
from recommender.arguments.program import Premise
from recommender.history import Relation

Phrase = Callable[[Scene], str]


def _plain(message: str) -> Phrase:
    return lambda scene: scene.say(_(message))


def _yes_no(name: str, yes: str, no: str) -> dict[Premise, Phrase]:
    return {Premise(name): _plain(yes), Premise(name, negated=True): _plain(no)}


def _opened_next(scene: Scene) -> str:
    return scene.count_or(
        _("%(count)d learners went on to this after %(earlier)s"),
        _("it has been opened straight after %(earlier)s"),
    )


def _peers_liked(scene: Scene) -> str:
    if scene.facts.relation == Relation.OPENED:
        return scene.count_or(
            _("%(count)d learners with interests like yours opened it"),
            _("it has been opened among learners with interests like yours"),
        )
    return scene.count_or(
        _("%(count)d learners with interests like yours finished most of it or rated it highly"),
        _("it has gone down well among learners with interests like yours"),
    )


def _peers_disliked(scene: Scene) -> str:
    return scene.count_or(
        _("%(count)d learners with interests like yours rated it low"),
        _("it has been rated low among learners with interests like yours"),
    )


def _popularity(scene: Scene) -> str:
    return scene.count_or(
        _("%(count)d learners have opened it"), _("it has been opened here before")
    )


def _low_quality(scene: Scene) -> str:
    return scene.count_or(
        _("%(count)d learners rated it, and the average is low"),
        _("a reviewer gave it a low score"),
    )


# These follow "it", and join into one clause. The most telling come first.
TRAITS: dict[Premise, Phrase] = {
    **_yes_no(
        "resource_suits_style",
        gettext_noop("suits %(way)s"),
        gettext_noop("is not the kind of resource for %(way)s"),
    ),
    **_yes_no(
        "fits_time",
        gettext_noop("fits your time at %(length)s"),
        gettext_noop("runs past your time at %(length)s"),
    ),
    **_yes_no(
        "preferred_format",
        gettext_noop("comes in a format that you like"),
        gettext_noop("is not in one of your favourite formats"),
    ),
    **_yes_no(
        "preferred_language",
        gettext_noop("is in %(language)s as you prefer"),
        gettext_noop("is not in the language that you prefer"),
    ),
    **_yes_no(
        "updated",
        gettext_noop("is recent (%(year)s)"),
        gettext_noop("dates from %(year)s"),
    ),
    **_yes_no(
        "interactivity_suits_style",
        gettext_noop("is as interactive as suits you"),
        gettext_noop("is more or less interactive than suits you"),
    ),
    **_yes_no("atomic", gettext_noop("stands on its own"), gettext_noop("has several parts")),
    **_yes_no("final", gettext_noop("is a final version"), gettext_noop("is not a final version")),
}

_resembles = _plain(gettext_noop("it is similar to %(earlier)s"))

STATEMENTS: dict[Premise, Phrase] = {
    Premise("opened_next"): _opened_next,
    Premise("similar_object"): _resembles,
    Premise("liked_similar_object"): _resembles,
    Premise("like_one_disliked"): _resembles,
    Premise("similar_student"): _peers_liked,
    Premise("similar_student_liked"): _peers_liked,
    Premise("similar_students_disliked"): _peers_disliked,
    Premise("popularity"): _popularity,
    Premise("in_interests"): _plain(gettext_noop("it is about %(subject)s, one of your interests")),
    Premise("in_course_subject"): _plain(
        gettext_noop("it is about %(subject)s, which your course covers")
    ),
    Premise("low_quality"): _low_quality,
    Premise("low_quality", negated=True): _plain(gettext_noop("nothing suggests low quality")),
    **_yes_no(
        "readable",
        gettext_noop("it is in %(language)s, which you read"),
        gettext_noop("it is in %(language)s, which is not among the languages that you read"),
    ),
    **_yes_no("costs_money", gettext_noop("it costs money"), gettext_noop("it is free")),
    **_yes_no(
        "institution_licensed",
        gettext_noop("your institution holds a licence for it"),
        gettext_noop("your institution holds no licence for it"),
    ),
    **_yes_no(
        "teacher_approved",
        gettext_noop("your teacher approved it for your course"),
        gettext_noop("your teachers have not approved it"),
    ),
    **_yes_no(
        "teacher_rejected",
        gettext_noop("your teacher rejected it for your course"),
        gettext_noop("your teachers have not rejected it"),
    ),
    **_yes_no(
        "opened", gettext_noop("you have already opened it"), gettext_noop("it is new to you")
    ),
    **_yes_no(
        "discovering",
        gettext_noop("your list is for new things"),
        gettext_noop("this list may hold things that you have seen"),
    ),
    **_yes_no(
        "visible",
        gettext_noop("it is available to you"),
        gettext_noop("it is not available to you"),
    ),
}
