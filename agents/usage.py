"""The usage agent: what learners open, in which order, and when."""

from agents.drafts import fetch, keep
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.usage import learn_usage

JOB = "usage"


def run(job: Job) -> None:
    campus = fetch(job, Campus)
    keep(job, learn_usage(campus.catalogue, campus.students))
