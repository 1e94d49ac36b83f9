"""The clustering agent: clusters, categories, and which objects resemble or link to which."""

from agents.catching_up import is_alike, last_published
from agents.drafts import keep
from agents.loading import load_catalogue, load_descriptions
from portal.core.models import Job
from recommender.learning.content import learn_content

JOB = "clustering"


def run(job: Job) -> None:
    if (last := last_published()) and is_alike(last, job):
        catalogue, content = last.snapshot.catalogue, last.snapshot.content
    else:
        catalogue = load_catalogue()
        content = learn_content(catalogue, load_descriptions())
    keep(job, catalogue)
    keep(job, content)
