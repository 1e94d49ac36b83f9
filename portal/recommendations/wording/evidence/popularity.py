"""The wording of the premises in `recommender/evidence/popularity.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, counted

METHOD_TITLE = _("Popularity")

_popular = counted(_("%(count)d learners have opened it"), _("it has been opened here before"))

WORDING = {
    "popularity": Wording(
        description=_("many learners have opened it"),
        sentence=_popular,
        titles={"popular": _("Popularity")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "very_popular": Wording(
        description=_("it is more popular than what learners usually open"),
        sentence=_popular,
        titles={"favourite": _("Popularity")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "seldom_opened": Wording(
        description=_("it is less popular than what learners usually open"),
        sentence=_("fewer learners open it than open the favourites here"),
        titles={"obscure": _("Less used")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "popular_lately": Wording(
        description=_("many opened it when the student last studied"),
        sentence=counted(
            _("%(count)d learners took it up %(period)s"), _("it was being opened %(period)s")
        ),
        titles={"lately": _("Popular at the time")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "rising": Wording(
        description=_("it was opened more than usual when the student last studied"),
        sentence=counted(
            _("it was in unusual demand %(period)s, from %(count)d learners"),
            _("it was being opened %(period)s"),
        ),
        titles={"trend": _("Popular at the time")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "fading": Wording(
        description=_("it was opened less than usual when the student last studied"),
        sentence=_("it was opened less than usual %(period)s"),
        titles={"past": _("Less popular at the time")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
