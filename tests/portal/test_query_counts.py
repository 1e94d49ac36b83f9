"""Each page and endpoint asks the database a fixed number of times, however long its lists."""

import json
from itertools import count
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.courses.models import Course
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    add_student,
    opens,
    rebuild,
    rule,
    teach,
)
from tests.portal.test_access import ROLES, TABLE, clients_of, people_and_ids, request_with  # noqa: F401

PINNED = Path(__file__).with_name("query_counts.json")
MORE_ROWS = 6
OCCASIONAL = 2
"""Queries that only some reasons need, such as for a subject's name."""
_numbers = count()


def grow(people, course, rows):
    student = people["student"]
    for number in (next(_numbers) for _ in range(rows)):
        opened, saved, refused, fresh = (
            add_object(f"Sets {number}{mark}", f"Maths > {number}") for mark in "abcd"
        )
        course.students.add(classmate := add_student())
        add_quiz(teach(course, opened))
        opens(classmate, opened, fresh, saved, progress=1)
        opens(student, opened, progress=0.5)
        rule(course, "approve", saved)
        student.bookmarks.create(object=saved)
        student.dismissals.create(object=refused, reason="known")
        student.devices.create(key=f"key {number}")
        add_course(people["teacher"], [student])
    rebuild()


@pytest.mark.one_database
def test_query_counts_do_not_depend_on_the_length_of_lists(people_and_ids):  # noqa: F811
    people, ids = people_and_ids
    clients = {role: clients_of(person) for role, person in people.items()}
    roles = ("student", "teacher", "admin")
    visits = {
        url: next((role for role in roles if due[ROLES.index(role)] == 200), None)
        for method, url, _data, due in TABLE
        if method == "get"
    }

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            request_with(clients[visits[url]], "get", url.format(**ids), None)
        return len(captured)

    rounds = []
    for rows in (2, MORE_ROWS):
        grow(people, Course.objects.get(pk=ids["course"]), rows)
        for role in roles:
            clients[role][0].get("/library/")
        rounds.append({url: queries(url) for url in visits if visits[url]})
    few, many = rounds
    assert {url: (few[url], n) for url, n in many.items() if n > few[url] + OCCASIONAL} == {}
    assert many == json.loads(PINNED.read_text())
