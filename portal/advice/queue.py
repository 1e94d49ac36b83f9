"""What a course's students would be recommended, for its teachers to approve or reject."""

from dataclasses import dataclass

import numpy as np

from portal.advice.snapshots import current_engine, current_shortlists
from portal.advice.wording.titles import rule_title
from portal.catalogue.access import objects_for_students
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.courses.models import Course, Lesson

QUEUE_LENGTH = 20


@dataclass(frozen=True)
class Suggestion:
    object: LearningObject
    reach: int
    """The students whose shortlist holds it."""
    main_reason: str


def pending_suggestions(course: Course) -> list[Suggestion]:
    """On the course's subjects, if it has any, and neither decided nor in a lesson. By reach."""
    shortlists = current_shortlists()
    students = np.array(course.students.values_list("pk", flat=True), np.int64)
    _, positions = shortlists.objects.expand(students)
    suggested = shortlists.objects.items[positions]
    objects, entry, reach = np.unique(suggested, return_inverse=True, return_counts=True)

    in_lessons = Lesson.materials.through.objects.filter(lesson__course=course)
    settled = [
        *course.decisions.values_list("object", flat=True),
        *in_lessons.values_list("learningobject", flat=True),
    ]
    eligible = ~np.isin(objects, settled)
    if subjects := list(course.subjects.values_list("pk", flat=True)):
        topics = current_engine().snapshot.catalogue.topics.take(objects)
        eligible &= np.bincount(topics.rows, np.isin(topics.items, subjects), len(objects)) > 0

    order = np.lexsort((-np.bincount(entry, shortlists.score[positions]), -reach))
    first = order[eligible[order]][:QUEUE_LENGTH]
    loaded = objects_for_students().only(*SUMMARY_FIELDS).in_bulk(objects[first].tolist())

    def main_reason(index: int) -> str:
        leads = np.bincount(shortlists.lead[positions[entry == index]])
        return rule_title(str(shortlists.rules[leads.argmax()]))

    return [
        Suggestion(loaded[objects[index]], int(reach[index]), main_reason(index))
        for index in first
        if objects[index] in loaded
    ]
