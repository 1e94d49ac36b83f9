"""A school whose ids have gaps costs the same, and gets the same lists, as one without."""

import tracemalloc
from itertools import count

import pytest
from django.conf import settings
from django.db import connection, transaction

from agents import catching_up
from portal.accounts.models import Role, User
from portal.accounts.people import create_person
from portal.catalogue.models import LearningObject, Subject
from portal.courses.access import visible_subjects
from portal.courses.decisions import Scope
from portal.manage import groupings
from portal.paths.connections import neighbours_of, worded_paths
from portal.paths.explorations import start_exploration
from portal.paths.models import Goal
from portal.paths.routes import routes_to
from portal.recommendations.home_page import home_of
from portal.recommendations.interest_timeline import interest_timeline
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.recommendations import recommend, recommend_each, related_to
from portal.recommendations.snapshots import current_engine
from portal.search.ranking import search
from portal.teaching.queue import queue_for
from recommender.batch import ANY_DEVICE
from recommender.paths.planning import GoalTarget
from tests import builders
from tests.builders import (
    add_course,
    add_object,
    opens,
    rebuild,
    rule,
    set_profile,
    shortlisted,
    subject,
    teach,
)
from tests.conftest import CACHES

pytestmark = pytest.mark.django_db
GAP = 50_000_000


def skip_ids(gap):
    with connection.cursor() as cursor:
        for model in (LearningObject, Subject, User):
            table = model._meta.db_table
            last = (model.objects.order_by("pk").values_list("pk", flat=True).last() or 0) + gap
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                sql = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)"
                cursor.execute(sql, [table, last + 1])


def fill_school(gap):
    objects, students = [], []
    for half in (0, 1):
        skip_ids(gap)
        for n in range(8 * half, 8 * half + 8):
            fields = {"requires": [f"o{n - 1}"] if n % 4 else [], "authors": [f"Author {n % 3}"]}
            objects.append(add_object(f"o{n}", f"Area {half} > Topic {n % 3}", **fields))
        students += [create_person(f"s{half}{n}", Role.STUDENT) for n in range(4)]
    for at, student in enumerate(students):
        opens(student, *objects[at : at + 5], progress=1)
    set_profile(students[0], ["Area 1"])
    course = add_course(create_person("t", Role.TEACHER), students[::2], ["Area 1"])
    teach(course, objects[9], objects[2])
    rule(course, "approve", objects[14])
    rule(course, "reject", objects[13])
    Goal.objects.create(course=course, object=objects[11])
    return objects, students, course


def everything_shown(objects, student, course):
    def worded(found):
        return [(one.object.title, one.score, [a.text for a in one.arguments]) for one in found]

    home, snapshot = home_of(student), current_engine().snapshot
    found = search(student, "topic", {"subject": subject("Area 1")}, slice(20))
    goal_targets = [GoalTarget([objects[15].pk]), GoalTarget(subject=subject("Area 1"))]
    titles = dict(LearningObject.objects.values_list("pk", "title"))
    shown = {
        "home": worded(home.recommendations),
        "course": worded(recommend(student, course=course)),
        "related": worded(related_to(student, [objects[9].pk], 4)),
        "search": [result.object.title for result in found.results],
        "facets": [(one.label, one.count) for facet in found.facets for one in facet.options],
        "subjects": [one.name for one in visible_subjects(student).by_id.values()],
        "timeline": [series.name for series in interest_timeline(student).series],
        "paths": [
            [(step.object.title, step.reason) for step in r.steps]
            for r in routes_to(student, goal_targets)
        ],
        "neighbours": [
            (s.object.title, s.connection) for s in neighbours_of(student, objects[9], ANY_DEVICE)
        ],
        "shortlist": [titles[pk] for pk in shortlisted(student)],
        "partitions": repr(groupings.partitions(snapshot, groupings.partition_sizes(snapshot))),
    }
    for name, scope in (("queue", Scope(course)), ("own queue", Scope(course, student=student))):
        queue = queue_for(course.teachers.get(), scope).suggestions
        shown[name] = [(one.object.title, one.reach, one.reasons) for one in queue]
    assert [name for name, part in shown.items() if not part] == []
    return shown


def measure(gap, monkeypatch):
    """Returns the snapshot's size, the most memory in use, and what a student is shown."""
    monkeypatch.setattr(builders, "_clock", count(1_700_000_000_000, 60_000))
    for cached in CACHES:
        cached.cache_clear()
    with transaction.atomic():
        objects, students, course = fill_school(gap)
        tracemalloc.start()
        rebuild()
        shown = [everything_shown(objects, students[4], course)]
        paths = start_exploration(students[4], ANY_DEVICE).paths.all()
        assert len(worded_paths(students[4], paths, ANY_DEVICE)) == len(paths) > 0

        skip_ids(gap)
        newcomer = create_person("newcomer", Role.STUDENT)
        course.students.add(newcomer)
        opens(newcomer, *objects[6:9], progress=1)
        rebuild()
        assert PublishedSnapshot.objects.first().drift > 0
        add_object("late", "Area 1 > Late topic", requires=["o8"])
        shown.append(everything_shown(objects, newcomer, course))
        assert "late" in shown[1]["search"]
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()

        row = PublishedSnapshot.objects.first()
        folders = (row.tables, row.shortlists, row.ledger)
        size = sum(
            (settings.ERGO_HOME / "files" / name / "arrays").stat().st_size for name in folders
        )
        transaction.set_rollback(True)
    return size, peak, shown


def test_gaps_in_ids_change_neither_cost_nor_lists(monkeypatch):
    monkeypatch.setattr(catching_up, "FEWEST_EVENTS", 1)
    monkeypatch.setattr(catching_up, "MOST_DRIFT", 0.5)
    (size, peak, shown), with_gaps = measure(0, monkeypatch), measure(GAP, monkeypatch)
    assert with_gaps[2] == shown
    assert with_gaps[0] == size
    assert with_gaps[1] < peak + GAP / 10


def test_a_teacher_who_becomes_a_student_is_caught_up_with_the_rest(teacher, monkeypatch):
    monkeypatch.setattr(catching_up, "FEWEST_EVENTS", 1)
    monkeypatch.setattr(catching_up, "MOST_DRIFT", 0.9)
    objects = [add_object(f"o{n}", "Topic") for n in range(8)]
    students = [builders.add_student() for _ in range(4)]
    for at, person in enumerate((teacher, *students)):
        opens(person, *objects[at : at + 3])
    rebuild()
    User.objects.filter(pk=teacher.pk).update(role=Role.STUDENT)
    teacher.refresh_from_db()
    opens(students[0], objects[7])
    rebuild()
    assert PublishedSnapshot.objects.first().drift > 0
    together = recommend_each([teacher, students[0]], 30)
    for person in (teacher, students[0]):
        alone = [one.object.pk for one in recommend(person, 30)]
        assert shortlisted(person) == [one.object.pk for one in together[person.pk]] == alone != []
