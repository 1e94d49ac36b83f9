"""The assistant agent: each student's interests across devices, partitions, and who is similar."""

from agents import partition
from agents.drafts import fetch, keep, shards
from agents.weighing import Material
from portal.core.models import Job
from recommender.learning.peers import Roll
from recommender.learning.similarity import similar_students
from recommender.tables.content import Content

JOB = "assistant"


def run(job: Job) -> list[Job]:
    campus = fetch(job, Material).campus
    roll = Roll.of(campus.students, fetch(job, Content).categories, campus.suggestions)
    keep(job, roll)
    keep(job, similar_students(campus.catalogue, campus.students))
    return shards(partition.JOB, len(roll.members), partition.PER_JOB)
