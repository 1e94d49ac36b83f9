"""Times each kind of page that each role can reach by links, and the API's reading endpoints."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from urllib.parse import urlencode, urlsplit

import httpx
from django.test import Client
from django.urls import resolve

from benchmarks.web import Call, milliseconds
from portal.accounts.models import Role, User
from portal.accounts.people import active_students, create_person
from portal.accounts.tokens import issue_token
from portal.api.urls import ENDPOINTS
from portal.catalogue.models import LearningObject
from portal.courses.editing import add_lesson, add_materials, create_course
from portal.courses.models import Course

CLASS = 120
VISITS = 20
SEARCHES = 60
NO_PAGES = ("open", "api:schema", "export-progress")

Headers = dict[str, str]


def add_class() -> None:
    """Creates a course of random students, with ten lessons and their subjects."""
    choose = random.Random(0).sample
    course = create_course(
        create_person("teacher", Role.TEACHER), title="A class", state=Course.State.PUBLISHED
    )
    course.students.set(choose(list(active_students().values_list("pk", flat=True)), CLASS))
    ids = list(LearningObject.objects.values_list("pk", flat=True))
    for number in range(10):
        objects = LearningObject.objects.filter(pk__in=choose(ids, 5))
        add_materials(add_lesson(course, f"Lesson {number}"), objects)
        course.subjects.add(*objects[0].subjects.all())


def signed_in(person: User) -> Headers:
    (client := Client()).force_login(person)
    return {
        "Cookie": f"sessionid={client.session.session_key}; device={'0' * 32}",
        "Authorization": f"Bearer {issue_token(person)[1]}",
    }


def reachable(port: int, headers: Headers) -> Iterator[tuple[str, str]]:
    """Finds one address for each route that answers 200, by following links."""
    ids = {"object": LearningObject.objects.latest("pk").pk, "course": Course.objects.get().pk}
    endpoints = (
        re.sub(r"<int:(\w+)_id>", lambda found: str(ids.get(found[1], 1)), route)
        for route in ENDPOINTS
    )
    waiting, seen = ["/", *(f"/api/v1/{endpoint}" for endpoint in endpoints)], set()
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60) as client:
        for address in waiting:
            match = resolve(urlsplit(address).path)
            if match.route not in seen and match.view_name not in NO_PAGES:
                seen.add(match.route)
                if (answer := client.get(address)).status_code == 200:
                    yield f"/{match.route}", address
                    waiting += map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', answer.text))


def searches() -> list[str]:
    """Makes searches for the ten commonest words in titles, and for others at random."""
    words = Counter(
        " ".join(LearningObject.objects.values_list("title", flat=True)).lower().split()
    )
    others = random.Random(0).choices(list(words), k=SEARCHES - 10)
    return [urlencode({"q": word}) for word in [*dict(words.most_common(10)), *others]]


def breeding(port: int, headers: Headers) -> list[float]:
    """Times each generation of one exploration, in milliseconds."""
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1/", headers=headers) as client:
        answers = [client.post("explorations/", json={})]
        for _ in range(4):
            found = answers[-1].raise_for_status().json()
            ratings = {path["id"]: path["id"] % 6 for path in found["paths"]}
            address = f"explorations/{found['id']}/ratings/"
            answers.append(client.post(address, json={"ratings": ratings}))
    return [1000 * answer.raise_for_status().elapsed.total_seconds() for answer in answers]


def time_pages(port: int) -> dict[str, list[float]]:
    """Times each kind of page once, as the first role that has it.

    A student's page is requested by many of the class.
    """
    students = [signed_in(one) for one in Course.objects.get().students.all()[:VISITS]]
    staff = [[signed_in(User.objects.get(role=role))] * VISITS for role in ("teacher", "admin")]
    calls: dict[str, list[Call]] = {}
    for role, people in zip(("student", "teacher", "admin"), (students, *staff), strict=True):
        for route, address in reachable(port, people[0]):
            if route == "/" or not any(name.endswith(f" {route}") for name in calls):
                askers = people[:1] * VISITS if re.search("device_id|token_id", route) else people
                calls[f"{role} {route}"] = [(address, own) for own in askers]
    for path in ("/library/", "/api/v1/objects/"):
        queries = enumerate(searches())
        calls[f"search {path}"] = [(f"{path}?{q}", students[at % VISITS]) for at, q in queries]
    times = {}
    for name, own in calls.items():
        for _ in range(4):  # Each web process loads what it keeps.
            milliseconds(port, own[-1])
        times[name] = [milliseconds(port, call) for call in own]
    return times | {
        "a generation of paths": [ms for own in students[:6] for ms in breeding(port, own)]
    }
