"""The migrations that rearrange stored data, run over data in its earlier shape."""

import pytest
from django.core.management import call_command

from agents.catching_up import last_published
from portal.accounts.people import create_person
from portal.catalogue.access import editable_objects
from portal.catalogue.editing import edit_object
from portal.catalogue.models import LearningObject, Repository
from portal.core.models import Job
from portal.courses.editing import set_state
from portal.curation.adding import add_object
from portal.progress.class_progress import ClassProgress
from tests.builders import (
    add_course,
    add_student,
    api_client,
    ergo,
    opens,
    rebuild,
    rule,
    subject,
    teach,
)

pytestmark = pytest.mark.django_db(transaction=True)


def migrate_again():
    call_command("migrate", "curation", "0002", verbosity=0)
    call_command("migrate", verbosity=0)


def test_an_earlier_bulk_tag_outlasts_imports_and_the_file_is_followed_again(table):
    ergo("import_objects", table("id,title,subjects\na,Sets,Maths|Logic\n"))
    obj = LearningObject.objects.get()
    LearningObject.objects.update(overridden={"subjects": [subject("Maths"), subject("Logic")]})
    obj.subjects.set([subject("Maths"), subject("Exam")])
    migrate_again()
    ergo("import_objects", table("id,title,subjects\na,Sets,Algebra|Logic\n"))
    assert [one.name for one in obj.subjects.all()] == ["Algebra", "Exam"]


def test_the_job_of_an_earlier_failed_run_says_so():
    job = Job.objects.create(name="harvest", state="done")
    Repository.objects.create(name="A").runs.create(job=job, state="failed", error="No answer.")
    migrate_again()
    assert list(Job.objects.values_list("state", "error")) == [("failed", "No answer.")]


def test_a_course_that_was_already_copied_gets_its_own_file_and_keeps_its_progress(teacher):
    obj = add_object(teacher, {"title": "Tides", "text": "Twice a day."})
    edit_object(obj, {"visibility": "lessons"})
    leaver, repeater, newcomer, idler = (add_student() for _ in range(4))
    original = add_course(teacher, [leaver, repeater])
    copy = add_course(teacher, [repeater, newcomer, idler])
    other = add_course(stranger := create_person("stranger", "teacher"), [])
    for course, title in ((original, "Week 1"), (copy, "Week 1"), (other, "The sea")):
        teach(course, obj, title=title)
    for student in (leaver, repeater, newcomer):
        opens(student, obj, progress=1)
    rule(copy, "pin", obj)
    copy.lessons.update(text=obj.get_absolute_url())
    set_state(teacher, original, "archived")
    copy.teachers.add(colleague := create_person("colleague", "teacher"))
    before = [ClassProgress(course).table() for course in (original, copy)]
    rebuild()

    migrate_again()
    assert not last_published().inputs.is_intact()
    assert [ClassProgress(course).table() for course in (original, copy)] == before
    duplicate = editable_objects(colleague).get()
    assert duplicate != obj == other.lessons.get().materials.get().object
    assert not editable_objects(stranger).exists()
    assert copy.lessons.get().text == duplicate.get_absolute_url()
    assert copy.decisions.get().object == duplicate
    assert newcomer.events.get().object == duplicate
    found = api_client(newcomer).get("/api/v1/objects/?q=twice").json()["results"]
    assert [one["id"] for one in found] == [duplicate.pk]
    edit_object(duplicate, {"is_withdrawn": True})
    assert ClassProgress(original).table() == before[0]
