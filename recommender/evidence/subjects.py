"""Objects on the subjects that a student chose, or that their courses cover."""

import numpy as np

from recommender.arrays import Ints
from recommender.batch import Batch
from recommender.evidence.popularity import most_popular_on
from recommender.method import Candidates, Finding, Method, graded


def always_include(batch: Batch, depth: int) -> list[Ints]:
    chosen = (batch.students.interests, batch.students.course_subjects)
    students = np.concatenate([lists.rows for lists in chosen])
    topics = np.concatenate([lists.items for lists in chosen])
    on_topic = most_popular_on(batch, students, topics, depth)[0]
    return [on_topic, batch.keys_of(batch.students.lesson_objects)]


def find(candidates: Candidates) -> dict[str, Finding]:
    return {
        "in_interests": candidates.on_subjects(candidates.students.interests),
        "in_course_subject": candidates.on_subjects(candidates.students.course_subjects),
        "in_course_lesson": Finding(candidates.listed_in(candidates.students.lesson_objects)),
    }


METHOD = Method(
    "subjects",
    graded("in_interests", "in_course_subject", "in_course_lesson"),
    find,
    always_include=always_include,
    is_about_next_step=False,
    position=7,
)
