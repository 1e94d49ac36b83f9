import pytest

from portal.activity.progress import progress_by_object
from tests.builders import (
    add_course,
    add_object,
    browser_of,
    crowd_opens,
    listed,
    rebuild,
    rule,
    subject,
)


def test_users_text_stays_text(student):
    attack = "<script>alert(1)</script>"
    obj = add_object(
        "x", title=attack, description=attack, text=f"{attack} [a](javascript:alert(1)) **b**"
    )
    crowd_opens(3, obj, add_object("y"))
    rebuild()
    client = browser_of(student)
    for url in (obj.get_absolute_url(), "/", "/library/", f"/objects/{obj.pk}/why/"):
        page = client.get(url)
        assert "&lt;script&gt;alert" in page.text
        assert attack not in page.text
        assert 'href="javascript' not in page.text
        assert "default-src 'self'" in page["Content-Security-Policy"]


def test_reading_a_lesson_or_following_a_link_is_an_opening_and_looking_is_not(student):
    lesson, link = add_object("lesson", text="Hello"), add_object("link", url="https://a.test/x")
    client = browser_of(student)
    client.get(link.get_absolute_url())
    client.get(lesson.get_absolute_url(), headers={"Sec-Purpose": "prefetch"})
    assert not student.events.exists()
    client.get(lesson.get_absolute_url())
    assert client.get(f"/objects/{link.pk}/open/")["Location"] == "https://a.test/x"
    assert student.events.count() == 2


def test_the_last_rating_holds_and_finishing_keeps_it(student):
    obj, client = add_object("sets"), browser_of(student)
    for data in ({"rating": 5}, {"rating": 2}, {"finished": "on"}):
        client.post(f"/objects/{obj.pk}/react/", data)
    assert client.post(f"/objects/{obj.pk}/react/", {"rating": 6}).status_code == 400
    object_progress = progress_by_object(student, [obj.pk])[obj.pk]
    assert (object_progress.rating, object_progress.finished) == (2, True)


def test_saving_the_profile_changes_the_list_and_the_language(student):
    add_object("sets", "Maths", language="es"), add_object("graphs", "Maths", language="fr")
    answers = {"interests": [subject("Maths")], "language": "es", "reads": ["en"], "minutes": 10}
    page = browser_of(student).post("/profile/", answers, follow=True)
    student.refresh_from_db()
    assert student.profile.reads == ["en", "es"]
    assert listed(student) == ["sets"]
    assert "Trata de Maths, uno de tus intereses." in page.text
    assert "Tu perfil está guardado" in page.text


def test_why_shows_a_defeated_block_under_its_exception(student, teacher):
    obj = add_object("paid", "Maths", cost="yes")
    rule(add_course(teacher, [student], ["Maths"]), "approve", obj)
    page = browser_of(student).get(f"/objects/{obj.pk}/why/")
    nodes = {node.argument.rule: node for node in page.context["diagram"].nodes}
    assert (nodes["teacher"].parent_y, nodes["G1"].argument.defeated) == (nodes["G1"].y, True)
    drawn = sum(node.argument.contribution for node in nodes.values())
    assert drawn == pytest.approx(page.context["recommendation"].score)
    assert "It costs money." in page.text
