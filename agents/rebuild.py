"""The rebuild's own steps. Each starts the agents whose inputs are ready."""

from dataclasses import replace

import numpy as np
from django.utils import timezone

from agents import assistant, clustering, deliberation, exploring, partition, usage, weighing
from agents.catching_up import catch_up, last_published, setting_digest
from agents.deliberation import Agenda
from agents.drafts import fetch, fetch_all, keep, shards
from agents.ledger import Ledger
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
    """If little is new, the last snapshot is brought up to date, and no agent need learn."""
    job.result = {
        "last_event_id": last_event_id(),
        "revision": current_revision(),
        "read_at": timezone.now().isoformat(),
        "rules": current_text(),
        "setting": setting_digest(),
    }
    last = last_published()
    is_intact = bool(last and last.ledger.is_intact())
    # Events first: whoever and whatever they mention is then sure to be loaded after them.
    ledger, new = (last.ledger if last and is_intact else Ledger()).with_new_events()
    is_alike = bool(last and last.row.setting == job.result["setting"])
    campus = load_campus(ledger.log, last.snapshot.catalogue if last and is_alike else None)
    ledger = ledger.noting(campus.students)
    keep(job, campus)
    keep(job, ledger, is_draft=False)
    job.result |= {
        "objects": int(np.count_nonzero(campus.catalogue.facts["order"])),
        "students": len(campus.students),
        "events": len(campus.students.log),
        "forgets": not (last and is_intact) or ledger.has_lost_someone_of(last.ledger),
    }
    may_catch_up = is_alike and not job.result["forgets"] and not job.arguments.get("full")
    if last and may_catch_up and catch_up(job, last, campus, ledger, new):
        return []
    job.result |= {"drift": 0, "learned_at": job.result["read_at"]}
    keep(job, Agenda(np.arange(len(campus.students))))
    return [Job(name=clustering.JOB)]


def _is_learning(job: Job) -> bool:
    return Snapshot.__name__ not in job.result


def study(job: Job) -> list[Job]:
    """The longest first."""
    return [Job(name=agent.JOB) for agent in (weighing, usage, assistant) if _is_learning(job)]


def divide(job: Job) -> list[Job]:
    if not _is_learning(job):
        return []
    partitions = len(fetch(job, Roll).members)
    return [Job(name=exploring.JOB), *shards(partition.JOB, partitions, partition.PER_JOB)]


def assemble(job: Job) -> list[Job]:
    if _is_learning(job):
        community = gather_community(fetch(job, Roll), fetch_all(job, Findings))
        catalogue = fetch(job, Campus).catalogue
        snapshot = Snapshot.of(catalogue, fetch(job, Content), fetch(job, Usage), community)
        keep(job, replace(snapshot, graph=fetch(job, Graph)), is_draft=False)
        job.result["weights"] = job.children.get(name=weighing.JOB).result
    return shards(deliberation.JOB, len(fetch(job, Agenda).rows), deliberation.PER_JOB)


def release(job: Job) -> None:
    shortlists = Shortlists.merged(fetch_all(job, Shortlists))
    noted = ("last_event_id", "revision", "read_at", "learned_at", "weights", "setting", "drift")
    snapshot = PublishedSnapshot(
        id=job.pk,
        tables=job.result[Snapshot.__name__],
        ledger=job.result[Ledger.__name__],
        shortlists=write_arrays(job.pk, shortlists, is_draft=False),
        **{name: job.result[name] for name in noted},
    )
    publish(snapshot, forgets=job.result["forgets"])


def tidy(job: Job) -> None:
    """A step of its own, so that `release` can be repeated."""
    delete_drafts(job.pk)
