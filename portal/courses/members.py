"""Who is in a course: joining by code, groups, co-teachers and leaving."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.core.text import folded
from portal.courses.editing import note_change
from portal.courses.models import Course, Enrolment, Group

MOST_STUDENTS = 10_000
MOST_GROUPS = 500


def course_with_code(typed: str) -> Course:
    """Finds the open course with a code, in any letter case, with or without spaces and dashes."""
    open_courses = Course.objects.filter(state=Course.State.PUBLISHED).exclude(code="")
    if course := open_courses.filter(code=folded(typed[:40])).first():
        return course
    raise UserError(_("No open course has this code. Check it with your teacher."))


def check_room(course: Course, newcomers: int) -> None:
    if course.enrolments.count() + newcomers > MOST_STUDENTS:
        raise UserError(_("A course has at most %(most)d students.") % {"most": MOST_STUDENTS})


@transaction.atomic
def join_course(student: User, course: Course) -> None:
    if student.can_teach:
        raise UserError(_("Codes are for students. A teacher of the course can add you to it."))
    if not course.enrolments.filter(student=student).exists():
        check_room(course, 1)
        course.enrolments.get_or_create(student=student)
        note_change(course)


@transaction.atomic
def remove_students(teacher: User, course: Course, enrolments: QuerySet[Enrolment]) -> None:
    """Removes students from a course. Their accounts and activity stay."""
    for enrolment in enrolments.select_related("student"):
        audit(teacher, Action.STUDENT_REMOVED, course, enrolment.student)
        enrolment.delete()
    note_change(course)


def ensure_groups(course: Course, names: Iterable[str]) -> dict[str, Group]:
    """Creates the named groups that are missing, and returns all groups by lower-case name."""
    groups = {group.name.casefold(): group for group in course.groups.all()}
    for name in filter(None, names):
        if name.casefold() not in groups:
            if len(groups) >= MOST_GROUPS:
                raise UserError(_("A course has at most %(most)d groups.") % {"most": MOST_GROUPS})
            groups[name.casefold()] = course.groups.get_or_create(name=name)[0]
    return groups


@transaction.atomic
def set_group(course: Course, enrolments: QuerySet[Enrolment], name: str) -> None:
    """Moves students to the named group. A blank name takes them out of their groups."""
    enrolments.update(group=ensure_groups(course, [name]).get(name.casefold()))
    note_change(course)


@transaction.atomic
def delete_group(course: Course, group: Group) -> None:
    if group.enrolments.exists():
        raise UserError(_("Move its students out first, since its decisions will go with it."))
    group.delete()


@transaction.atomic
def add_teacher(teacher: User, course: Course, colleague: User) -> None:
    course.teachers.add(colleague)
    audit(teacher, Action.TEACHER_ADDED, course, colleague)


@transaction.atomic
def remove_teacher(teacher: User, course: Course, colleague: User) -> None:
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    if not course.teachers.exclude(pk=colleague.pk).exists():
        raise UserError(_("A course needs a teacher. Add another first."))
    course.teachers.remove(colleague)
    audit(teacher, Action.TEACHER_REMOVED, course, colleague)
