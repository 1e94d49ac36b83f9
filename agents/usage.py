"""The usage agent: what learners open, in which order, and when."""

from agents import exploring
from agents.state import Rebuild, rebuild_step
from agents.weighing import HeldBackSnapshot
from portal.core.models import Job
from recommender.learning.registry import recounted_snapshot
from recommender.learning.training_data import TrainingData
from recommender.tables.usage import Usage

JOB = "usage"
RECOUNT = "recount"


@rebuild_step
def run(rebuild: Rebuild) -> list[Job]:
    rebuild.store(rebuild.tables()[Usage])
    return [Job(name=exploring.JOB)]


@rebuild_step
def recount(rebuild: Rebuild) -> None:
    """Adds the steps that were held back for weighing."""
    learned, students = rebuild.read(HeldBackSnapshot).snapshot, rebuild.read(TrainingData).students
    rebuild.store(recounted_snapshot(learned, students), is_draft=False)
