import csv
import random

import pytest

from portal.activity.dismissals import dismiss
from portal.catalogue.containers import container_bits
from portal.catalogue.models import LearningObject, Subject
from portal.paths.goals import set_goal
from portal.paths.routes import routes_to
from portal.recommendations.recommendations import recommend
from recommender.batch import DeviceFacts
from recommender.paths.planning import GoalTarget
from tests.builders import (
    add_course,
    add_object,
    add_student,
    api_client,
    browser_of,
    crowd_opens,
    ergo,
    listed,
    opens,
    rebuild,
    rule,
    set_profile,
    set_site,
    subject,
    teach,
)


def path(person, obj):
    results = api_client(person).get(f"/api/v1/objects/{obj.pk}/path/").json()["results"]
    return [result["identifier"] for result in results]


def way(person, target, **options):
    return [step.object.identifier for step in routes_to(person, [target], **options)[0].steps]


@pytest.fixture
def chain(db):
    names = ("count", "add", "multiply", "powers")
    return {
        name: add_object(name, "Maths", requires=list(names[:at][-1:]), duration=600)
        for at, name in enumerate(names)
    }


def test_the_way_to_gaussian_process_regression(shared, student):
    """On Metacademy's concepts."""
    table = shared / "catalogues/metacademy.csv"
    ergo("import_objects", table)
    with table.open(encoding="utf-8") as file:
        needs = {row["id"]: row["requires"].split("|") for row in csv.DictReader(file)}
    steps = path(student, LearningObject.objects.get(identifier="gaussian_process_regression"))
    assert (len(steps), len(set(steps)), steps[-1]) == (59, 59, "gaussian_process_regression")
    for at, step in enumerate(steps):
        assert set(filter(None, needs[step])) <= set(steps[:at])


@pytest.mark.parametrize("seed", range(3))
def test_random_catalogues_and_histories(db, seed):
    chance = random.Random(seed)
    needs = {f"o{n}": [f"o{m}" for m in range(n) if chance.random() < 0.2] for n in range(16)}
    objects = {name: add_object(name, requires=needs[name]) for name in chance.sample([*needs], 16)}
    for _ in range(4):
        student, (done, known, begun) = add_student(), chance.sample([*needs][:-1], 3)
        opens(student, objects[done], progress=1), opens(student, objects[begun], progress=0.5)
        dismiss(student, objects[known], "known")
        steps = path(student, objects["o15"])
        assert set(steps) == {"o15", *(one for step in steps for one in needs[step])} - {
            done,
            known,
        }
        for at, step in enumerate(steps):
            assert set(needs[step]) <= {done, known, *steps[:at]}


def test_the_path_follows_progress_and_its_next_step_leads_the_home_page(student, chain):
    crowd_opens(5, add_object("popular"))
    rebuild()
    page = browser_of(student).post("/paths/goals/", {"object": chain["powers"].pk}, follow=True)
    assert "4 steps to go · 40 min" in page.text
    assert "It prepares you for “add”." in page.text
    opens(student, chain["count"], progress=1), opens(student, chain["add"], progress=0.3)
    first = recommend(student)[0]
    assert (first.object, first.reason) == (
        chain["add"],
        "It is the next step towards the goal “powers”.",
    )
    dismiss(student, chain["multiply"], "known")
    assert listed(student)[0] == "powers"
    opens(student, chain["powers"], progress=1)
    assert "You have reached it." in browser_of(student).get("/paths/goals/").text
    assert path(student, chain["powers"]) == ["powers"]


def test_a_subject_takes_the_best_argued_object_for_each_of_its_parts(student, chain):
    add_object("sets as text", "Logic > Sets", format="text/html")
    film = add_object("sets on film", "Logic > Sets", format="video/mp4")
    add_object("truth tables", "Logic > Proof")
    add_object("induction", "Logic > Proof", requires=["truth tables", "add"])
    set_profile(student, formats=["video"])
    found = browser_of(student).get("/paths/goals/?q=I+want+to+learn+some+logic").context
    assert found["subjects"][0] == (subject("Logic"), "Logic")
    found = browser_of(student).get("/paths/goals/?q=Quiero aprender induction").context
    assert list(map(str, found["matches"])) == ["induction"]
    target = GoalTarget(subject=subject("Logic"))
    assert way(student, target) == ["sets on film", "count", "add", "truth tables", "induction"]
    assert (
        way(student, target, device=DeviceFacts(unplayable=container_bits(["mp4"])))[0]
        == "sets as text"
    )
    opens(student, film, progress=1)
    assert way(student, target)[0] == "count"


