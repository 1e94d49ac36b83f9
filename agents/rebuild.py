"""The rebuild's own steps. Each starts the agents whose inputs are ready."""

from dataclasses import replace

import numpy as np
from django.utils import timezone

from agents import assistant, clustering, deliberation, reading, usage, weighing
from agents.catching_up import setting_digest
from agents.deliberation import Agenda
from agents.drafts import fetch, fetch_all, folders, keep, shards
from agents.ledger import Ledger
from agents.reading import Intake
from agents.weighing import Material, Rehearsal
from portal.activity.events import last_event_id
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from portal.core.write_log import empty_write_log
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.rules import current_text
from portal.recommendations.snapshots import publish
from portal.recommendations.storage import delete_drafts, write_arrays
from recommender.catalogue import Catalogue
from recommender.learning.campus import Campus
from recommender.learning.peers import Findings, Roll, gather_community
from recommender.learning.weights import STUDENTS_EXAMINED
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.tables.content import Content
from recommender.tables.graph import Graph
from recommender.tables.neighbours import Neighbours
from recommender.tables.usage import Usage

LONG_LOG = 200 * STUDENTS_EXAMINED
"""From here, the steps that weighing hides are too few to be worth learning every table twice."""


def gather(job: Job) -> list[Job]:
    job.result = {
        "last_event_id": last_event_id(),
        "revision": current_revision(),
        "read_at": timezone.now().isoformat(),
        "rules": current_text(),
        "setting": setting_digest(),
    }
    return [Job(name=reading.JOB), Job(name=clustering.JOB)]


def study(job: Job) -> list[Job]:
    """No agent need learn if reading has brought the last snapshot up to date."""
    intake, catalogue = fetch(job, Intake), fetch(job, Catalogue)
    campus = Campus(catalogue, intake.students.within(catalogue), intake.suggestions)
    keep(job, campus)
    job.result |= job.children.get(name=reading.JOB).result["findings"] | {
        "objects": int(np.count_nonzero(catalogue.facts["order"])),
        "students": len(campus.students),
        "events": (events := len(campus.students.log)),
    }
    if fetch_all(job, Snapshot):
        return []
    keep(job, Agenda(np.arange(len(campus.students))))
    holds_back = events >= LONG_LOG
    studied = campus.hiding_last_steps(STUDENTS_EXAMINED)[0] if holds_back else campus
    keep(job, Material(studied))
    drift = 1 - len(studied.students.log) / events if holds_back else 0
    job.result |= {"drift": drift, "learned_at": job.result["read_at"], "holds_back": holds_back}
    longest_first = (usage, assistant) if holds_back else (weighing, usage, assistant)
    return [Job(name=agent.JOB) for agent in longest_first]


def assemble(job: Job) -> list[Job]:
    if not fetch_all(job, Material):
        return []
    community = gather_community(fetch(job, Roll), fetch_all(job, Findings), fetch(job, Neighbours))
    snapshot = Snapshot.of(fetch(job, Catalogue), fetch(job, Content), fetch(job, Usage), community)
    snapshot = replace(snapshot, graph=fetch(job, Graph))
    if not job.result["holds_back"]:
        keep(job, snapshot, is_draft=False)
        return []
    keep(job, Rehearsal(snapshot))
    return [Job(name=weighing.JOB), Job(name=usage.RECOUNT)]


def deliberate(job: Job) -> list[Job]:
    if weighed := job.children.filter(name=weighing.JOB).first():
        job.result["weights"] = weighed.result
    return shards(deliberation.JOB, len(fetch(job, Agenda).rows), deliberation.PER_JOB)


def release(job: Job) -> None:
    shortlists = Shortlists.merged(fetch_all(job, Shortlists))
    noted = ("last_event_id", "revision", "read_at", "learned_at", "weights", "setting", "drift")
    (tables,), (ledger,) = folders(job, Snapshot), folders(job, Ledger)
    snapshot = PublishedSnapshot(
        id=job.pk,
        tables=tables,
        ledger=ledger,
        shortlists=write_arrays(job.pk, shortlists, is_draft=False),
        **{name: job.result[name] for name in noted},
    )
    publish(snapshot, spared=job.result["spared"])


def tidy(job: Job) -> None:
    """A step of its own, so that `release` can be repeated."""
    delete_drafts(job.pk)
    if not job.result["spared"]:
        empty_write_log()
