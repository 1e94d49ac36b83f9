import csv
import shutil

import pytest
from django.conf import settings

from portal.catalogue.saving import save_repository
from portal.core.models import Job
from portal.recommendations.recommendations import explain, recommend
from tests.builders import (
    add_object,
    add_student,
    api_client,
    argued,
    browser_of,
    crowd_opens,
    ergo,
    listed,
    opens,
    rebuild,
    set_profile,
)


def test_without_a_snapshot_the_profile_is_enough_and_ties_go_by_identifier(student):
    for identifier in "cab":
        add_object(identifier, "Maths > Sets")
    add_object("clay", "Art")
    assert listed(student) == []
    set_profile(student, ["Maths"])
    assert listed(student) == ["a", "b", "c"]


def test_the_list_moves_as_soon_as_the_student_acts(student):
    sets, graphs, clay, kilns = map(add_object, ("sets", "graphs", "clay", "kilns"))
    crowd_opens(4, sets, graphs)
    crowd_opens(3, clay, kilns)
    rebuild()
    assert listed(student)[0] == "sets"
    opens(student, clay)
    assert listed(student) == ["kilns", "sets", "graphs"]


@pytest.mark.parametrize(("rating", "order"), [(5, ["sets 2", "clay"]), (1, ["clay", "sets 2"])])
def test_a_rating_argues_for_or_against_similar_objects(student, rating, order):
    first = add_object("sets 1", "Sets")
    crowd_opens(3, add_object("sets 2", "Sets"))
    crowd_opens(3, add_object("clay", "Art"))
    rebuild()
    opens(student, first, rating=6 - rating)
    opens(student, first, rating=rating)
    assert listed(student) == order


def test_objects_added_or_edited_since_the_rebuild_count_at_once(student):
    add_object("free", "Maths"), add_object("hidden", "Maths")
    set_profile(student, ["Maths"])
    rebuild()
    add_object("free", "Maths", cost="yes")
    add_object("hidden", "Maths", visibility="teachers")
    add_object("new", "Maths > Sets")
    assert listed(student) == ["new"]


def test_a_licence_defeats_the_cost_and_a_disabled_repository_hides_everything(student):
    repository = add_object("paid", "Maths", cost="yes").repository
    set_profile(student, ["Maths"])
    assert listed(student) == []
    repository.is_licensed = True
    save_repository(repository)
    (recommendation,) = recommend(student)
    assert [(a.rule, a.defeated) for a in recommendation.arguments[-2:]] == [
        ("G1", True),
        ("licence", False),
    ]
    repository.is_enabled = False
    save_repository(repository)
    assert listed(student) == []


@pytest.mark.parametrize(
    ("raters", "rating", "quality", "blocked"),
    [
        (4, 1, None, False),
        (5, 1, None, True),
        (9, 3, None, False),
        (1, 5, 0.69, True),
        (1, 5, 0.7, False),
    ],
)
def test_low_quality_needs_clear_evidence(student, raters, rating, quality, blocked):
    obj = add_object("object", quality=quality)
    crowd_opens(raters, obj, rating=rating)
    rebuild()
    assert explain(student, obj).justification.recommended != blocked


def test_a_reader_of_one_language_gets_a_full_list_from_a_catalogue_in_another(student):
    english = [add_object(f"en{n}", language="en") for n in range(40)]
    spanish = [add_object(f"es{n}", language="es-MX") for n in range(9)]
    unknown = add_object("unknown", language="elvish")
    crowd_opens(3, unknown, *english)
    crowd_opens(1, *spanish)
    rebuild()
    set_profile(student, reads=["es"])
    assert set(listed(student)) == {obj.identifier for obj in (*spanish, unknown)}


def test_a_student_who_opened_all_that_is_popular_still_gets_ten(student):
    objects = [add_object(f"o{n}") for n in range(80)]
    crowd_opens(2, *objects[:70])
    for obj in objects[70:]:
        crowd_opens(1, obj)
    opens(student, *objects[:70])
    rebuild()
    assert listed(student) == [obj.identifier for obj in objects[70:]]


def test_teachers_visits_and_one_learners_repeats_are_not_counted(student, teacher):
    first, second = add_object("first"), add_object("second")
    crowd_opens(2, first, second)
    opens(add_student(), *[first, second] * 1000)
    opens(teacher, first, second)
    rebuild()
    opens(student, first)
    assert argued(student, second)["next"].text.startswith("3 learners went on")


def test_a_lost_snapshot_leaves_the_profile_and_queues_a_rebuild(student):
    add_object("sets", "Maths")
    set_profile(student, ["Maths"])
    rebuild()
    shutil.rmtree(settings.ERGO_HOME / "files")
    assert listed(student) == ["sets"]
    assert Job.objects.filter(name="rebuild", state="queued").count() == 1


def test_the_command_the_page_and_the_api_show_one_list(student):
    objects = [add_object(f"=o{n}", f"Topic {n % 3}") for n in range(15)]
    for start in range(8):
        crowd_opens(1 + start % 3, *objects[start : start + 8])
    opens(student, objects[2], objects[4], progress=1)
    rebuild()
    rows = csv.DictReader(ergo("recommend", "--all").out.splitlines())
    from_command = [(r["object"], r["reason"]) for r in rows if r["student"] == "student"]
    results = api_client(student).get("/api/v1/recommendations/").json()["results"]
    page = browser_of(student).get("/")
    assert len(results) == 10
    # The command guards a spreadsheet against formulas.
    assert from_command == [("'" + r["object"]["identifier"], r["reason"]) for r in results]
    assert [a.object.pk for a in page.context["home"].for_you] == [
        r["object"]["id"] for r in results
    ]
    assert all(result["reason"] in page.text for result in results)


def test_a_profile_alone_finds_what_fits_among_much_that_does_not(student):
    for number in range(40):
        add_object(f"paper {number}", format="application/pdf", structure="atomic")
    add_object("video", format="video/mp4")
    set_profile(student, style="visual", formats=["video"])
    assert listed(student)[0] == "video"


def test_blocked_objects_do_not_crowd_out_the_rest(student):
    for number in range(35):
        add_object(f"bad {number}", "Maths", quality=0.3)
    add_object("good", "Maths")
    set_profile(student, ["Maths"])
    assert listed(student) == ["good"]


def test_an_opened_object_is_not_its_own_evidence(student):
    obj = add_object("sets", "Maths")
    opens(student, obj)
    rebuild()
    assert not any("“sets”" in argument.text for argument in argued(student, obj).values())
