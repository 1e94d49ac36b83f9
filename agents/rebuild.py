"""The rebuild's own steps. Each starts the agents whose inputs are ready."""

from dataclasses import asdict

import numpy as np
from django.utils import timezone

from agents import assistant, clustering, deliberation, reading, usage, weighing
from agents.catching_up import setting_digest
from agents.deliberation import StudentsToRank
from agents.inputs import RebuildInputs
from agents.reading import StudentRecords
from agents.state import HeldBackData, Mode, Rebuild, RebuildState, rebuild_step, share_out
from agents.weighing import HeldBackSnapshot
from portal.activity.events import last_event_id
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from portal.core.write_log import empty_write_log
from portal.recommendations.code_version import code_version
from portal.recommendations.id_mapping import training_data_in_rows
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.rules import current_text
from portal.recommendations.snapshots import publish
from portal.recommendations.storage import delete_drafts, write_arrays
from recommender.catalogue import Catalogue
from recommender.id_map import IdMap
from recommender.learning.weights import STUDENTS_HELD_BACK
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot

LONG_LOG = 200 * STUDENTS_HELD_BACK
"""From this many events, tables are learned once, and not again for the weighing agent."""


def start_reading(job: Job) -> list[Job]:
    """Notes what the rebuild starts from, and starts the agents that read the database."""
    now = timezone.now().isoformat()
    state = RebuildState(
        code=code_version(),
        last_event_id=last_event_id(),
        revision=current_revision(),
        read_at=now,
        learned_at=now,
        rules=current_text(),
        setting=setting_digest(),
        is_full=bool(job.arguments.get("full")),
    )
    job.result = asdict(state)
    return [Job(name=reading.JOB), Job(name=clustering.JOB)]


@rebuild_step
def start_learning(rebuild: Rebuild) -> list[Job]:
    """Starts the agents that learn, unless the reading agent has caught up."""
    state = rebuild.state = rebuild.state_left_by(reading.JOB)
    records, catalogue, student_ids = rebuild.read(StudentRecords), rebuild.read(Catalogue), IdMap()
    if state.mode == Mode.CATCH_UP:
        kept = rebuild.read(Snapshot)
        catalogue, student_ids = kept.catalogue, kept.student_ids
    data = training_data_in_rows(catalogue, records.students, records.suggestions, student_ids)
    rebuild.store(data)
    state.objects = int(np.count_nonzero(catalogue.facts["order"]))
    state.students, state.events = len(data.students), len(data.students.log)
    if state.mode == Mode.CATCH_UP:
        return []
    rebuild.store(StudentsToRank(data.students.ids))
    if state.events < LONG_LOG:
        return [Job(name=agent.JOB) for agent in (weighing, usage, assistant)]  # Longest first.
    studied = data.hiding_last_steps(STUDENTS_HELD_BACK)[0]
    rebuild.store(HeldBackData(studied))
    state.mode = Mode.LEARN_WITH_HELD_BACK_STEPS
    state.drift = 1 - len(studied.students.log) / state.events
    return [Job(name=usage.JOB), Job(name=assistant.JOB)]


@rebuild_step
def assemble(rebuild: Rebuild) -> list[Job]:
    """Puts the agents' tables together as a snapshot."""
    if rebuild.state.mode == Mode.LEARN_WITH_HELD_BACK_STEPS:
        rebuild.store(HeldBackSnapshot(rebuild.tables()[Snapshot]))
        return [Job(name=weighing.JOB), Job(name=usage.RECOUNT)]
    if rebuild.state.mode == Mode.LEARN:
        rebuild.store(rebuild.tables()[Snapshot], is_draft=False)
    return []


@rebuild_step
def start_shortlists(rebuild: Rebuild) -> list[Job]:
    """Starts the agents that make students' shortlists."""
    if rebuild.state.mode != Mode.CATCH_UP:
        rebuild.state.weights = rebuild.state_left_by(weighing.JOB).weights
    return share_out(deliberation.JOB, len(rebuild.read(StudentsToRank).ids), deliberation.PER_JOB)


@rebuild_step
def publish_snapshot(rebuild: Rebuild) -> None:
    """Publishes the snapshot."""
    state, shortlists = rebuild.state, Shortlists.merged(rebuild.read_all(Shortlists))
    (tables,), (inputs,) = rebuild.folders(Snapshot), rebuild.folders(RebuildInputs)
    snapshot = PublishedSnapshot(
        id=rebuild.job.pk,
        tables=tables,
        ledger=inputs,
        shortlists=write_arrays(rebuild.job.pk, shortlists, is_draft=False),
        setting=state.setting,
        last_event_id=state.last_event_id,
        revision=state.revision,
        read_at=state.read_at,
        learned_at=state.learned_at,
        drift=state.drift,
        weights=asdict(state.weights),
    )
    publish(snapshot, spared=state.spared)


@rebuild_step
def clean_up(rebuild: Rebuild) -> None:
    """Deletes the drafts. It is a step of its own so that `publish_snapshot` can be repeated."""
    delete_drafts(rebuild.job.pk)
    if not rebuild.state.spared:
        empty_write_log()
