from graphlib import TopologicalSorter

import pytest

from portal.accounts.models import User
from portal.activity.models import Event
from portal.catalogue.importing import import_objects
from portal.catalogue.models import LearningObject, Prerequisite, Subject
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.courses.models import Lesson
from portal.demo.loading import CONTENT, ensure_demo
from tests.builders import add_object, add_student, ergo

pytestmark = pytest.mark.django_db


def test_the_demo_is_whole_labelled_and_loads_once():
    ensure_demo()
    events = Event.objects.count()
    assert not User.objects.filter(is_simulated=False).exists()
    ergo("create_user", "visitor")
    ensure_demo()
    assert Event.objects.count() == events > 500
    objects = LearningObject.objects
    assert objects.count() >= 120
    assert objects.exclude(text="").count() >= 20
    assert set(objects.values_list("language", flat=True)) == {"en", "es"}
    assert not Subject.objects.filter(labels={}).exists()
    assert not Lesson.objects.filter(materials=None).exists()
    TopologicalSorter(grouped(Prerequisite.objects.values_list("object", "required"))).prepare()


def test_its_catalogue_imports_without_a_warning():
    assert list(import_objects([CONTENT / "objects.csv"]).lines()) == []


@pytest.mark.parametrize("add_real_data", [add_student, lambda: add_object("real")])
def test_it_refuses_a_home_with_real_data(add_real_data):
    add_real_data()
    with pytest.raises(UserError, match="holds real data"):
        ensure_demo()
    assert not User.objects.filter(is_simulated=True).exists()
