"""The wording of the premises in `recommender/evidence/goals.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

WORDING = {
    "next_step_to_goal": Wording(
        description=_("it is the next step to one of the student's goals"),
        sentence=_("it is the next step towards the goal “%(goal)s”"),
        negation=_("it is no goal's next step"),
        titles={"goal": _("Next step to a goal"), "again_for_goal": _("Next step to a goal")},
        teacher_reads=TeacherReads.IF_GOAL_IS_SHARED,
    ),
    "on_liked_path": Wording(
        description=_("the student rated a path through it highly"),
        sentence=_("it is on a path that you rated highly while exploring"),
        titles={"explored": _("On a path rated highly")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
