"""Subjects that editors add or remove, beside those of an object's source."""

import pytest

from portal.catalogue.editing import edit_object
from portal.catalogue.models import LearningObject
from portal.curation.models import SubjectSuggestion, TagChange
from tests.builders import ergo, subject


@pytest.fixture
def load(table, db):
    def run(subjects, title="Sets"):
        return ergo("import_objects", table(f"id,title,subjects\na,{title},{subjects}\n")).out

    run("Maths|Logic")
    return run


def tag(admin, name, action):
    admin.post("/manage/resources/", {"subject": name, "every": "on", action: 1})


def undo(admin):
    admin.post(f"/manage/resources/undo/{TagChange.objects.first().pk}/")


def names():
    return "|".join(one.name for one in LearningObject.objects.get().subjects.all())


def test_tags_outlast_imports_while_the_files_other_subjects_are_followed(admin, load):
    tag(admin, "Exam", "add")
    tag(admin, "Logic", "remove")
    assert "1 changed" in load("Algebra|Logic")
    assert names() == "Algebra|Exam"
    assert "1 unchanged" in load("Algebra|Exam")
    assert "1 unchanged" in load("Algebra|Logic")
    assert names() == "Algebra|Exam"


def test_an_accepted_suggestion_is_such_a_tag(admin, load):
    guess = SubjectSuggestion.objects.create(
        object=LearningObject.objects.get(), subject_id=subject("Exam"), rank=0
    )
    admin.post(f"/manage/suggestions/{guess.pk}/", {"answer": "accept"})
    load("Algebra")
    assert names() == "Algebra|Exam"


def test_after_an_undo_the_object_has_what_its_file_last_said(admin, load):
    tag(admin, "Exam", "add")
    tag(admin, "Logic", "remove")
    load("Algebra|Exam")
    undo(admin)
    undo(admin)
    assert names() == "Algebra|Exam"
    load("Logic")
    assert names() == "Logic"


def test_tags_follow_a_merge(admin, load):
    tag(admin, "Exam", "add")
    tag(admin, "Logic", "remove")
    for gone, kept in (("Exam", "Tests"), ("Logic", "Reason")):
        subject(kept)
        admin.post(f"/manage/subjects/{subject(gone)}/", {"merge": 1, "into": kept})
    load("Algebra|Logic")
    assert names() == "Algebra|Tests"


def test_a_change_that_an_editors_value_hides_is_not_reported_as_made(load):
    edit_object(LearningObject.objects.get(), {"title": "Mine"})
    assert "0 changed, 1 unchanged" in load("Maths|Logic", title="Theirs")
    assert LearningObject.objects.get().overridden == {"title": "Theirs"}
