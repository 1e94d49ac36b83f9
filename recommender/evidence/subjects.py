"""Objects on the subjects that a student chose, or that their courses cover."""

import numpy as np

from recommender.arguments.program import Scale
from recommender.arrays import Ints, Lists, contains, join
from recommender.evidence.case import Batch, Case, Facts, Finding, Method
from recommender.evidence.popularity import from_shelves


def propose(batch: Batch, depth: int) -> Ints:
    chosen = (batch.students.interests, batch.students.course_subjects)
    students = np.concatenate([lists.rows for lists in chosen])
    return from_shelves(batch, students, np.concatenate([lists.items for lists in chosen]), depth)


def find(case: Case) -> dict[str, Finding]:
    topics = case.snapshot.catalogue.topics
    pairs, positions = topics.expand(case.object)
    topic = topics.items[positions]
    keys = join(case.student[pairs], topic)

    def on_one_of(subjects: Lists) -> Finding:
        matches = contains(subjects.keys(), keys)
        holds = np.zeros(len(case), bool)
        holds[pairs[matches]] = True
        return Finding(holds, lambda pair: Facts(subject=int(topic[matches & (pairs == pair)][-1])))

    return {
        "in_interests": on_one_of(case.students.interests),
        "in_course_subject": on_one_of(case.students.course_subjects),
    }


METHOD = Method(dict.fromkeys(("in_interests", "in_course_subject"), Scale.GRADED), find, propose)
