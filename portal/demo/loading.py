"""Fills an empty home with the demo."""

import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Role, User
from portal.accounts.people import create_person
from portal.catalogue.formats.fields import subject_paths
from portal.catalogue.formats.table import read_objects
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import save_records
from portal.catalogue.subjects import SubjectTree
from portal.core.errors import UserError
from portal.core.report import Report
from portal.courses.decisions import Scope, decide
from portal.courses.editing import add_lesson, add_materials, create_course
from portal.courses.models import Course, Decision, Enrolment
from portal.demo.people import DEMO_ACCOUNTS, password_of
from portal.demo.simulation import Simulation
from portal.home import has_imports

CONTENT = Path(__file__).parent / "content"
REPOSITORY = "Demo"
STUDENTS_PER_COURSE = 30
APPROVED_AT_FIRST = 2


@transaction.atomic
def ensure_demo() -> None:
    """Loads the demo if it is not there, whole or not at all.

    Raises UserError if the home is in real use.
    """
    is_loaded = User.objects.filter(is_simulated=True).exists()
    if _holds_real_data(is_loaded):
        raise UserError(
            f"{settings.ERGO_HOME} holds real data, so the demo will not run there. "
            "Run `ergo serve` on it, or set ERGO_HOME to an empty folder for the demo."
        )
    if not is_loaded:
        _load_catalogue()
        accounts = _create_accounts()
        _load_classes(accounts, _load_courses(accounts["teacher"]))


def _holds_real_data(is_loaded: bool) -> bool:
    """Tells whether the home holds anything but the demo.

    Whatever visitors do in the demo is part of it. What a command has imported is not.
    """
    if not is_loaded:
        return User.objects.exists() or LearningObject.objects.exists()
    # An imported table of activity also shows in its students, who came by no other way.
    passwordless = User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    imported = passwordless.filter(is_simulated=False, external=None, statements=None)
    return has_imports() or imported.exclude(events=None).exists()


def _toml(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / name).read_text("utf-8"))


def _load_catalogue() -> None:
    report = Report()
    records = [record for _, record in read_objects(CONTENT / "objects.csv", None, report)]
    for record in records:
        if not record["url"]:
            record["text"] = (CONTENT / f"lessons/{record['identifier']}.md").read_text("utf-8")
    save_records(REPOSITORY, records, report)
    labels = _toml("subjects.toml")
    for subject in SubjectTree.load().by_id.values():
        subject.labels = {language: names[subject.name] for language, names in labels.items()}
        subject.save()


def _load_courses(teacher: User) -> dict[str, list[Course]]:
    """Creates the demo's courses, and returns them by language."""
    tree = SubjectTree.load()
    objects = {obj.identifier: obj for obj in LearningObject.objects.all()}
    courses: dict[str, list[Course]] = {}
    for written in _toml("courses.toml")["course"]:
        course = create_course(
            teacher,
            title=written["title"],
            description=written["description"],
            state=Course.State.PUBLISHED,
        )
        course.subjects.set(map(tree.ensure, subject_paths("|".join(written["subjects"]))))
        for part in written["lesson"]:
            lesson = add_lesson(course, part["title"], part["text"])
            add_materials(lesson, [objects[identifier] for identifier in part["objects"]])
            if "quiz" in part:
                lesson.quizzes.create(**part["quiz"])
        courses.setdefault(written["language"], []).append(course)
    return courses


def _create_accounts() -> dict[str, User]:
    accounts = {}
    for username, role, _note in DEMO_ACCOUNTS:
        accounts[username] = create_person(username, role)
        accounts[username].set_password(password_of(username))
        accounts[username].save()
    return accounts


def _load_classes(accounts: dict[str, User], courses: dict[str, list[Course]]) -> None:
    simulation = Simulation(seed=1)
    simulation.simulate_student(accounts["student"], "en", courses["en"][:2], visits=5)
    simulation.simulate_student(accounts["estudiante"], "es", courses["es"], visits=5)
    for language, taught in courses.items():
        for course in taught:
            for _ in range(STUDENTS_PER_COURSE):
                number = User.objects.count() - len(DEMO_ACCOUNTS) + 1
                student = create_person(f"simulated-{number:03}", Role.STUDENT)
                simulation.simulate_student(
                    student, language, [course], simulation.random.randint(3, 14)
                )
            on_topic = LearningObject.objects.filter(
                language=language,
                subjects__in=simulation.tree.below(course.subjects.values_list("pk", flat=True)),
            )
            spare = on_topic.exclude(uses__lesson__course=course).distinct().order_by("pk")
            approved = spare.select_related("repository")[:APPROVED_AT_FIRST]
            decide(accounts["teacher"], Scope(course), "approve", approved)
    # The simulated past lies between the start of term and now.
    term_began = timezone.now() - timedelta(weeks=5)
    Enrolment.objects.update(joined_at=term_began)
    Decision.objects.update(decided_at=term_began)
    User.objects.update(is_simulated=True)
