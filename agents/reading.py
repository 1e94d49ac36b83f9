"""The reading agent: students and their events. If little is new, it also catches up."""

from dataclasses import dataclass

from agents.catching_up import catch_up, last_published, may_build_on
from agents.inputs import RebuildInputs
from agents.loading import learner_ids, load_learners
from agents.state import Rebuild, rebuild_step
from portal.recommendations.goal_steps import load_goals
from portal.recommendations.shown import load_suggestions
from recommender.students import Students
from recommender.tables.community import Suggestions

JOB = "reading"


@dataclass(frozen=True)
class StudentRecords:
    """What was read of students, still with the database's ids."""

    students: Students
    suggestions: Suggestions


@rebuild_step
def run(rebuild: Rebuild) -> None:
    last = last_published()
    if last and not last.inputs.is_intact():
        last = None
    # Events first: whoever they mention is then sure to be loaded after them.
    inputs, new = (last.inputs if last else RebuildInputs()).with_new_events()
    students = load_learners(inputs.log)
    inputs = inputs.noting(students, load_goals(learner_ids()))
    rebuild.store(StudentRecords(students, load_suggestions()))
    rebuild.store(inputs, is_draft=False)
    if last and not inputs.has_lost_someone_of(last.inputs):
        rebuild.state.spared = last.row.pk
        if may_build_on(last, rebuild.state):
            catch_up(rebuild, last, students, inputs, new)
