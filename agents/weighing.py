"""The weighing agent: fits the rules' weights to the portal's own log."""

from dataclasses import asdict

from agents.drafts import fetch
from portal.advice.rules import program_of
from portal.advice.student_facts import today
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.weights import learn_weights
from recommender.tables.content import Content

JOB = "weighing"


def run(job: Job) -> None:
    assert job.parent is not None
    program = program_of(job.parent.result["rules"])
    job.result = asdict(learn_weights(fetch(job, Campus), fetch(job, Content), program, today()))
