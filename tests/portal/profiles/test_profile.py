import re
from datetime import timedelta

from django.utils import timezone

from agents.loading import load_training_data
from portal.activity.clock import milliseconds
from portal.activity.events import NewEvent, record_now, save_events
from portal.profiles.questionnaire import STATEMENTS
from portal.recommendations.interest_timeline import interest_timeline
from portal.recommendations.recommendations import recommend
from tests.builders import (
    add_course,
    add_object,
    add_student,
    argued,
    browser_of,
    crowd_opens,
    listed,
    opens,
    rebuild,
    rule,
    set_profile,
    subject,
    teach,
)


def test_the_welcome_makes_the_first_list_personal_or_can_be_skipped(student):
    crowd_opens(5, add_object("popular", "Art", language="en"))
    for language in ("en", "es"):
        add_object(f"sets {language}", "Maths", language=language)
    rebuild()
    answers = {"language": "es", "level": "easy", "interests": subject("Maths"), "minutes": 10}
    browser_of(student).post("/welcome/", answers)
    student.refresh_from_db()
    assert listed(student)[0] == "sets es"
    assert (
        "/welcome/"
        not in browser_of(add_student()).post("/welcome/", {"skip": 1}, follow=True).text
    )


def test_the_questionnaire_gives_a_style_that_can_be_changed(student):
    client = browser_of(student)
    answers = {f"answer-{n}": 2 * (s == "reading") for n, (s, _text) in enumerate(STATEMENTS, 1)}
    assert len(answers) == 24
    assert "12 of 12" in client.post("/profile/style/questions/", answers, follow=True).text
    student.refresh_from_db()
    assert student.profile.style == "reading"
    client.post("/profile/style/", {"style": "visual"})
    student.refresh_from_db()
    assert (student.profile.style, student.profile.style_scores["reading"]) == ("visual", 12)


def test_home_has_four_kinds_of_shelf_and_no_object_twice(student, teacher):
    objects = [add_object(f"o{number:02}", f"Topic {number % 2}") for number in range(40)]
    crowd_opens(3, *objects[:30])
    for number in range(2):
        course = add_course(teacher, [student], ["Topic 0"], title=f"Course {number}")
        teach(course, *objects[30:34])
        rule(course, "approve", *objects[20:40])
    record_now(student, objects[0], 0.4), record_now(student, objects[1], 1)
    rebuild()
    page = browser_of(student).get("/").text
    assert re.findall(r'<h2 id="[^"]+">(\w+)', page) == [
        "Continue",
        "For",
        "From",
        "From",
        "More",
        "More",
    ]
    shown = re.findall(r'<h3><a href="([^"]+)"', page)
    assert len(shown) == len(set(shown)) == 1 + 10 + 4 * 3


def test_interests_are_drawn_over_time_and_can_be_muted(student):
    art, maths = ([add_object(f"{name} {n}", name) for n in range(3)] for name in ("Art", "Maths"))
    crowd_opens(3, *art), crowd_opens(1, *maths)
    days = ((art[0], 61), (art[1], 60), (maths[0], 0))
    moments = ((obj, timezone.now() - timedelta(days=ago)) for obj, ago in days)
    save_events([NewEvent(student.pk, obj.pk, milliseconds(moment)) for obj, moment in moments])
    rebuild()
    assert [(one.name, one.trend) for one in interest_timeline(student).series] == [
        ("Maths", 1),
        ("Art", -1),
    ]
    browser_of(student).post("/profile/interests/", {"mute": subject("Art")})
    assert [one.name for one in interest_timeline(student).series] == ["Maths"]
    assert listed(student)[-1] == "Art 2"
    browser_of(student).post("/profile/", {})
    assert "muted" in argued(student, art[2])
    browser_of(student).post("/profile/interests/", {"remove": subject("Art")})
    assert "muted" not in argued(student, art[2])


def test_forgetting_takes_an_object_out_of_the_reasons_at_once(student):
    sets, graphs, clay = map(add_object, ("sets", "graphs", "clay"))
    crowd_opens(3, sets, graphs)
    opens(student, clay, sets)
    rebuild()
    browser_of(student).post("/profile/history/", {"forget": sets.pk, "confirmed": 1})
    assert "next" not in argued(student, graphs)
    assert student.events.count() == 1
    browser_of(student).post("/profile/history/", {"everything": 1})
    assert not student.events.exists()


def test_with_personalisation_off_nothing_of_a_student_shapes_any_list(student):
    sets, graphs, clay = (
        add_object("sets", "Maths"),
        add_object("graphs", "Maths"),
        add_object("clay"),
    )
    crowd_opens(3, sets, graphs, rating=5), crowd_opens(9, clay)
    set_profile(student, ["Maths"], style="visual")
    opens(student, sets, rating=5)
    rebuild()
    assert listed(student) == ["graphs", "clay"]
    browser_of(student).post("/profile/interests/", {"personal": "off"})
    student.refresh_from_db()
    stranger = {
        recommendation.object: recommendation.score for recommendation in recommend(add_student())
    }
    assert {a.object: a.score for a in recommend(student)} == {
        obj: stranger[obj] for obj in (graphs, clay)
    }
    training_data = load_training_data()
    assert training_data.student_ids.row(student.pk) not in training_data.students.log.student
