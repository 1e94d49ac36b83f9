"""On the MARS log of Hafsa, Wattebled, Jacques and Jourdan (2023), where it is at hand."""

import csv

import pytest

from portal.accounts.models import User
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from tests.campus import api_client, browser_of, ergo, rebuild
from tests.truth import Truth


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
            page = browser_of(student).get("/").context["recommendations"]
            assert [(advice.object.identifier, advice.reason) for advice in page] == expected
