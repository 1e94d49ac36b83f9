import pytest

from portal.catalogue.models import LearningObject
from portal.paths.models import ExplorationPath
from portal.recommendations.recommendations import recommend
from tests.builders import (
    add_course,
    add_object,
    api_client,
    browser_of,
    ergo,
    rebuild,
    rule,
    set_profile,
    set_site,
    subject,
    teach,
)

TOPICS = ("Art", "Biology", "Chess", "Dance", "Economics", "French")


@pytest.fixture
def catalogue(db, table):
    """With no prerequisites."""
    rows = (f"{t}{n},{t} {n},{t},{'en' if n < 10 else 'es'}" for t in TOPICS for n in range(16))
    ergo("import_objects", table("\n".join(("id,title,subjects,language", *rows))))
    rebuild()


def post(client, url, **data):
    return client.post(f"/api/v1/explorations/{url}", data, content_type="application/json")


def names(state):
    return [[step["identifier"] for step in path["objects"]] for path in state["paths"]]


def rounds(student, count, taste=lambda path: 3):
    client = api_client(student)
    state = post(client, "").json()
    while state["paths"] and state["generation"] <= count:
        yield names(state)
        ratings = {
            path["id"]: taste(own) for path, own in zip(state["paths"], names(state), strict=True)
        }
        state = post(client, f"{state['id']}/ratings/", ratings=ratings).json()


def test_generations_move_towards_what_is_liked_and_never_repeat(student, catalogue):
    shown = list(rounds(student, 5, lambda path: 5 * path[0].startswith("Chess")))
    assert [len(paths) for paths in shown] == [8] * 5
    chess = [sum(path[0].startswith("Chess") for path in paths) for paths in shown]
    assert chess[0] <= 2 < 6 <= chess[-1]
    shown += rounds(student, 1)
    distinct = {frozenset(path) for paths in shown for path in paths}
    assert len(distinct) == 48
    assert {len(path) for path in distinct} == {4}
    assert [interest.subject_id for interest in student.interests.all()] == [subject("Chess")]
    assert "a path that you rated highly" in recommend(student)[0].reason


def test_sending_ratings_twice_breeds_once_and_bad_ones_lose_nothing(student, catalogue):
    client = api_client(student)
    state = post(client, "").json()
    url, first = f"{state['id']}/ratings/", state["paths"][0]["id"]
    for ratings in ({}, {first: 6}, {first: "NaN"}, {"x": 1}, {first: 5, 10**6: 1}):
        assert post(client, url, ratings=ratings).status_code == 400
    assert not ExplorationPath.objects.exclude(rating=None).exists()
    answers = [post(client, url, ratings={first: 0}).json() for _ in range(2)]
    assert answers[0] == answers[1] == client.get(f"/api/v1/explorations/{state['id']}/").json()
    assert answers[0]["generation"] == 2


def test_each_step_says_how_it_connects(student, teacher):
    add_object("one", "A"), add_object("two", "B", requires=["one"])
    teach(
        add_course(teacher, []), LearningObject.objects.get(title="two"), add_object("three", "C")
    )
    add_object("four", "C")
    rebuild()
    start = LearningObject.objects.get(title="one").pk
    (path,) = post(api_client(student), "", start=start).json()["paths"]
    assert [step["connection"] for step in path["objects"]] == [
        "",
        "It builds on “one”.",
        "A course teaches it straight after “two”.",
        "Like “three”, it is about C.",
    ]


def test_paths_hold_only_what_the_student_may_be_offered(student, teacher, catalogue):
    course, objects = add_course(teacher, [student]), LearningObject.objects.order_by("pk")
    rule(course, "reject", *objects.filter(title__startswith="Art"))
    set_profile(student, reads=["en"])
    before = post(api_client(student), "").json()
    add_object(hidden := names(before)[0][0], visibility="teachers")
    seen = {name for paths in rounds(student, 3) for path in paths for name in path}
    assert seen <= {f"{topic}{n}" for topic in TOPICS[1:] for n in range(10)} - {hidden}
    resumed = browser_of(student).get(f"/paths/explore/{before['id']}/").context["current"]
    assert 0 < len(resumed) < 8

    set_site(approved_only=True)
    rule(course, "approve", *objects.filter(title__startswith="Dance")[:7])
    seen = {name for paths in rounds(student, 50) for path in paths for name in path}
    assert {"Dance0"} <= seen <= {f"Dance{n}" for n in range(7)}


def test_a_path_can_be_kept_as_a_goal(student, catalogue):
    (path, *_others) = next(rounds(student, 1))
    browser_of(student).post(f"/paths/explore/keep/{ExplorationPath.objects.first().pk}/")
    route = browser_of(student).get(student.goals.get().get_absolute_url()).context["route"]
    assert [step.object.identifier for step in route.steps] == path


def test_too_few_objects_get_a_helpful_answer(student):
    def answer():
        return post(api_client(student), "").json()["errors"][0]["detail"]

    assert "at least four" in answer()
    for name in "abc":
        add_object(name, "Maths")
    rebuild()
    assert "at least four" in browser_of(student).post("/paths/explore/", follow=True).text
    add_object("d", "Maths")
    assert "in a minute" in answer()
    rebuild()
    assert [len(paths) for paths in rounds(student, 5)] == [1]
