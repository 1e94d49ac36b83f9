"""The wording of the premises in `recommender/evidence/profile.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

METHOD_TITLE = _("Profile")

# Traits that come earlier are preferred, when a sentence has no room for all of them.
WORDING = {
    "resource_suits_style": Wording(
        description=_("its type suits the learning style"),
        sentence=_("suits %(way)s"),
        negation=_("is not the kind of resource for %(way)s"),
        titles={
            "C1": _("Format and fit"),
            "C2": _("Format and fit"),
            "C3": _("Format and fit"),
            "C4": _("Format and fit"),
        },
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "fits_time": Wording(
        description=_("it fits the student's time"),
        sentence=_("fits your time at %(length)s"),
        negation=_("runs past your time at %(length)s"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "preferred_format": Wording(
        description=_("it is in a preferred format"),
        sentence=_("comes in a format that you like"),
        negation=_("is not in one of your favourite formats"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "preferred_language": Wording(
        description=_("it is in the preferred language"),
        sentence=_("is in %(language)s as you prefer"),
        negation=_("is not in the language that you prefer"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "updated": Wording(
        description=_("it is under five years old"),
        sentence=_("is recent (%(year)s)"),
        negation=_("dates from %(year)s"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "interactivity_suits_style": Wording(
        description=_("its interactivity suits the learning style"),
        sentence=_("is as interactive as suits you"),
        negation=_("is more or less interactive than suits you"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "atomic": Wording(
        description=_("it stands on its own"),
        sentence=_("stands on its own"),
        negation=_("has several parts"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "final": Wording(
        description=_("it is a final version"),
        sentence=_("is a final version"),
        negation=_("is not a final version"),
        teacher_reads=TeacherReads.ALWAYS,
        is_trait=True,
    ),
    "readable": Wording(
        description=_("the student reads its language"),
        sentence=_("it is in %(language)s, which you read"),
        negation=_("it is in %(language)s, which is not among the languages that you read"),
        titles={"unreadable": _("Language")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
}
