"""Finds or creates the person, the course and the role that a launch names."""

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from portal.accounts.external_accounts import create_external, known_as
from portal.accounts.models import Role, User
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.courses.editing import note_change
from portal.courses.members import add_teacher, check_room
from portal.courses.models import Course
from portal.lti.launches import Message
from portal.lti.models import Platform

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
TEACHING = {"Instructor", "ContentDeveloper", "Administrator"}


def role_in_course(roles: list[str]) -> Role | None:
    """Returns the Ergo role for a launch's roles in its course, or None.

    Roles in the institution or the system do not count, and no role makes an admin.
    """
    named = {
        role.removeprefix(MEMBERSHIP).lstrip("#/").partition("#")[0]
        for role in roles
        if role.startswith(MEMBERSHIP) or ":" not in role
    }
    return Role.TEACHER if named & TEACHING else Role.STUDENT if "Learner" in named else None


@transaction.atomic
def admit(platform: Platform, message: Message) -> tuple[User, Course | None, Role]:
    """Returns a launch's person, course and role, and puts the person in the course.

    An account is found only by the platform and its id there. Raises UserError if they may not
    enter.
    """
    role = role_in_course(message.roles) if message.context else Role.STUDENT
    if role is None:
        raise UserError(
            _("Ergo is for a course's learners and teachers, and you are neither there.")
        )
    # A class that launches together must end up in one course.
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    person = known_as(platform.issuer, message.subject) or create_external(
        platform.issuer, message.subject, slugify(message.name)[:40] or "learner", message.name
    )
    if not person.is_active:
        raise UserError(_("Your account in Ergo is suspended. Ask your admin."))
    if role == Role.TEACHER and not person.can_teach:
        person.role = role
        audit(person, Action.ROLE_CHANGED, f"{role} ({platform})", person)
    person.name = message.name or person.name
    person.save(update_fields=["name", "role"])
    course = _course(platform, message) if message.context else None
    if course and role != Role.TEACHER and course.state == Course.State.DRAFT:
        raise UserError(_("This course is not open in Ergo yet. Ask your teacher."))
    if course:
        _set_membership(person, course, role)
    return person, course, role


def _course(platform: Platform, message: Message) -> Course:
    key = {"deployment": message.deployment, "identifier": message.context}
    if context := platform.contexts.filter(**key).select_related("course").first():
        return context.course
    course = Course.objects.create(
        title=message.title or platform.name, state=Course.State.PUBLISHED
    )
    platform.contexts.create(**key, course=course)
    return course


def _set_membership(person: User, course: Course, role: Role) -> None:
    """Makes the person a teacher or a student of the course, as the platform says, and not both."""
    if role == Role.TEACHER:
        course.enrolments.filter(student=person).delete()
        if not course.teachers.contains(person):
            add_teacher(person, course, person)
    else:
        course.teachers.remove(person)
        if not course.enrolments.filter(student=person).exists():
            check_room(course, 1)
            course.enrolments.create(student=person)
            note_change(course)
