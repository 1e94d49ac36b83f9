"""On the MARS log of Hafsa, Wattebled, Jacques and Jourdan (2023), where it is at hand."""

import csv
from random import Random

import pytest
from django.db.models import Count

from portal.accounts.models import User
from portal.accounts.people import active_students
from portal.catalogue.models import LearningObject, Subject
from portal.core.grouping import grouped
from portal.courses.decisions import Scope
from portal.recommendations.recommendations import recommend
from portal.teaching.queue import queue_for
from tests.builders import add_course, api_client, browser_of, ergo, rebuild, rule
from tests.truth import Truth

pytestmark = [pytest.mark.one_database, pytest.mark.long]


@pytest.mark.django_db
def test_every_student_gets_ten_unopened_objects_with_true_reasons(shared):
    assert ergo("import_objects", shared / "logs/mars-en/objects.csv").status == 0
    assert ergo("import_activity", shared / "logs/mars-en/activity.csv").status == 0
    rebuild()
    rows = csv.DictReader(ergo("recommend", "--all").out.splitlines())
    lists = grouped((row["student"], row) for row in rows)
    assert len(lists) == 3007

    truth = Truth()
    objects = {obj.identifier: obj for obj in LearningObject.objects.all()}
    for number, student in enumerate(User.objects.select_related("profile")):
        own = lists[student.username]
        shown = [objects[row["object"]] for row in own]
        assert len({obj.pk for obj in shown} - set(truth.paths[student.pk])) == len(own) == 10
        for obj, row in zip(shown, own, strict=True):
            truth.check(student, obj, row["reason"])
        if number % 100 == 0:
            expected = [(row["object"], row["reason"]) for row in own]
            results = api_client(student).get("/api/v1/recommendations/").json()["results"]
            assert [(r["object"]["identifier"], r["reason"]) for r in results] == expected
            page = browser_of(student).get("/").context["home"].for_you
            assert [
                (recommendation.object.identifier, recommendation.reason) for recommendation in page
            ] == expected


def test_twenty_judgements_serve_nine_students_in_ten(shared, teacher):
    """A class of 120 real learners, on the widest subject. The teacher rejects every third."""
    ergo("import_objects", shared / "logs/mars-en/objects.csv")
    ergo("import_activity", shared / "logs/mars-en/activity.csv")
    students = Random(0).sample(list(active_students()), 120)
    widest = Subject.objects.alias(size=Count("learning_objects")).latest("size", "pk")
    course = add_course(teacher, students)
    course.subjects.add(widest)
    rebuild()
    for turn in range(20):
        first = queue_for(teacher, Scope(course)).suggestions[0].object
        rule(course, "approve" if turn % 3 else "reject", first)

    def fresh(student):
        opened = set(student.events.values_list("object", flat=True))
        return {
            recommendation.object.pk for recommendation in recommend(student, 20, course)
        } - opened

    served = sum(len(fresh(student)) >= 5 for student in students)
    assert served >= 108
    assert queue_for(teacher, Scope(course)).well_served == served
