"""Builds objects, courses and events for tests, through the same functions that the portal uses."""

import io
from itertools import count
from typing import NamedTuple

from django.core.management import call_command
from django.test import Client

from agents.plans import PLANS
from portal.accounts.models import Profile, Role
from portal.accounts.people import create_person
from portal.accounts.tokens import issue_token
from portal.activity.events import NewEvent, save_events
from portal.catalogue.formats.fields import subject_paths
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import save_records
from portal.catalogue.subjects import SubjectTree
from portal.core.jobs import REBUILD, claimable
from portal.core.models import Site
from portal.core.report import Report
from portal.core.runner import run_to_end
from portal.courses.decisions import Scope, decide
from portal.courses.editing import add_lesson, add_materials, create_course
from portal.profiles.saving import save_profile
from portal.recommendations.id_mapping import shortlists_in_ids
from portal.recommendations.recommendations import explain, recommend
from portal.recommendations.snapshots import current_engine
from tests.api_answers import CheckingClient

_clock = count(1_700_000_000_000, 60_000)
_names = count()


def add_object(identifier, subjects="", repository="Local", **fields):
    record = {"identifier": identifier, "title": identifier, "subjects": subject_paths(subjects)}
    save_records(repository, [record | fields], Report())
    return LearningObject.objects.get(identifier=identifier, repository__name=repository)


def subject(path):
    return SubjectTree.load().ensure(subject_paths(path)[0])


def add_student():
    return create_person(f"learner-{next(_names)}", Role.STUDENT)


def set_profile(person, interests=(), **fields):
    save_profile(Profile(user=person, **fields), [subject(path) for path in interests])
    person.refresh_from_db()


def add_course(teacher, students, subjects=(), **fields):
    course = create_course(teacher, **{"title": "A course", "state": "published", **fields})
    course.students.set(students)
    course.subjects.set([subject(path) for path in subjects])
    return course


def teach(course, *objects, title="A lesson"):
    lesson = add_lesson(course, title)
    add_materials(lesson, objects)
    return lesson


def add_quiz(lesson, subjects=(), title="A quiz"):
    """Its right answers are the first, and then the first two."""
    questions = [
        {"text": "One?", "answers": ["Yes", "No"], "right": [0]},
        {"text": "Several?", "answers": ["A", "B", "C"], "right": [0, 1]},
    ]
    quiz = lesson.quizzes.create(title=title, questions=questions)
    quiz.subjects.set([subject(path) for path in subjects])
    return quiz


def rule(course, verdict, *objects, note="", **whom):
    return decide(course.teachers.first(), Scope(course, **whom), verdict, objects, note)


def set_site(**settings):
    Site.objects.update_or_create(pk=1, defaults=settings)


def opens(person, *objects, progress=None, rating=None, device=None):
    save_events(
        [NewEvent(person.pk, o.pk, next(_clock), progress, rating, device) for o in objects]
    )


def crowd_opens(size, *objects, **how):
    for _ in range(size):
        opens(add_student(), *objects, **how)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def ergo(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except SystemExit as error:
        status = error.code
    return Outcome(status, out.getvalue(), err.getvalue())


def rebuild():
    """In one process, since no other could see into the test's transaction."""
    outcome = ergo("rebuild", "--processes", 1)
    assert outcome.status == 0
    return outcome.out


def work():
    """Runs every job that is due, as a worker would, but no rebuild."""
    while job := claimable().exclude(name=REBUILD).order_by("pk").first():
        run_to_end(job, PLANS)


def listed(person, **options):
    return [recommendation.object.identifier for recommendation in recommend(person, **options)]


def shortlisted(student):
    """The ids on the list that the last rebuild made for a student."""
    engine = current_engine()
    return shortlists_in_ids(engine.shortlists, engine.snapshot, [student.pk])[1].tolist()


def argued(person, obj):
    """The arguments about an object, by rule."""
    return {argument.rule: argument for argument in explain(person, obj).arguments}


def api_client(person):
    return CheckingClient(headers={"Authorization": f"Bearer {issue_token(person)[1]}"})


def browser_of(person):
    client = Client()
    client.force_login(person)
    return client
