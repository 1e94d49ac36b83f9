"""The reading agent: students and their events. If little is new, it also catches up."""

from dataclasses import dataclass

from agents.catching_up import catch_up, is_alike, last_published
from agents.drafts import keep
from agents.ledger import Ledger
from agents.loading import load_learners
from portal.core.models import Job
from portal.recommendations.shown import load_suggestions
from recommender.students import Students
from recommender.tables.community import Suggestions

JOB = "reading"


@dataclass(frozen=True)
class Intake:
    students: Students
    suggestions: Suggestions


def run(job: Job) -> None:
    last = last_published()
    if last and not last.ledger.is_intact():
        last = None
    # Events first: whoever they mention is then sure to be loaded after them.
    ledger, new = (last.ledger if last else Ledger()).with_new_events()
    students = load_learners(ledger.log)
    ledger = ledger.noting(students)
    keep(job, Intake(students, load_suggestions()))
    keep(job, ledger, is_draft=False)
    if last and ledger.has_lost_someone_of(last.ledger):
        last = None
    # The last snapshot may stay beside the new one only if it holds nothing to be forgotten.
    job.result["findings"] = {"spared": last and last.row.pk}
    if last and is_alike(last, job):
        job.result["findings"] |= catch_up(job, last, students, ledger, new)
