"""The weighing agent: fits the rules' weights to the portal's own log."""

from dataclasses import dataclass

from agents.state import Mode, Rebuild, rebuild_step
from portal.recommendations.rules import program_of
from portal.recommendations.student_facts import today
from recommender.learning.training_data import TrainingData
from recommender.learning.weights import collect_training_cases, fit_weights
from recommender.snapshot import Snapshot
from recommender.tables.content import Content

JOB = "weighing"


@dataclass(frozen=True)
class HeldBackSnapshot:
    """What the other agents learned without the held-back steps."""

    snapshot: Snapshot


@rebuild_step
def run(rebuild: Rebuild) -> None:
    state, learned = rebuild.state, None
    if state.mode == Mode.LEARN_WITH_HELD_BACK_STEPS:
        learned = rebuild.read(HeldBackSnapshot).snapshot
    data, content = rebuild.read(TrainingData), rebuild.read(Content)
    state.weights = fit_weights(
        collect_training_cases(data, content, program_of(state.rules), today(), learned)
    )
