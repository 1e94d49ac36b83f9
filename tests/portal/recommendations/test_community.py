import pytest

from portal.accounts.models import DeviceKind
from portal.recommendations import shown
from portal.recommendations.home_page import home_of
from portal.recommendations.models import ShownSuggestion
from portal.recommendations.recommendations import recommend
from portal.recommendations.snapshots import current_engine
from tests.builders import (
    add_object,
    add_student,
    api_client,
    argued,
    browser_of,
    crowd_opens,
    listed,
    opens,
    rebuild,
    set_profile,
)

pytestmark = pytest.mark.one_database


def series(name, count, **fields):
    return [add_object(f"{name}{number}", name, **fields) for number in range(count)]


def test_the_home_page_has_m_shelves_of_n_and_no_object_twice(student):
    maths, art, music = (series(name, 18) for name in ("Maths", "Art", "Music"))
    crowd_opens(2, *maths, *art, *music)
    opens(student, maths[0], art[0])
    set_profile(student, shelves=3, shelf_length=6)
    rebuild()
    home = home_of(student)
    main, shelves = home.for_you, home.shelves
    assert [recommendation.object.identifier for recommendation in main] == listed(student)
    assert {shelf.subject.name: len(shelf.recommendations) for shelf in shelves} == {
        "Maths": 6,
        "Art": 6,
    }
    for shelf in shelves:
        assert all(a.object.title.startswith(shelf.subject.name) for a in shelf.recommendations)
    everything = [
        *main,
        *(recommendation for shelf in shelves for recommendation in shelf.recommendations),
    ]
    assert len({recommendation.object for recommendation in everything}) == 22
    set_profile(student, shelves=1)
    assert browser_of(student).get("/").text.count("More on") == 1


def test_without_subjects_the_shelves_are_clusters_and_a_new_object_joins_one_at_once(student):
    short_video = {"format": "video/mp4", "duration": 120, "difficulty": "easy"}
    videos = [add_object(f"v{number}", **short_video) for number in range(20)]
    add_object("book", format="application/pdf", duration=9000, difficulty="difficult")
    crowd_opens(2, *videos)
    opens(student, videos[0], rating=5)
    rebuild()
    assert [shelf.name for shelf in home_of(student).shelves] == ["short introductory videos"]
    assert argued(student, add_object("new", **short_video))["cluster"].text == (
        "It is in a group of mostly short introductory videos, with “v0”, which you rated highly."
    )


def test_peers_come_from_the_same_kind_of_device(student):
    first, clip, paper = series("Maths", 3)
    crowd_opens(3, first, clip, device=DeviceKind.PHONE)
    crowd_opens(3, first, paper, device=DeviceKind.DESKTOP)
    opens(student, first, device=DeviceKind.PHONE)
    opens(student, first, device=DeviceKind.DESKTOP)
    rebuild()

    def from_peers(query):
        results = api_client(student).get(f"/api/v1/recommendations/{query}").json()["results"]
        return [
            r["object"]["id"]
            for r in results
            if any(a["rule"] == "trusted" for a in r["arguments"])
        ]

    assert from_peers("?device=phone") == [clip.pk]
    assert from_peers("?device=desktop") == from_peers("") == [paper.pk]


def test_a_suggestion_counts_once_shown_and_taking_it_raises_trust(student):
    first, *others = series("Maths", 9)
    heeded, ignored = add_student(), add_student()
    opens(heeded, first, *others[:4])
    opens(ignored, first, *others[4:])
    opens(student, first)

    def values():
        rebuild()
        snapshot = current_engine().snapshot
        peers, row = snapshot.community.peers, snapshot.student_ids.row
        own = peers.seat // 4 == row(student.pk)
        found = dict(zip(peers.peer[own], peers.value[own], strict=True))
        return found[row(heeded.pk)], found[row(ignored.pk)]

    before = values()
    recommend(student)
    shown.flush()
    assert not ShownSuggestion.objects.exists()
    for _ in range(2):
        browser_of(student).get("/")
        shown.flush()
    assert ShownSuggestion.objects.count() == 8
    opens(student, *others[:4])
    after = values()
    assert after[0] > before[0] == before[1] > after[1]


def test_prerequisites_argue_for_what_is_ready_and_against_what_is_not(student):
    loops = add_object("Loops", "Code", requires=["Variables"])
    sorting = add_object("Sorting", "Code", requires=["Loops", "Variables"])
    variables = add_object("Variables", "Code")
    set_profile(student, ["Code"])
    assert listed(student)[0] == "Variables"
    opens(student, variables, progress=0.2)
    assert "unready" in argued(student, loops)
    opens(student, variables, progress=1)
    assert recommend(student)[0].reason == "It builds on “Variables”, which you finished."
    assert (
        argued(student, sorting)["unready"].text
        == "It builds on “Loops”, which you have yet to finish."
    )


def test_a_profile_alone_orders_a_new_catalogue_by_level(student):
    for identifier, level in (("a", "very difficult"), ("b", ""), ("c", "easy")):
        add_object(identifier, "Code", difficulty=level)
    set_profile(student, ["Code"], level="easy")
    assert listed(student) == ["c", "b", "a"]
