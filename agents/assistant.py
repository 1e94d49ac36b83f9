"""The assistant agent: each student's interests across their devices, and their partitions."""

from agents.drafts import fetch, keep
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.peers import Roll
from recommender.tables.content import Content

JOB = "assistant"


def run(job: Job) -> None:
    campus = fetch(job, Campus)
    keep(job, Roll.of(campus.students, fetch(job, Content).categories, campus.suggestions))
