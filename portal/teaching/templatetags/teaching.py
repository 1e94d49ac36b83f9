from typing import Any

from django import template
from django.db.models import Count

from portal.accounts.models import User
from portal.courses.models import Course
from portal.teaching.alerts import alerts_for

register = template.Library()


@register.inclusion_tag("teaching/own_courses.html")
def own_courses(teacher: User) -> dict[str, Any]:
    """Lists a teacher's own courses on the home page. An admin reaches others' under Manage."""
    courses = teacher.courses_taught.annotate(size=Count("enrolments")).order_by("title", "pk")
    current = [course for course in courses if course.state != Course.State.ARCHIVED]
    alerts = alerts_for([course.pk for course in current])
    return {
        "current": [(course, len(alerts[course.pk])) for course in current],
        "archived": [course for course in courses if course not in current],
    }
