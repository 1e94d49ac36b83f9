"""The partition agent: favourites, trust and peers, for a share of the partitions."""

from agents.drafts import fetch, keep, share_of
from portal.core.models import Job
from recommender.learning.peers import Roll, study_partitions

JOB = "partition"
PER_JOB = 256


def run(job: Job) -> None:
    keep(job, study_partitions(fetch(job, Roll), share_of(job)))
