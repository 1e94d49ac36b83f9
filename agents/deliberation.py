"""Argues the shortlists of one range of students."""

from django.utils import timezone

from portal.accounts.people import active_students
from portal.advice.facts import load_students
from portal.advice.storage import read_arrays, write_arrays
from portal.core.models import Job
from recommender.ranking import shipped_program
from recommender.shortlists import Shortlists, shortlist
from recommender.snapshot import Snapshot


def deliberate(job: Job) -> None:
    assert job.parent_id is not None
    in_range = active_students().filter(pk__range=(job.arguments["first"], job.arguments["last"]))
    shortlists = Shortlists.merged([])
    if people := list(in_range.select_related("profile")):
        snapshot = read_arrays(Snapshot, job.arguments["tables"])
        today = timezone.localdate().toordinal()
        shortlists = shortlist(snapshot, shipped_program(), load_students(people), today)
    job.result = {"shortlists": write_arrays(job.parent_id, shortlists)}
