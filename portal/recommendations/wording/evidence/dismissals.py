"""The wording of the premises in `recommender/evidence/dismissals.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

WORDING = {
    "like_one_dismissed": Wording(
        description=_("it resembles one that did not interest the student"),
        sentence=_("it is similar to %(named)s, which did not interest you"),
        titles={"dull": _("Similar to one dismissed")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "basis_of_too_hard": Wording(
        description=_("it is a prerequisite of one that the student found too hard"),
        sentence=_("it prepares you for %(named)s, which you found too hard"),
        titles={"basis": _("An easier step")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "easier_than_too_hard": Wording(
        description=_("it resembles one that the student found too hard, and is easier"),
        sentence=_(
            "it is an easier way into the same ground as %(named)s, which you found too hard"
        ),
        titles={"easier": _("An easier step")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "as_hard_as_too_hard": Wording(
        description=_("it resembles one that the student found too hard, and is no easier"),
        sentence=_("it is no easier than %(named)s, which you found too hard"),
        titles={"as_hard": _("Just as hard")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "builds_on_known": Wording(
        description=_("it builds on one that the student already knows"),
        sentence=_("it builds on %(named)s, which you already know"),
        titles={"unlocked": _("A step further")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "comes_after_known": Wording(
        description=_("it resembles one that the student already knows, and comes after it"),
        sentence=_("it is a step on from %(named)s, which you already know"),
        titles={"beyond": _("A step further")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "on_muted_subject": Wording(
        description=_("the student asked for less of its subject"),
        sentence=_("it is about %(subject)s, and you asked for less of it"),
        titles={"muted": _("Muted subject")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "dismissed": Wording(
        description=_("the student dismissed it"),
        sentence=_("you dismissed it"),
        negation=_("you have not dismissed it"),
        titles={"set_aside": _("Dismissed")},
        teacher_reads=TeacherReads.IF_OBJECT_IS_SHARED,
    ),
}
