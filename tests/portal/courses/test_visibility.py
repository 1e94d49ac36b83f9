"""Every form of the course policy, on random schools, against the rules as the guides give them."""

import random

import pytest

from portal.catalogue.listing import current_listing
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError
from portal.courses.access import visible_objects, visible_summaries
from portal.courses.policy import policy_of
from portal.recommendations.recommendations import recommend, recommend_each
from tests.builders import add_course, add_object, add_student, rule, set_profile, set_site, teach

YES = ("approve", "pin")


def random_school(draw, teacher):
    objects = [
        add_object(
            f"o{number}",
            "Maths",
            repository=repository,
            url=f"https://a.test/{number}",
            visibility=draw.choice(["everyone", "everyone", "everyone", "lessons", "teachers"]),
        )
        for number in range(8)
        for repository in ("A", "B")
    ]
    add_object("o0", "Maths", repository="A", is_withdrawn=True)
    objects = list(LearningObject.objects.order_by("pk"))
    students = [add_student() for _ in range(4)]
    for student in students:
        set_profile(student, ["Maths"])
    for state in ("published", "published", "archived", "draft"):
        course = add_course(teacher, members := draw.sample(students[1:], 2), state=state)
        course.trusted.set(
            draw.sample([objects[0].repository, objects[1].repository], 1)[: draw.randrange(2)]
        )
        course.enrolments.filter(student=members[0]).update(group=course.groups.create(name="G"))
        teach(course, *draw.sample(objects, 4))
        for obj in draw.choices(objects, k=8):
            verdict = draw.choice([*YES, "reject", "block"])
            whom = draw.choice([{}, {"group": course.groups.get()}, {"student": members[1]}])
            try:
                rule(course, verdict, obj, **({} if verdict == "block" else whom))
            except UserError:
                continue  # It is blocked already.
    return students


def resource(obj):
    """Objects with one link are duplicates, if both are in the library."""
    return obj.url if obj.visibility == "everyone" and not obj.is_withdrawn else obj.pk


def verdicts(student, course):
    """The latest, but a yes for many undoes no rejection or pin for a few, and none a block."""
    group, effective = course.enrolments.get(student=student).group, {}
    for new in course.decisions.order_by("pk"):
        if new.student in (None, student) and new.group in (None, group):
            reach = 1 if new.student else 2 if new.group else 3
            verdict, old_reach = effective.get(resource(new.object), (None, 3))
            is_kept = new.verdict in YES and reach > old_reach and verdict != "approve"
            if verdict != "block" and not is_kept:
                effective[resource(new.object)] = new.verdict, reach
    return {name: verdict for name, (verdict, _reach) in effective.items()}


def sees(student, obj, approved_only):
    """From the rows alone, one object at a time."""
    courses = list(student.courses.exclude(state="draft"))
    said = {course: verdicts(student, course).get(resource(obj)) for course in courses}
    taught = {c: list(LearningObject.objects.filter(uses__lesson__course=c)) for c in courses}
    current = [course for course in courses if course.state == "published"]
    if any(said[c] in YES or resource(obj) in map(resource, taught[c]) for c in current):
        said |= {c: None for c in courses if c not in current and said[c] not in YES}
    in_lesson = any(obj in taught[c] and said[c] != "block" for c in courses)
    is_shared = obj.visibility == "everyone" and "block" not in said.values()
    is_allowed = not approved_only or any(
        said[c] in YES
        or any(obj in (one, one.copy_of) for one in taught[c])
        or (obj.repository in c.trusted.all() and said[c] not in ("reject", "block"))
        for c in courses
    )
    is_listed = not obj.is_withdrawn and obj.visibility != "teachers"
    return is_listed and (in_lesson or is_shared) and is_allowed


@pytest.mark.parametrize("approved_only", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_every_form_of_the_policy_agrees_with_the_guides(teacher, seed, approved_only):
    students = random_school(random.Random(seed), teacher)
    set_site(approved_only=approved_only)
    objects, answers = list(LearningObject.objects.order_by("pk")), set()
    in_bulk = recommend_each(students, 30)
    for student in students:
        expected = [obj.pk for obj in objects if sees(student, obj, approved_only)]
        assert sorted(visible_objects(student).values_list("pk", flat=True)) == expected
        assert (
            current_listing().ids_in(policy_of(student).mask(current_listing())).tolist()
            == expected
        )
        assert sorted(visible_summaries(student, [obj.pk for obj in objects])) == expected
        ranked = [one.object.pk for one in recommend(student, 30)]
        assert set(ranked) <= set(expected)
        assert [one.object.pk for one in in_bulk[student.pk]] == ranked
        answers.add(tuple(expected))
    assert len(answers) > 2
    assert visible_objects(teacher).count() == len(objects) - 1
