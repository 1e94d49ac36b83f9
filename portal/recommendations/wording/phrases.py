"""A phrase for each premise, and for the negation of each yes-or-no one."""

from collections.abc import Callable

# Only marks a message for extraction. `Scene.say` translates it.
from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.scene import Scene
from recommender.arguments.program import Premise
from recommender.history import Relation

Phrase = Callable[[Scene], str]

SMALLEST_COUNT = 3
"""A smaller number of learners is never stated, since it could point to one of them."""


def _plain(message: str) -> Phrase:
    return lambda scene: scene.say(message)


def _yes_no(name: str, yes: str, no: str) -> dict[Premise, Phrase]:
    return {Premise(name): _plain(yes), Premise(name, negated=True): _plain(no)}


def _counted(counted: str, uncounted: str) -> Phrase:
    return lambda scene: scene.say(counted if scene.facts.learners >= SMALLEST_COUNT else uncounted)


def _liked_or_opened(liked: Phrase, opened: Phrase) -> Phrase:
    return lambda scene: (opened if scene.facts.relation == Relation.OPENED else liked)(scene)


def _by_level(declared: str, inferred: str) -> Phrase:
    return lambda scene: scene.say(declared if scene.profile.level else inferred)


def _path(scene: Scene) -> str:
    facts = scene.facts
    if facts.subject == facts.known_subject:
        same = (
            _("it shares its subject, %(subject)s, with %(earlier)s")
            if facts.object
            else _("it is about %(known)s")
        )
        return scene.say(same)
    if facts.common_subject == facts.known_subject:
        return scene.say(_("it is about %(subject)s, a part of %(known)s"))
    if facts.common_subject == facts.subject:
        return scene.say(_("it is about %(subject)s, which includes %(known)s"))
    return scene.say(
        _("it is about %(subject)s, which comes under %(common)s along with %(known)s")
    )


def _next_subject(scene: Scene) -> str:
    if scene.facts.subject == scene.facts.known_subject:
        return scene.say(_("it carries on with %(known)s"))
    return scene.say(_("it is about %(subject)s, which has been a next step from %(known)s"))


def _in_category(scene: Scene) -> str:
    if scene.facts.subject:
        return scene.say(_("it is about %(subject)s, which you have been studying"))
    return scene.say(_("it is in a group of mostly %(group)s, which you have been using"))


# These follow "it", and join into one clause. The most telling come first.
TRAITS: dict[Premise, Phrase] = {
    **_yes_no(
        "resource_suits_style",
        _("suits %(way)s"),
        _("is not the kind of resource for %(way)s"),
    ),
    **_yes_no(
        "fits_time",
        _("fits your time at %(length)s"),
        _("runs past your time at %(length)s"),
    ),
    **_yes_no(
        "preferred_format",
        _("comes in a format that you like"),
        _("is not in one of your favourite formats"),
    ),
    **_yes_no(
        "preferred_language",
        _("is in %(language)s as you prefer"),
        _("is not in the language that you prefer"),
    ),
    **_yes_no(
        "updated",
        _("is recent (%(year)s)"),
        _("dates from %(year)s"),
    ),
    **_yes_no(
        "interactivity_suits_style",
        _("is as interactive as suits you"),
        _("is more or less interactive than suits you"),
    ),
    **_yes_no("atomic", _("stands on its own"), _("has several parts")),
    **_yes_no("final", _("is a final version"), _("is not a final version")),
}

_resembles = _plain(_("it is similar to %(earlier)s"))

_appeals = _plain(_("it draws the same kind of learner as %(earlier)s"))
_popular = _counted(
    _("%(count)d learners have opened it"),
    _("it has been opened here before"),
)
_unlike = _plain(_("its audience is not the closest to that of what you opened lately"))
_peers_liked = _liked_or_opened(
    _counted(
        _("%(count)d learners with interests like yours finished most of it or rated it highly"),
        _("it has been liked among learners with interests like yours"),
    ),
    _counted(
        _("%(count)d learners with interests like yours opened it"),
        _("it has been opened among learners with interests like yours"),
    ),
)

