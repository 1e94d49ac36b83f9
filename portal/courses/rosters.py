"""Reads a class list from a spreadsheet, plans what it would change, and enrols its students."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portal.accounts.models import User
from portal.accounts.people import clean_username, generate_password
from portal.catalogue.formats.fields import line
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.core.grouping import chunks, grouped
from portal.core.report import Report
from portal.core.tables.reader import read_table
from portal.core.tables.values import is_blank
from portal.core.text import words
from portal.courses.editing import note_change
from portal.courses.members import MOST_STUDENTS, check_room, ensure_groups
from portal.courses.models import Course, Enrolment

MAX_MEGABYTES = 10
HEADINGS = {
    "username": (
        *("user name", "usuario", "nombre de usuario", "user", "login", "login id", "sis login id"),
        *("email", "e-mail", "email address", "correo", "correo electrónico"),
        *("dirección de correo", "student id", "user id", "id", "id number", "matrícula"),
    ),
    "name": (
        *("full name", "student name", "nombre completo", "nombre y apellidos"),
        *("apellidos y nombre", "student", "estudiante", "alumno", "alumna"),
    ),
    "first name": ("given name", "forename", "first", "nombre", "nombres"),
    "last name": ("surname", "family name", "last", "apellidos", "apellido", "apellido(s)"),
    "group": ("grupo", "groups", "grupos", "section", "sección", "class", "clase"),
}


class Row(NamedTuple):
    number: int
    username: str
    name: str
    group: str


class Outcome(models.TextChoices):
    CREATE = "create", gettext_lazy("New account")
    ENROL = "enrol", gettext_lazy("Has an account")
    UPDATE = "update", gettext_lazy("Changed")
    KEEP = "keep", gettext_lazy("No change")
    REFUSE = "refuse", gettext_lazy("Left out")


class Step(NamedTuple):
    row: Row
    outcome: Outcome
    problem: str = ""
    student: User | None = None
    enrolment: Enrolment | None = None
    renames: bool = False


class NewPassword(NamedTuple):
    """A person and their generated password, to hand out."""

    person: User
    password: str


def read_roster(path: Path, report: Report) -> list[Row]:
    table, rows = read_table(path, HEADINGS, ["username"], report), []
    for number, cells in table.rows(report):
        cell = {name: line(cells.get(name, ""))[:1000] for name in HEADINGS}
        group = "" if is_blank(cell["group"]) else cell["group"]
        rows.append(Row(number, cell["username"], _full_name(cell), group))
        if len(rows) > MOST_STUDENTS:
            raise UserError(_("A course has at most %(most)d students.") % {"most": MOST_STUDENTS})
    if not rows and not report.refused:
        raise UserError(_("There are no students in this file."))
    return rows


def _full_name(cell: dict[str, str]) -> str:
    name, first, last = cell["name"], cell["first name"], cell["last name"]
    if set(words(last)) < set(words(name)):
        return name or first
    # Beside a column of surnames, "Name" may hold only the first.
    return f"{first or name} {last}".strip()


def plan_roster(course: Course, rows: Sequence[Row]) -> list[Step]:
    """Returns what enrolling would do with each row, and changes nothing.

    Students who are missing from the rows stay in the course.
    """
    accounts = grouped((person.username.casefold(), person) for person in _accounts_like(rows))
    enrolled = {one.student_id: one for one in course.enrolments.select_related("group")}
    made = set(course.accounts_made.values_list("pk", flat=True))
    earlier: dict[str, Row] = {}
    steps = []
    for row in rows:
        try:
            row = _checked(row)
            first = earlier.setdefault(row.username.casefold(), row)
            if first is not row:
                raise ValueError(_("row %(row)d has the same username") % {"row": first.number})
            student = _own_account(row, accounts[row.username.casefold()])
        except ValueError as error:
            steps.append(Step(row, Outcome.REFUSE, str(error)))
        else:
            enrolment = enrolled.get(student.pk) if student else None
            renames = bool(student and student.pk in made and _improves(row.name, student.name))
            outcome = _outcome(row, student, enrolment, renames=renames)
            steps.append(Step(row, outcome, "", student, enrolment, renames))
    check_room(course, sum(step.outcome in (Outcome.CREATE, Outcome.ENROL) for step in steps))
    return steps


def _accounts_like(rows: Sequence[Row]) -> Iterator[User]:
    found: set[int] = set()
    for chunk in chunks((User.normalize_username(row.username) for row in rows), 2000):
        # SQLite lowers only ASCII letters, so the usual spellings are also asked for whole.
        spellings = {
            form for name in chunk for form in (name, name.lower(), name.upper(), name.title())
        }
        people = User.objects.alias(lower=Lower("username"))
        for person in people.filter(Q(lower__in=spellings) | Q(username__in=spellings)):
            if person.pk not in found:
                found.add(person.pk)
                yield person


def _checked(row: Row) -> Row:
    if len(row.name) > 200 or len(row.group) > 60:
        raise ValueError(_("a name has at most 200 characters, and a group at most 60"))
    if is_blank(row.username):
        raise ValueError(_("it has no username"))
    return row._replace(username=clean_username(row.username))


def _own_account(row: Row, alike: list[User]) -> User | None:
    """Returns the account that a row means, or None if it is new.

    No error tells anything else about someone's account.
    """
    alike = [person for person in alike if person.username == row.username] or alike
    if not alike:
        if " " in row.username:
            raise ValueError(_("a new username cannot hold a space"))
        return None
    if len(alike) > 1:
        raise ValueError(_("several accounts differ from this username only in letter case"))
    (person,) = alike
    if person.can_teach:
        raise ValueError(_("this username is not a student's"))
    given, held = set(words(row.name)), set(words(person.name))
    if not (given <= held or held <= given):
        raise ValueError(
            _(
                "this username belongs to someone with another name. Choose another username, "
                "or give the student the course code"
            )
        )
    return person


def _improves(given: str, held: str) -> bool:
    """Tells whether a name adds to the stored one or respells it, and drops none of its words."""
    return given not in ("", held) and Counter(words(given)) >= Counter(words(held))


def _outcome(
    row: Row, student: User | None, enrolment: Enrolment | None, *, renames: bool
) -> Outcome:
    if student is None:
        return Outcome.CREATE
    if enrolment is None:
        return Outcome.ENROL
    moves = row.group.casefold() not in ("", str(enrolment.group or "").casefold())
    return Outcome.UPDATE if moves or renames else Outcome.KEEP


@transaction.atomic
def enrol_roster(teacher: User, course: Course, rows: Sequence[Row]) -> list[NewPassword]:
    """Enrols a class list, less the rows that the plan refuses.

    Returns the new accounts' passwords.
    """
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    steps = [step for step in plan_roster(course, rows) if step.outcome != Outcome.REFUSE]
    groups = ensure_groups(course, (step.row.group for step in steps))
    new_passwords, enrolments = [], []
    for row, outcome, _problem, student, enrolment, renames in steps:
        group = groups.get(row.group.casefold())
        if student is None:
            student = User(username=row.username, name=row.name)
            new_passwords.append(NewPassword(student, generate_password(student)))
        if enrolment is None:
            enrolments.append(Enrolment(course=course, student=student, group=group))
        elif outcome == Outcome.UPDATE:
            enrolment.group = group or enrolment.group
            enrolment.save(update_fields=["group"])
        if renames:
            User.objects.filter(pk=student.pk).update(name=row.name)
    User.objects.bulk_create(new_password.person for new_password in new_passwords)
    Enrolment.objects.bulk_create(enrolments)
    course.accounts_made.add(*(new_password.person for new_password in new_passwords))
    note_change(course)
    audit(teacher, Action.ROSTER_IMPORTED, f"{course} ({len(enrolments)})")
    return new_passwords
