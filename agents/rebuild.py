"""The rebuild's own steps. Each starts the agents whose inputs are ready."""

from dataclasses import replace

import numpy as np
from django.utils import timezone

from agents import assistant, clustering, deliberation, exploring, partition, usage, weighing
from agents.drafts import fetch, fetch_all, keep, shards
from agents.loading import load_campus
from portal.activity.events import last_event_id
from portal.advice.models import PublishedSnapshot
from portal.advice.rules import current_text
from portal.advice.snapshots import publish
from portal.advice.storage import delete_drafts, write_arrays
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.peers import Findings, Roll, gather_community
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.tables.content import Content
from recommender.tables.graph import Graph
from recommender.tables.usage import Usage


def gather(job: Job) -> list[Job]:
    job.result = {
        "last_event_id": last_event_id(),
        "revision": current_revision(),
        "read_at": timezone.now().isoformat(),
        "rules": current_text(),
    }
    campus = load_campus()
    keep(job, campus)
    job.result |= {
        "objects": int(np.count_nonzero(campus.catalogue.facts["order"])),
        "students": len(campus.students),
        "events": len(campus.students.log),
    }
    return [Job(name=clustering.JOB), Job(name=usage.JOB)]


def divide(job: Job) -> list[Job]:
    partitions = assistant.assign_partitions(job)
    return [
        Job(name=weighing.JOB),
        Job(name=exploring.JOB),
        *shards(partition.JOB, partitions, partition.PER_JOB),
    ]


def assemble(job: Job) -> list[Job]:
    community = gather_community(fetch(job, Roll), fetch_all(job, Findings))
    catalogue = fetch(job, Campus).catalogue
    snapshot = Snapshot.of(catalogue, fetch(job, Content), fetch(job, Usage), community)
    keep(job, replace(snapshot, graph=fetch(job, Graph)), is_draft=False)
    job.result["weights"] = job.children.get(name=weighing.JOB).result
    return shards(deliberation.JOB, job.result["students"], deliberation.PER_JOB)


def release(job: Job) -> None:
    shortlists = Shortlists.merged(fetch_all(job, Shortlists))
    publish(
        PublishedSnapshot(
            id=job.pk,
            tables=job.result[Snapshot.__name__],
            shortlists=write_arrays(job.pk, shortlists, is_draft=False),
            last_event_id=job.result["last_event_id"],
            revision=job.result["revision"],
            read_at=job.result["read_at"],
            weights=job.result["weights"],
        )
    )


def tidy(job: Job) -> None:
    """A step of its own, so that `release` can be repeated."""
    delete_drafts(job.pk)
