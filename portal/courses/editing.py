"""Writes to courses and their lessons. Callers load the course through `taught_courses`."""

import re
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.accounts.people import LEGIBLE
from portal.catalogue.copying import duplicate_objects
from portal.catalogue.models import LearningObject
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.core.jobs import request_rebuild
from portal.courses.models import FAVOURABLE, Course, Decision, Lesson, Material, next_position
from portal.courses.object_changes import as_seen

CODE_LENGTH = 10
"""The length of a course's code. That is nearly 50 bits, which nobody finds by guessing."""
MOST_LESSONS = 500
MOST_MATERIALS = 500
STATE_ACTIONS = {
    Course.State.DRAFT: Action.COURSE_WITHDRAWN,
    Course.State.PUBLISHED: Action.COURSE_PUBLISHED,
    Course.State.ARCHIVED: Action.COURSE_ARCHIVED,
}


def note_change(course: Course) -> None:
    """Marks the course as changed, and queues a rebuild.

    Call it after anything that bears on what its students are recommended.
    """
    course.changed_at = timezone.now()
    course.save(update_fields=["changed_at"])
    request_rebuild()


def new_code() -> str:
    return get_random_string(CODE_LENGTH, LEGIBLE)


@transaction.atomic
def create_course(teacher: User, **fields: Any) -> Course:
    course = Course.objects.create(code=new_code(), **fields)
    course.teachers.add(teacher)
    audit(teacher, Action.COURSE_CREATED, course)
    return course


@transaction.atomic
def set_state(teacher: User, course: Course, state: Course.State) -> None:
    course.state = state
    course.save(update_fields=["state"])
    note_change(course)
    audit(teacher, STATE_ACTIONS[state], course)


@transaction.atomic
def delete_course(teacher: User, course: Course) -> None:
    if course.state == Course.State.PUBLISHED:
        raise UserError(_("Archive the course before you delete it."))
    audit(teacher, Action.COURSE_DELETED, course)
    course.delete()
    request_rebuild()


@transaction.atomic
def copy_course(teacher: User, original: Course) -> Course:
    """Copies a course as a draft, with the same content and course-wide decisions, and nobody else.

    It gets its own duplicates of the files and links that the original's teachers added.
    """
    title = _("Copy of %(title)s") % {"title": original.title}
    course = create_course(
        teacher, title=title[:200], description=original.description, review=original.review
    )
    course.subjects.set(original.subjects.all())
    course.trusted.set(original.trusted.all())
    taught = Material.objects.filter(lesson__course=original).values("object")
    own = LearningObject.objects.filter(
        Q(course=original) | Q(owner__in=original.teachers.all()), pk__in=taught
    )
    duplicates = duplicate_objects(own, course_id=course.pk, owner_id=teacher.pk)
    for lesson in original.lessons.all():
        items = lesson.items()
        _save_copy(lesson, course=course, text=_relinked(lesson.text, duplicates))
        for item in items:
            changes = _choice_in_copy(item, duplicates) if isinstance(item, Material) else {}
            _save_copy(item, lesson=lesson, **changes)
    for decision in original.decisions.filter(group=None, student=None):
        if decision.object_id in duplicates and decision.verdict not in FAVOURABLE:
            _save_copy(decision, course=course)  # The original may be in the library too.
        _save_copy(decision, course=course, **_choice_in_copy(decision, duplicates))
    ids: dict[int | None, int] = {pk: duplicate.pk for pk, duplicate in duplicates.items()}
    for goal in original.goals.all()[::-1]:
        target, *via = (ids.get(pk, pk) for pk in (goal.object_id, *goal.via))
        _save_copy(goal, course=course, object_id=target, via=via)
    return course


def _relinked(text: str, duplicates: dict[int, LearningObject]) -> str:
    """Points a lesson's links at the duplicates, since its students may not see the originals."""
    addresses = {f"/objects/{pk}/": obj.get_absolute_url() for pk, obj in duplicates.items()}
    return re.sub(r"/objects/\d+/", lambda link: addresses.get(link[0], link[0]), text)


def _choice_in_copy(
    choice: Material | Decision, duplicates: dict[int, LearningObject]
) -> dict[str, Any]:
    duplicate = duplicates.get(choice.object_id)
    return {"object": duplicate, **as_seen(duplicate)} if duplicate else {}


def _save_copy(row: Any, **changes: Any) -> None:
    """Turns the instance into a new row, with the same many-to-many links."""
    links = {field.name: list(getattr(row, field.name).all()) for field in row._meta.many_to_many}
    for name, value in {"pk": None, **changes}.items():
        setattr(row, name, value)
    row.save(force_insert=True)
    for name, linked in links.items():
        getattr(row, name).add(*linked)


def add_lesson(course: Course, title: str, text: str = "") -> Lesson:
    if course.lessons.count() >= MOST_LESSONS:
        raise UserError(_("A course has at most %(most)d lessons.") % {"most": MOST_LESSONS})
    return course.lessons.create(
        position=next_position(course.lessons.all()), title=title, text=text
    )


@transaction.atomic
def add_materials(lesson: Lesson, objects: Iterable[LearningObject]) -> None:
    """Adds resources after the lesson's last one, and so before a closing quiz."""
    first = next_position(lesson.materials.all())
    materials = [
        Material(lesson=lesson, object=obj, position=position, **as_seen(obj))
        for position, obj in enumerate(objects, first)
    ]
    for items in lesson.items_by_kind():
        items.filter(position__gte=first).update(position=F("position") + len(materials))
    Material.objects.bulk_create(materials, ignore_conflicts=True)
    if lesson.materials.count() > MOST_MATERIALS:
        raise UserError(_("A lesson has at most %(most)d resources.") % {"most": MOST_MATERIALS})
    note_change(lesson.course)


@transaction.atomic
def move_lesson(course: Course, pk: int, places: int) -> None:
    lessons = list(course.lessons.select_for_update().only("position", "course"))
    _move(lessons, [lesson.pk == pk for lesson in lessons], places)


@transaction.atomic
def move_item(lesson: Lesson, key: str, places: int) -> None:
    Lesson.objects.select_for_update(no_key=True).only("pk").get(pk=lesson.pk)
    items = lesson.items()
    _move(items, [item.key == key for item in items], places)


def _move(rows: list[Any], is_moved: list[bool], places: int) -> None:
    if any(is_moved):
        at = is_moved.index(True)
        rows.insert(max(at + places, 0), rows.pop(at))
        for position, row in enumerate(rows, start=1):
            row.position = position
        for model, own in grouped((type(row), row) for row in rows).items():
            model.objects.bulk_update(own, ["position"])
