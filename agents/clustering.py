"""The clustering agent: clusters, categories, and which objects resemble or link to which."""

from agents.drafts import fetch, keep
from agents.loading import load_descriptions
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.content import learn_content

JOB = "clustering"


def run(job: Job) -> None:
    keep(job, learn_content(fetch(job, Campus).catalogue, load_descriptions()))
