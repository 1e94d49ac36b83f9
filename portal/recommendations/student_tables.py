"""Finds, in one query, which tables hold anything about a student.

Most are empty for most students, and building a queryset costs more than running it.
"""

from itertools import compress

from django.db import connection
from django.db.models import Model

from portal.activity.models import Dismissal
from portal.assessment.models import Refresher
from portal.core.request_cache import once_per_request
from portal.courses.guidance import Ids
from portal.courses.models import Enrolment
from portal.paths.models import Goal, LikedObject
from portal.profiles.models import Interest

_OWN = "student_id = %(student)s"
_CONDITIONS: dict[type[Model], str] = {
    **dict.fromkeys((Dismissal, Interest, LikedObject, Refresher), _OWN),
    Goal: f"{_OWN} OR course_id IN (SELECT course_id FROM {Enrolment._meta.db_table} WHERE {_OWN})",
}
_QUERY = "SELECT " + ", ".join(
    f"EXISTS (SELECT 1 FROM {model._meta.db_table} WHERE {condition})"
    for model, condition in _CONDITIONS.items()
)


def tables_to_read(students: Ids) -> frozenset[type[Model]]:
    """Returns the models that have rows for one student. For several, it returns them all."""
    if isinstance(students, list) and len(students) == 1:
        return _tables_with_rows(students[0])
    return frozenset(_CONDITIONS)


@once_per_request
def _tables_with_rows(student: int) -> frozenset[type[Model]]:
    with connection.cursor() as cursor:
        cursor.execute(_QUERY, {"student": student})
        return frozenset(compress(_CONDITIONS, cursor.fetchone()))
