from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from tests.builders import add_object, add_student, api_client, browser_of


def batch(obj, day, size=1000):
    start = timezone.now() - timedelta(days=day + 1)
    return [
        {"id": str(uuid4()), "object": obj.pk, "time": (start + timedelta(seconds=n)).isoformat()}
        for n in range(size)
    ]


def send(person, events):
    return api_client(person).post("/api/v1/events/", events, "application/json")


def test_a_student_stores_ten_thousand_new_events_a_day_by_whatever_way(student):
    obj = add_object("sets", url="https://a.test/")
    first, page = batch(obj, 0), obj.get_absolute_url()
    for events in (first, first, *(batch(obj, day) for day in range(1, 10)), first):
        assert send(student, events).status_code == 200
    refusal = send(student, batch(obj, 10, 1))
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 24 * 3600

    browser, place = browser_of(student), {"position": 1, "covered": "1" * 100}
    assert browser.get(f"{page}open/").url == "https://a.test/"
    assert "so this was not saved" in browser.post(f"{page}react/", {"rating": 4}, follow=True).text
    for action, form in (("open", {}), ("progress", place)):
        refusal = browser.post(f"{page}{action}/", form)
        assert (refusal.status_code, "so this was not saved" in refusal.text) == (429, True)
    position = f"/api/v1/objects/{obj.pk}/position/"
    assert api_client(student).put(position, place, "application/json").status_code == 429
    assert student.events.count() == 10_000
    assert send(add_student(), batch(obj, 0, 1)).status_code == 200