def test_a_path_leaves_out_what_is_hidden_or_rejected_and_keeps_what_lies_behind(
    student, teacher, chain
):
    course = add_course(teacher, [student])
    rule(course, "reject", chain["add"])
    add_object("multiply", visibility="teachers")
    assert path(student, chain["powers"]) == ["count", "powers"]
    page = browser_of(student).get(f"/paths/goals/to/{chain['powers'].pk}/").text
    assert "Rejected by a teacher" in page
    assert "multiply" not in page

    set_goal(student, chain["powers"])
    rule(course, "block", chain["powers"])
    for url in ("/", "/paths/goals/"):
        assert "powers" not in browser_of(student).get(url).text


def test_a_near_twin_stands_in_for_what_the_device_cannot_play(student):
    words = {"title": "Adding fractions with unlike denominators", "requires": ["halves"]}
    add_object("halves", "Basics")
    add_object("film", "Fractions", format="video/webm", **words)
    add_object("text", "Fractions", format="text/html", **words)
    target = GoalTarget([add_object("ratios", "Ratios", requires=["film"]).pk])
    rebuild()
    assert way(student, target) == ["halves", "film", "ratios"]
    no_webm = DeviceFacts(unplayable=container_bits(["webm"]))
    assert way(student, target, device=no_webm) == ["halves", "text", "ratios"]


def test_a_courses_goal_reaches_its_students_within_what_is_approved(student, teacher, chain):
    course = add_course(teacher, [student])
    browser_of(teacher).post(f"/courses/{course.pk}/goals/", {"object": chain["powers"].pk})
    assert listed(student)[0] == "count"
    assert listed(add_student()) == []
    set_site(approved_only=True)
    teach(course, chain["multiply"], chain["powers"])
    assert "next step" in recommend(student)[0].reason
    assert path(student, chain["powers"]) == ["multiply", "powers"]


def test_a_teacher_never_reads_a_students_own_goal(student, teacher, chain):
    course = add_course(teacher, [student])
    set_goal(
        student,
        Subject.objects.get(pk=add_object("x", "Grief", requires=["count"]).subjects.get().pk),
    )
    assert "Grief" in recommend(student)[0].reason
    assert "Grief" not in browser_of(teacher).get(f"/courses/{course.pk}/people/{student.pk}/").text


def test_edits_to_prerequisites_outlast_imports_and_a_cycle_is_refused(student, teacher, chain):
    def edit(obj, **data):
        return browser_of(teacher).post(f"/objects/{obj.pk}/prerequisites/", data, follow=True)

    refused = edit(chain["add"], add=chain["powers"].pk).context["messages"]
    assert str(*refused).endswith("'add' → 'powers' → 'multiply' → 'add'.")
    assert "cycle" in edit(chain["add"], add=chain["add"].pk).text
    edit(chain["powers"], remove=chain["multiply"].pk, confirmed=1)
    edit(chain["powers"], add=add_object("roots", repository="Other").pk)
    edit(chain["powers"], add=chain["count"].pk)
    add_object("extra")
    add_object("powers", requires=["multiply", "extra"])
    assert path(student, chain["powers"]) == ["count", "roots", "extra", "powers"]
    exported = csv.DictReader(ergo("export_objects", "--format", "csv").out.splitlines())
    assert [row["requires"] for row in exported if row["title"] == "powers"] == ["count|extra"]


def test_an_imported_cycle_is_reported_and_breaks_nothing(student, table):
    outcome = ergo("import_objects", table("id,title,requires\na,A,c\nb,B,a\nc,C,b\nd,D,c|d\n"))
    assert outcome.status == 0
    assert "'A' → 'C' → 'B' → 'A'" in outcome.err
    rebuild()
    goal = LearningObject.objects.get(identifier="d")
    assert path(student, goal) == ["a", "b", "c", "d"]
    assert browser_of(student).get(set_goal(student, goal).get_absolute_url()).status_code == 200
    assert listed(student)[0] == "a"


@pytest.mark.parametrize("finished", [False, True])
def test_a_kept_path_calls_only_its_goal_the_goal(student, chain, finished):
    """Its earlier steps may build on its last, which then comes before them."""
    goal = student.goals.create(object=chain["add"], via=[chain["powers"].pk])
    if finished:
        opens(student, chain["add"], progress=1)
    steps = browser_of(student).get(goal.get_absolute_url()).context["route"].steps
    named = [step.object for step in steps if step.reason == "It is your goal."]
    assert named == ([] if finished else [chain["add"]])
