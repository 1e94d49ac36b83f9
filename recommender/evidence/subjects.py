"""Objects on the subjects that a student chose, or that their courses cover."""

import numpy as np

from recommender.arrays import Ints
from recommender.evidence.batch import Batch
from recommender.evidence.case import Case, Finding, Method, graded
from recommender.evidence.popularity import from_shelves


def assure(batch: Batch, depth: int) -> list[Ints]:
    chosen = (batch.students.interests, batch.students.course_subjects)
    students = np.concatenate([lists.rows for lists in chosen])
    topics = np.concatenate([lists.items for lists in chosen])
    on_topic = from_shelves(batch, students, topics, depth)[0]
    return [on_topic, batch.keys_of(batch.students.lesson_objects)]


def find(case: Case) -> dict[str, Finding]:
    return {
        "in_interests": case.on_subjects(case.students.interests),
        "in_course_subject": case.on_subjects(case.students.course_subjects),
        "in_course_lesson": Finding(case.listed_in(case.students.lesson_objects)),
    }


METHOD = Method(
    "subjects",
    graded("in_interests", "in_course_subject", "in_course_lesson"),
    find,
    assure=assure,
    is_about_next_step=False,
)
