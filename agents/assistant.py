"""The assistant agent: each student's interests across their devices, and their partitions."""

from agents.drafts import fetch, keep
from portal.core.models import Job
from recommender.learning.campus import Campus
from recommender.learning.peers import Roll
from recommender.tables.content import Content


def assign_partitions(rebuild: Job) -> int:
    """Returns how many there are."""
    campus = fetch(rebuild, Campus)
    roll = Roll.of(campus.students, fetch(rebuild, Content).categories, campus.suggestions)
    keep(rebuild, roll)
    return len(roll.members)
