"""Who sees and who teaches which courses."""

from django.db.models import QuerySet

from portal.accounts.models import User
from portal.courses.models import Course


def taught_courses(person: User) -> QuerySet[Course]:
    if person.is_admin:
        return Course.objects.all()
    if not person.can_teach:
        return Course.objects.none()
    return Course.objects.filter(pk__in=person.courses_taught.values("pk"))


def visible_courses(person: User) -> QuerySet[Course]:
    return taught_courses(person) | Course.objects.filter(pk__in=person.courses.values("pk"))
