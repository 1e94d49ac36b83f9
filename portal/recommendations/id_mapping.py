"""Translates between the database's ids and the recommender's rows.

Ids have gaps: on PostgreSQL, even a dry run uses them up. So objects, subjects and students get
rows without gaps, and whatever goes into the recommender or comes out of it is translated here.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from recommender.arrays import Floats, Ints, Lists
from recommender.catalogue import Catalogue, ObjectFacts
from recommender.course_filter import CourseFilter
from recommender.id_map import IdMap
from recommender.learning.training_data import TrainingData
from recommender.method import Facts
from recommender.paths.goal_steps import Goals
from recommender.paths.planning import GoalTarget, Plan
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.students import OBJECTS, SUBJECTS, Students
from recommender.tables.community import Suggestions
from recommender.taxonomy import Taxonomy


def catalogue_with(
    catalogue: Catalogue,
    objects: Sequence[ObjectFacts],
    parents: dict[int, int | None],
    keeping_apart: Sequence[int],
) -> Catalogue:
    """Adds or replaces objects, and replaces the subject tree. New things get new rows."""
    mentioned = [pk for obj in objects for pk in (obj.id, obj.copy_of, *obj.requires)]
    tags = [pk for obj in objects for pk in obj.subjects]
    object_ids = catalogue.object_ids.extended(mentioned)
    subject_ids = catalogue.subject_ids.extended(list(parents))
    # Each list is translated at once, and then dealt out in the order in which it was made.
    object_rows = iter(object_ids.rows(mentioned).tolist())
    subject_rows = iter(subject_ids.rows(tags).tolist())
    in_rows = [
        obj._replace(
            id=next(object_rows),
            copy_of=next(object_rows),
            requires=list(islice(object_rows, len(obj.requires))),
            subjects=list(islice(subject_rows, len(obj.subjects))),
        )
        for obj in objects
    ]
    below = subject_ids.rows(list(parents)).tolist()
    above = subject_ids.rows([pk or 0 for pk in parents.values()]).tolist()
    tree = Taxonomy.of(
        dict(zip(below, above, strict=True)), subject_ids.rows(keeping_apart).tolist()
    )
    return replace(catalogue, object_ids=object_ids, subject_ids=subject_ids).updated(in_rows, tree)


def object_lists_in_rows(lists: Lists, catalogue: Catalogue) -> Lists:
    return replace(lists, items=catalogue.object_ids.rows(lists.items).astype(np.int32))


def students_in_rows(students: Students, catalogue: Catalogue, student_ids: IdMap) -> Students:
    """Translates students' facts and events. `student_ids` must have all of them."""
    rows = student_ids.rows(students.ids)
    if (rows[1:] < rows[:-1]).any():
        students, rows = students.take(rows.argsort()), np.sort(rows)
    log = replace(students.log, student=student_ids.rows(students.log.student).astype(np.int32))
    return (
        replace(students, ids=rows, log=log)
        .converted(OBJECTS, lambda ids: catalogue.object_ids.rows(ids).astype(np.int32))
        .converted(SUBJECTS, lambda ids: catalogue.subject_ids.rows(ids).astype(np.int32))
    )


def with_students(snapshot: Snapshot, students: Students) -> tuple[Snapshot, Students]:
    """Returns a copy of the snapshot that has a row for each student, and the students in rows."""
    snapshot = replace(snapshot, student_ids=snapshot.student_ids.extended(students.ids))
    students = students_in_rows(students, snapshot.catalogue, snapshot.student_ids)
    return snapshot, students.without_copies(snapshot.catalogue)


def training_data_in_rows(
    catalogue: Catalogue, students: Students, shown: Suggestions, student_ids: IdMap
) -> TrainingData:
    """Returns what learning starts from. Students whom `student_ids` lacks get new rows."""
    student_ids = student_ids.extended(students.ids)
    suggestions = Suggestions(
        student_ids.rows(shown.student),
        student_ids.rows(shown.peer),
        catalogue.object_ids.rows(shown.object),
    )
    students = students_in_rows(students, catalogue, student_ids).within(catalogue)
    return TrainingData(catalogue, students, suggestions, student_ids)


def target_in_rows(target: GoalTarget, catalogue: Catalogue) -> GoalTarget:
    objects = catalogue.object_ids.rows(target.objects).tolist()
    return GoalTarget(objects, catalogue.subject_ids.row(target.subject))


def goals_in_rows(goals: Goals, snapshot: Snapshot) -> Goals:
    targets = {goal: target for own in goals.values() for goal, target in own.items()}
    targets = {goal: target_in_rows(target, snapshot.catalogue) for goal, target in targets.items()}
    rows = snapshot.student_ids.rows(list(goals)).tolist()
    return {
        row: {goal: targets[goal] for goal in own}
        for row, own in zip(rows, goals.values(), strict=True)
    }


def course_filter_in_rows(course_filter: CourseFilter, catalogue: Catalogue) -> CourseFilter:
    return course_filter._replace(
        subjects=catalogue.subject_ids.rows(course_filter.subjects).tolist(),
        taught=catalogue.object_ids.rows(course_filter.taught).tolist(),
        approved=catalogue.object_ids.rows(course_filter.approved).tolist(),
    )


def facts_in_ids(facts: Facts, snapshot: Snapshot) -> Facts:
    subjects = facts.subject or facts.known_subject or facts.common_subject
    if not (facts.object or subjects or facts.peers):
        return facts
    subject = snapshot.catalogue.subject_ids.id
    return facts._replace(
        object=snapshot.catalogue.object_ids.id(facts.object),
        subject=subject(facts.subject),
        known_subject=subject(facts.known_subject),
        common_subject=subject(facts.common_subject),
        peers=tuple(map(snapshot.student_ids.id, facts.peers)),
    )


def plan_in_ids(plan: Plan, catalogue: Catalogue) -> Plan:
    obj = catalogue.object_ids.id
    steps = [
        step._replace(
            object=obj(step.object),
            needs=sorted(map(obj, step.needs)),
            leads_to=obj(step.leads_to),
            subject=catalogue.subject_ids.id(step.subject),
            in_place_of=obj(step.in_place_of),
        )
        for step in plan.steps
    ]
    left_out = {obj(row): rule for row, rule in plan.left_out.items()}
    return Plan(steps, list(map(obj, plan.done)), left_out, obj(plan.goal))


def link_in_ids(snapshot: Snapshot, source: int, target: int) -> tuple[int, int]:
    """Returns the kind of the graph's link between two rows, and the id of its subject or 0."""
    kind, subject = snapshot.graph.link_between(source, target)
    return kind, snapshot.catalogue.subject_ids.id(subject)


def category_subject_ids(snapshot: Snapshot) -> list[int]:
    """Returns the id of each category's subject, or 0 where the categories are clusters."""
    ids: list[int] = snapshot.catalogue.subject_ids.ids(
        snapshot.content.categories.subjects
    ).tolist()
    return ids


def shortlists_in_ids(
    shortlists: Shortlists, snapshot: Snapshot, students: Sequence[int]
) -> tuple[Ints, Ints, Floats]:
    """Returns the student, the object and the score of each entry on these students' lists."""
    owner, at = shortlists.objects.expand(snapshot.student_ids.rows(students))
    objects = snapshot.catalogue.object_ids.ids(shortlists.objects.items[at])
    return np.array(students, np.int64)[owner], objects, shortlists.score[at]
