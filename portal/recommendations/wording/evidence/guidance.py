"""The wording of the premises in `recommender/evidence/guidance.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

WORDING = {
    "teacher_approved": Wording(
        description=_("a teacher approved it"),
        sentence=_("your teacher approved it for your course"),
        negation=_("your teachers have not approved it"),
        titles={"chosen": _("Teacher's approval"), "teacher": _("Teacher's choice")},
        teacher_reads=TeacherReads.IF_APPROVED_THERE,
    ),
    "teacher_pinned": Wording(
        description=_("a teacher pinned it, and the student has yet to finish it"),
        sentence=_("your teacher pinned it for you"),
        negation=_("it is not pinned"),
        titles={"pin": _("Pinned by a teacher"), "again_for_pin": _("Pinned by a teacher")},
        teacher_reads=TeacherReads.IF_PINNED_THERE,
    ),
    "teacher_rejected": Wording(
        description=_("a teacher rejected it"),
        sentence=_("your teacher rejected it for your course"),
        negation=_("your teachers have not rejected it"),
        titles={"rejected": _("Rejected by a teacher")},
        teacher_reads=TeacherReads.IF_REJECTED_THERE,
    ),
    "awaits_approval": Wording(
        description=_("the list holds only what teachers allow, and none has"),
        sentence=_("this list holds only what teachers allow, and none has approved it"),
        negation=_("it waits for no approval"),
        titles={"unapproved": _("Not approved")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "quiz_builds_on_it": Wording(
        description=_("it is a prerequisite for a quiz that the student failed"),
        sentence=_(
            "you have not yet passed the quiz “%(quiz)s”, and this is a prerequisite for it"
        ),
        negation=_("no quiz sends you back to it"),
        titles={
            "groundwork": _("Groundwork for a quiz"),
            "again_for_groundwork": _("Groundwork for a quiz"),
        },
        teacher_reads=TeacherReads.IF_QUIZ_IS_SHARED,
    ),
    "quiz_covers_it": Wording(
        description=_("a quiz that the student failed tests it"),
        sentence=_("you have not yet passed the quiz “%(quiz)s”, and this covers its subject"),
        negation=_("no quiz sends you back to it"),
        titles={"revise": _("Revision for a quiz"), "again_for_revision": _("Revision for a quiz")},
        teacher_reads=TeacherReads.IF_QUIZ_IS_SHARED,
    ),
}
