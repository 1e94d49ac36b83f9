"""The weighing agent: fits the rules' weights to the portal's own log."""

from dataclasses import asdict, dataclass

from agents.drafts import fetch, fetch_all
from portal.core.models import Job
from portal.recommendations.rules import program_of
from portal.recommendations.student_facts import today
from recommender.learning.campus import Campus
from recommender.learning.weights import fit_weights, rehearse
from recommender.snapshot import Snapshot
from recommender.tables.content import Content

JOB = "weighing"


@dataclass(frozen=True)
class Material:
    """What the other agents learn from. Of a long log, the steps to be examined are held back."""

    campus: Campus


@dataclass(frozen=True)
class Rehearsal:
    """What they learned without those steps."""

    snapshot: Snapshot


def run(job: Job) -> None:
    assert job.parent is not None
    program = program_of(job.parent.result["rules"])
    learned = [rehearsal.snapshot for rehearsal in fetch_all(job, Rehearsal)]
    cases = rehearse(fetch(job, Campus), fetch(job, Content), program, today(), *learned)
    job.result = asdict(fit_weights(cases))
