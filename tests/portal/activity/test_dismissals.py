import pytest

from portal.recommendations.recommendations import recommend
from tests.builders import add_object, argued, browser_of, crowd_opens, listed, rebuild, set_profile

pytestmark = pytest.mark.one_database


@pytest.fixture
def objects(student):
    described = {
        "counting": ("Maths > Numbers", "very easy", []),
        "sums": ("Maths > Algebra", "easy", []),
        "equations": ("Maths > Algebra", "medium", ["counting"]),
        "clay": ("Art", "", []),
        "matrices": ("Maths > Algebra", "difficult", []),
        "optics": ("Physics", "", ["equations"]),
    }
    objects = {
        name: add_object(name, subjects, difficulty=level, requires=requires)
        for name, (subjects, level, requires) in described.items()
    }
    crowd_opens(3, objects["clay"])
    set_profile(student, ["Maths", "Art", "Physics"])
    rebuild()
    return objects


def mark(student, obj, action, **more):
    return browser_of(student).post(
        f"/objects/{obj.pk}/mark/", {"mark": action, **more}, follow=True
    )


def reasons(student):
    return [recommendation.reason for recommendation in recommend(student)[:2]]


def test_not_interested_argues_against_similar_objects_and_can_be_undone(student, objects):
    before = listed(student)
    page = mark(student, objects["equations"], "uninteresting", next="/")
    assert 'value="undo"' in page.text
    assert "equations" not in listed(student)
    assert set(listed(student)[-2:]) == {"sums", "matrices"}
    expected = "It is similar to “equations”, which did not interest you."
    assert argued(student, objects["sums"])["dull"].text == expected
    mark(student, objects["equations"], "undo")
    assert listed(student) == before


def test_too_hard_argues_for_easier_ones_and_against_harder(student, objects):
    mark(student, objects["equations"], "too_hard")
    assert listed(student)[:2] == ["counting", "sums"]
    assert listed(student)[-1] == "matrices"
    assert reasons(student)[0] == "It prepares you for “equations”, which you found too hard."


def test_i_know_this_argues_for_what_comes_next_and_meets_the_prerequisite(student, objects):
    assert "unready" in argued(student, objects["optics"])
    mark(student, objects["equations"], "known")
    assert reasons(student) == [
        "It builds on “equations”, which you already know.",
        "It is a step on from “equations”, which you already know.",
    ]
    assert listed(student)[:2] == ["optics", "matrices"]
    assert "unready" not in argued(student, objects["optics"])


def test_dismissing_many_still_leaves_ten(student):
    objects = [add_object(f"o{number:02}", "Maths") for number in range(50)]
    set_profile(student, ["Maths"])
    for obj in objects[:40]:
        student.dismissals.create(object=obj, reason="known")
    assert sorted(listed(student)) == [obj.identifier for obj in objects[40:]]


def test_a_dismissed_object_that_is_then_hidden_is_never_named(student, objects):
    mark(student, objects["equations"], "too_hard")
    add_object("equations", visibility="teachers")
    for url in ("/", "/profile/dismissed/"):
        assert "equations" not in browser_of(student).get(url).text


def test_a_bookmark_is_kept_and_the_way_back_stays_on_this_site(student, objects):
    page = mark(student, objects["clay"], "save", next="//elsewhere.test/")
    assert page.redirect_chain == [(objects["clay"].get_absolute_url(), 302)]
    assert list(browser_of(student).get("/saved/").context["page"]) == [objects["clay"]]
    mark(student, objects["clay"], "unsave")
    assert not student.bookmarks.exists()


def test_a_reported_link_leaves_one_list_until_an_editor_confirms_it(student, objects, admin):
    other = type(student).objects.exclude(pk=student.pk).get(role="admin")
    mark(student, objects["clay"], "dead")
    assert "clay" not in listed(student)
    assert "clay" in listed(other)
    assert list(admin.get("/manage/health/?fault=reported").context["page"]) == [objects["clay"]]
    admin.post(f"/manage/resources/{objects['clay'].pk}/reports/", {"dead": 1})
    assert "clay" not in listed(other)
