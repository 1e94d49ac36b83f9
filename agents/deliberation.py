"""The deliberation agent: argues the shortlists of a share of the students."""

from dataclasses import dataclass

from agents.drafts import fetch, keep, share_of
from portal.core.models import Job
from portal.recommendations.rules import program_of
from portal.recommendations.student_facts import today
from recommender.arrays import Ints
from recommender.learning.campus import Campus
from recommender.shortlists import shortlist
from recommender.snapshot import Snapshot
from recommender.weights import Weights

JOB = "deliberation"
PER_JOB = 2048


@dataclass(frozen=True)
class Agenda:
    rows: Ints
    """Of the campus's students: those who need a new shortlist."""


def run(job: Job) -> None:
    assert job.parent is not None
    rebuild = job.parent.result
    program = Weights(**rebuild["weights"]).applied_to(program_of(rebuild["rules"]))
    students = fetch(job, Campus).students.take(fetch(job, Agenda).rows[share_of(job)])
    keep(job, shortlist(fetch(job, Snapshot), program, students, today()))
