"""A student's interest in each category, week by week."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.clock import milliseconds, moment_of
from portal.catalogue.models import Subject
from portal.recommendations.id_mapping import category_subject_ids
from portal.recommendations.snapshots import current_engine
from portal.recommendations.student_facts import load_students
from portal.recommendations.wording.clusters import cluster_name
from recommender.arrays import Floats
from recommender.history import DAY
from recommender.interests import Interests

WEEKS = 12
MOST_SHOWN = 8


class Series(NamedTuple):
    subject: Subject | None
    name: str
    values: list[float]

    @property
    def trend(self) -> int:
        """Over the last month: 1 for rising, and -1 for fading."""
        return int(np.sign(round(self.values[-1] - self.values[-5], 1)))


class Timeline(NamedTuple):
    series: list[Series]
    start: datetime
    end: datetime
    highest: float


def interest_timeline(person: User) -> Timeline | None:
    """Up to today or, after a long absence, up to the last activity."""
    snapshot, student = load_students([person], current_engine().snapshot)
    content, subject_ids = snapshot.content, category_subject_ids(snapshot)
    if not len(student.log):
        return None
    today, last = milliseconds(timezone.now()) // DAY, int(student.log.time[-1]) // DAY
    days = (max(today, last) if today - last < 7 * WEEKS / 2 else last) - 7 * np.arange(WEEKS)[::-1]

    def interest_on(day: int) -> Floats:
        log = student.log.take(np.flatnonzero(student.log.time // DAY <= day))
        return Interests.of(replace(student, log=log), content.categories, day).overall

    table = np.concatenate([interest_on(day) for day in days.tolist()]).T
    order = np.lexsort((-table.max(axis=1), -table[:, -1]))[:MOST_SHOWN]
    subjects = Subject.objects.in_bulk([subject_ids[category] for category in order])
    series = []
    for category in order[table[order].any(axis=1)].tolist():
        if subject := subjects.get(subject_ids[category]):
            series.append(Series(subject, str(subject), table[category].tolist()))
        elif not any(subject_ids):
            name = cluster_name(content.clusters.description(category))
            series.append(Series(None, name, table[category].tolist()))
    start, end = (moment_of(int(day) * DAY + DAY // 2) for day in days[[0, -1]])
    return Timeline(series, start, end, float(table.max())) if series else None