STATEMENTS: dict[Premise, Phrase] = {
    Premise("opened_next"): _counted(
        _("%(count)d learners went on to this after %(earlier)s"),
        _("it has been opened straight after %(earlier)s"),
    ),
    Premise("opened_soon_after"): _counted(
        _("%(count)d learners opened this within a few steps after %(earlier)s"),
        _("it has been opened within a few steps after %(earlier)s"),
    ),
    Premise("opened_shortly_before"): _counted(
        _("%(count)d learners opened this within a few steps before %(earlier)s"),
        _("it has been opened within a few steps before %(earlier)s"),
    ),
    Premise("skips_ahead"): _counted(
        _("%(count)d learners came to it from %(named)s, which you have not opened"),
        _("it has been reached from %(named)s, which you have not opened"),
    ),
    Premise("next_subject"): _next_subject,
    Premise("listed_after"): _plain(_("in the catalogue it closely follows %(earlier)s")),
    Premise("listed_before"): _plain(_("in the catalogue it comes shortly before %(earlier)s")),
    Premise("companions_went_on"): _counted(
        _("of the learners who opened %(named)s nearest in time to you, %(count)d went on to this"),
        _("it has been opened within a few steps after %(earlier)s"),
    ),
    Premise("same_route"): _counted(
        _("%(count)d learners who reached %(named)s much as you did went on to this"),
        _("it has been opened within a few steps after %(earlier)s"),
    ),
    Premise("opened_meanwhile"): _counted(
        _("%(count)d learners opened it within days of your last activity"),
        _("it was being opened within days of your last activity"),
    ),
    Premise("opened_together"): _counted(
        _("%(count)d learners used this together with %(earlier)s"),
        _("it has been used together with %(earlier)s"),
    ),
    Premise("same_circle"): _plain(_("it is used alongside the same resources as %(earlier)s")),
    Premise("appeal_like_recent"): _appeals,
    Premise("appeal_like_last"): _appeals,
    Premise("similar_object"): _resembles,
    Premise("liked_similar_object"): _resembles,
    Premise("like_recent"): _resembles,
    Premise("like_one_disliked"): _resembles,
    Premise("same_cluster"): _plain(_("it is in a group of mostly %(group)s, with %(earlier)s")),
    Premise("descriptors_match"): _path,
    Premise("closest_descriptor"): _path,
    Premise("same_author"): _plain(_("it shares an author with %(earlier)s")),
    Premise("taught_together"): _plain(_("a course teaches it together with %(earlier)s")),
    Premise("similar_student"): _peers_liked,
    Premise("similar_student_liked"): _peers_liked,
    Premise("similar_students_disliked"): _counted(
        _("%(count)d learners with interests like yours rated it low"),
        _("it has been rated low among learners with interests like yours"),
    ),
    Premise("in_category"): _in_category,
    Premise("partition_favourite"): _counted(
        _("%(count)d learners in your interest group opened it"),
        _("it has been opened in your interest group"),
    ),
    Premise("trusted_peers_liked"): _liked_or_opened(
        _counted(
            _("%(count)d of your closest peers in its subject got through it or rated it highly"),
            _("it has been liked among your closest peers in its subject"),
        ),
        _counted(
            _("%(count)d of your closest peers in its subject opened it"),
            _("it has been opened among your closest peers in its subject"),
        ),
    ),
    Premise("popularity"): _popular,
    Premise("very_popular"): _popular,
    Premise("seldom_opened"): _plain(_("fewer learners open it than open the favourites here")),
    Premise("appeal_unlike_recent"): _unlike,
    Premise("appeal_unlike_last"): _unlike,
    Premise("popular_lately"): _counted(
        _("%(count)d learners took it up %(period)s"),
        _("it was being opened %(period)s"),
    ),
    Premise("rising"): _counted(
        _("it was in unusual demand %(period)s, from %(count)d learners"),
        _("it was being opened %(period)s"),
    ),
    Premise("fading"): _plain(_("it was opened less than usual %(period)s")),
    Premise("prerequisites_met"): _plain(_("it builds on %(earlier)s")),
    Premise("prerequisite_missing"): _plain(
        _("it builds on %(named)s, which you have yet to finish")
    ),
    Premise("suits_level"): _by_level(
        _("it is at the level that you chose"),
        _("it is at about the level of what you opened lately"),
    ),
    Premise("too_hard"): _by_level(
        _("it is well above the level that you chose"),
        _("it is well above the level of what you opened lately"),
    ),
    Premise("unfamiliar_language"): _plain(
        _("it is in %(language)s, in which you have opened nothing")
    ),
    Premise("in_course_lesson"): _plain(_("it is part of a lesson in your course")),
    Premise("in_interests"): _plain(_("it is about %(subject)s, one of your interests")),
    Premise("in_course_subject"): _plain(_("it is about %(subject)s, which your course covers")),
    Premise("low_quality"): _counted(
        _("%(count)d learners rated it, and the average is low"),
        _("a reviewer gave it a low score"),
    ),
    Premise("low_quality", negated=True): _plain(_("nothing suggests low quality")),
    **_yes_no(
        "readable",
        _("it is in %(language)s, which you read"),
        _("it is in %(language)s, which is not among the languages that you read"),
    ),
    **_yes_no("searching", _("you are searching"), _("this is not a search")),
    **_yes_no(
        "title_matches",
        _("its title matches your search"),
        _("its title does not match your search"),
    ),
    **_yes_no("is_copy", _("it is listed under another repository"), _("it is not a duplicate")),
    **_yes_no("dead_link", _("its link is dead"), _("its link is not known to be dead")),
    **_yes_no("costs_money", _("it costs money"), _("it is free")),
    **_yes_no(
        "institution_licensed",
        _("your institution holds a licence for it"),
        _("your institution holds no licence for it"),
    ),
    **_yes_no(
        "teacher_approved",
        _("your teacher approved it for your course"),
        _("your teachers have not approved it"),
    ),
    **_yes_no(
        "teacher_rejected",
        _("your teacher rejected it for your course"),
        _("your teachers have not rejected it"),
    ),
    **_yes_no("teacher_pinned", _("your teacher pinned it for you"), _("it is not pinned")),
    **_yes_no(
        "awaits_approval",
        _("this list holds only what teachers allow, and none has approved it"),
        _("it waits for no approval"),
    ),
    **_yes_no(
        "quiz_builds_on_it",
        _("you have not yet passed the quiz “%(quiz)s”, and this is a prerequisite for it"),
        _("no quiz sends you back to it"),
    ),
    **_yes_no(
        "quiz_covers_it",
        _("you have not yet passed the quiz “%(quiz)s”, and this covers its subject"),
        _("no quiz sends you back to it"),
    ),
    **_yes_no(
        "next_step_to_goal",
        _("it is the next step towards the goal “%(goal)s”"),
        _("it is no goal's next step"),
    ),
    Premise("on_liked_path"): _plain(_("it is on a path that you rated highly while exploring")),
    **_yes_no("dismissed", _("you dismissed it"), _("you have not dismissed it")),
    Premise("like_one_dismissed"): _plain(
        _("it is similar to %(named)s, which did not interest you")
    ),
    Premise("on_muted_subject"): _plain(_("it is about %(subject)s, and you asked for less of it")),
    Premise("basis_of_too_hard"): _plain(
        _("it prepares you for %(named)s, which you found too hard")
    ),
    Premise("easier_than_too_hard"): _plain(
        _("it is an easier way into the same ground as %(named)s, which you found too hard")
    ),
    Premise("as_hard_as_too_hard"): _plain(
        _("it is no easier than %(named)s, which you found too hard")
    ),
    Premise("builds_on_known"): _plain(_("it builds on %(named)s, which you already know")),
    Premise("comes_after_known"): _plain(
        _("it is a step on from %(named)s, which you already know")
    ),
    **_yes_no(
        "unplayable",
        _("this device cannot play its format"),
        _("nothing says that this device cannot play it"),
    ),
    Premise("heavy_for_connection"): lambda scene: scene.say(
        _("at %(size)s, it is heavy for your connection")
        if scene.object.size
        else _("video is heavy for your connection")
    ),
    **_yes_no("opened", _("you have already opened it"), _("it is new to you")),
    **_yes_no(
        "discovering",
        _("your list is for new things"),
        _("this list may hold things that you have seen"),
    ),
    **_yes_no(
        "visible",
        _("it is available to you"),
        _("it is not available to you"),
    ),
}
