"""The rebuild: learn the tables, have every student's shortlist argued, and publish both."""

from portal.accounts.models import User
from portal.accounts.people import active_students
from portal.activity.events import last_event_id
from portal.activity.models import Event
from portal.advice.facts import load_log, load_texts, student_facts, with_objects
from portal.advice.models import PublishedSnapshot
from portal.advice.snapshots import publish
from portal.advice.storage import read_arrays, write_arrays
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from recommender.catalogue import Audience, Catalogue
from recommender.shortlists import Shortlists
from recommender.students import Students
from recommender.training import train

DELIBERATE = "deliberate"
STUDENTS_PER_JOB = 4096


def learn_tables(job: Job) -> list[Job]:
    # Events first: whoever and whatever they mention is then sure to be loaded after them.
    seen = {"last_event_id": last_event_id(), "revision": current_revision()}
    log = load_log(Event.objects.all())
    people = User.objects.all()
    facts = student_facts(people.select_related("profile"), people)
    # Teachers look at objects in order to judge them, which says nothing about learning from them.
    learners = [person for person in facts if person.audience == Audience.EVERYONE]
    log = log.of([person.id for person in learners])
    catalogue = with_objects(Catalogue(), LearningObject.objects.all())
    snapshot = train(catalogue, load_texts(), Students.of(learners, log), log)

    ids = list(active_students().values_list("pk", flat=True))
    tables = write_arrays(job.pk, snapshot)
    job.result = {
        **seen,
        "tables": tables,
        "objects": int((catalogue.facts["order"] > 0).sum()),
        "students": len(ids),
        "events": len(log),
    }
    shards = (ids[at : at + STUDENTS_PER_JOB] for at in range(0, len(ids), STUDENTS_PER_JOB))
    return [
        Job(name=DELIBERATE, arguments={"tables": tables, "first": shard[0], "last": shard[-1]})
        for shard in shards
    ]


def publish_snapshot(job: Job) -> None:
    folders = job.children.order_by("pk").values_list("result__shortlists", flat=True)
    shortlists = Shortlists.merged([read_arrays(Shortlists, folder) for folder in folders])
    publish(
        PublishedSnapshot(
            id=job.pk,
            tables=job.result["tables"],
            shortlists=write_arrays(job.pk, shortlists),
            last_event_id=job.result["last_event_id"],
            revision=job.result["revision"],
        )
    )
