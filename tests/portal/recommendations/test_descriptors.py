import numpy as np
import pytest

from portal.catalogue.models import Subject
from portal.catalogue.taxonomy import save_subject
from portal.courses.editing import add_materials
from portal.recommendations.recommendations import related_to
from portal.recommendations.snapshots import current_engine
from recommender.evidence.descriptors import matching_score
from tests.builders import (
    add_course,
    add_object,
    add_student,
    api_client,
    argued,
    browser_of,
    listed,
    opens,
    rebuild,
    subject,
)

pytestmark = pytest.mark.one_database

TECHNOLOGY = "device > technology"


def test_the_worked_example_of_keplair(student):
    mine = add_object("mine", f"players|players > people|{TECHNOLOGY} > electronic|device > active")
    other = add_object("other", f"players > people|theory|theory > physics|{TECHNOLOGY} > electric")
    opens(student, mine)
    catalogue = current_engine().snapshot.catalogue
    row = catalogue.object_ids.row
    common, distance = catalogue.taxonomy.meet(
        catalogue.subjects[row(mine.pk)][:, None], catalogue.subjects[row(other.pk)]
    )
    assert (sorted(distance[common > 0]), np.count_nonzero(common == 0)) == ([0, 2, 3], 6)
    assert matching_score(5, 3, 3) == pytest.approx(0.1602, abs=5e-5)
    assert matching_score(0, 3, 9) == pytest.approx(0.1835, abs=5e-5)
    assert matching_score(0, 0, 9) == 0
    assert argued(student, other)["descriptors"].strength == pytest.approx(0.0294, abs=5e-5)


def test_the_path_is_the_reason_and_a_forbidden_link_is_no_path(student):
    italian = add_object("Verbs", "Languages > Italian")
    add_object("Clay", "Art")
    opens(student, add_object("Idioms", "Languages > English"), progress=1)
    assert argued(student, italian)["path"].text == (
        "It is about Italian, which comes under Languages along with English, "
        "the subject of “Idioms”, which you finished."
    )
    assert "Verbs" in listed(student)
    languages = Subject.objects.get(pk=subject("Languages"))
    languages.keeps_apart = True
    save_subject(languages)
    assert argued(student, italian).keys().isdisjoint({"path", "descriptors"})


def test_an_object_that_nobody_has_opened_is_found_by_its_hashtag(student):
    opens(student, add_object("Ratios", "Maths > Golden ratio"))
    add_object("Clay", "Art", repository="Other")
    rebuild()
    add_object("Shells", repository="Other", description="Spirals and the #GoldenRatio, in C#.")
    assert listed(student) == ["Shells"]


def test_related_objects_are_the_same_whoever_reads_them(student, teacher):
    sets = add_object("Sets", "Maths > Sets", authors=["A museum"])
    add_object("Unions", "Maths > Sets"), add_object("Graphs", "Maths > Graphs")
    add_object("Kilns", "Art", authors=["a Museum"])
    other = add_student()
    opens(other, add_object("Clay", "Craft"))
    course = add_course(teacher, [student], review="afterwards")
    lesson = course.lessons.create(position=1, title="One")
    add_materials(lesson, [sets])
    rebuild()
    reasons = {
        recommendation.object.title: recommendation.reason
        for recommendation in related_to(other, [sets.pk], 5)
    }
    assert set(reasons) == {"Unions", "Graphs", "Kilns"}
    assert reasons["Kilns"] == "It shares an author with “Sets”."
    results = api_client(student).get(f"/api/v1/recommendations/?like={sets.pk}").json()["results"]
    assert [(r["object"]["title"], r["reason"]) for r in results] == list(reasons.items())
    for url in (sets.get_absolute_url(), f"/courses/{course.pk}/lessons/{lesson.pk}/"):
        assert reasons["Kilns"] in browser_of(student).get(url).text
