"""The deliberation agent: argues the shortlists of a share of the students."""

from dataclasses import dataclass

from agents.state import Rebuild, rebuild_step
from portal.recommendations.goal_steps import load_goals
from portal.recommendations.id_mapping import goals_in_rows
from portal.recommendations.rules import program_of
from portal.recommendations.student_facts import today
from recommender.arrays import Ints
from recommender.learning.training_data import TrainingData
from recommender.shortlists import shortlist
from recommender.snapshot import Snapshot

JOB = "deliberation"
PER_JOB = 2048


@dataclass(frozen=True)
class StudentsToRank:
    """The students who need a new shortlist."""

    ids: Ints


@rebuild_step
def run(rebuild: Rebuild) -> None:
    program = rebuild.state.weights.applied_to(program_of(rebuild.state.rules))
    everyone, ids = (
        rebuild.read(TrainingData).students,
        rebuild.read(StudentsToRank).ids[rebuild.share],
    )
    snapshot, students = rebuild.read(Snapshot), everyone.take(everyone.ids.searchsorted(ids))
    goals = goals_in_rows(load_goals(snapshot.student_ids.ids(ids).tolist()), snapshot)
    rebuild.store(shortlist(snapshot, program, students, today(), goals))
