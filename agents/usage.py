"""The usage agent: what learners open, in which order, and when."""

from agents import exploring
from agents.drafts import fetch, keep
from agents.weighing import Material, Rehearsal
from portal.core.models import Job
from recommender.learning.campus import Campus, recounted_snapshot
from recommender.learning.usage import learn_usage

JOB = "usage"
RECOUNT = "recount"


def run(job: Job) -> list[Job]:
    campus = fetch(job, Material).campus
    keep(job, learn_usage(campus.catalogue, campus.students))
    return [Job(name=exploring.JOB)]


def recount(job: Job) -> None:
    """Adds the steps that were held back for weighing."""
    snapshot = recounted_snapshot(fetch(job, Rehearsal).snapshot, fetch(job, Campus).students)
    keep(job, snapshot, is_draft=False)
