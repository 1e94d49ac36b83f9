"""Search filters by arrays, and everything else by SQL. The two must agree."""

import random

import pytest

from portal.catalogue.listing import current_listing
from portal.courses.access import visible_mask, visible_objects, visible_summaries
from tests.campus import add_course, add_object, add_student, rule, set_site, teach


@pytest.mark.parametrize("seed", range(4))
def test_every_way_of_asking_what_someone_sees_gives_one_answer(teacher, seed):
    draw = random.Random(seed)
    objects = [
        add_object(
            f"o{number}",
            repository=repository,
            url=f"https://a.test/{number}",
            visibility=draw.choice(["everyone", "everyone", "lessons", "teachers"]),
        )
        for number in range(8)
        for repository in ("A", "B")
    ]
    students = [add_student() for _ in range(4)]
    for state in ("published", "published", "archived", "draft"):
        course = add_course(teacher, draw.sample(students[1:], 2), state=state)
        teach(course, *draw.sample(objects, 5))
        rule(course, "block", *draw.sample(objects, 2))
    set_site(approved_only=seed == 3)
    answers = set()
    for person in (teacher, *students):
        visible = sorted(visible_objects(person).values_list("pk", flat=True))
        assert visible_mask(person, current_listing()).nonzero()[0].tolist() == visible
        assert sorted(visible_summaries(person, [obj.pk for obj in objects])) == visible
        answers.add(tuple(visible))
    assert len(answers) > 2
