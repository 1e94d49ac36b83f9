"""The database as the recommender's inputs."""

from portal.accounts.models import Role, User
from portal.activity.models import Event
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.text import folded
from portal.courses.guidance import Ids
from portal.courses.models import Course, Material
from portal.recommendations.id_mapping import object_lists_in_rows, training_data_in_rows
from portal.recommendations.object_facts import load_into, object_facts
from portal.recommendations.shown import load_suggestions
from portal.recommendations.student_facts import as_students, load_log, student_facts
from recommender.arrays import Lists
from recommender.catalogue import Catalogue
from recommender.history import Log
from recommender.id_map import IdMap
from recommender.learning.content import Descriptions
from recommender.learning.training_data import TrainingData
from recommender.students import Students

UNUSED = ("password", "username", "name", "last_login")


def load_training_data() -> TrainingData:
    students, catalogue = load_learners(load_log(Event.objects.all())), load_catalogue()
    return training_data_in_rows(catalogue, students, load_suggestions(), IdMap())


def learner_ids() -> Ids:
    """Returns the students' ids. What teachers open, they open to judge and not to learn from."""
    return User.objects.filter(role=Role.STUDENT).values_list("pk", flat=True)


def load_learners(log: Log) -> Students:
    learners = User.objects.filter(role=Role.STUDENT).select_related("profile").defer(*UNUSED)
    facts = student_facts(learners, learner_ids(), unlimited=True)
    return as_students(facts, log)


def load_catalogue() -> Catalogue:
    return load_into(Catalogue(), object_facts(LearningObject.objects.all()))


def load_descriptions(catalogue: Catalogue) -> Descriptions:
    texts, authorships = {}, []
    rows = LearningObject.objects.values_list("pk", "title", "keywords", "description", "authors")
    for pk, title, keywords, description, authors in rows.iterator():
        texts[pk] = " ".join((title, title, *keywords, description))  # The title counts twice.
        authorships += [(name, pk) for name in set(map(folded, authors)) if name]
    by_row = dict(zip(catalogue.object_ids.rows(list(texts)).tolist(), texts.values(), strict=True))
    by_author = object_lists_in_rows(Lists.of(grouped(authorships).values()), catalogue)
    return Descriptions(by_row, by_author, load_taught(catalogue))


def load_taught(catalogue: Catalogue) -> Lists:
    return object_lists_in_rows(Lists.of(taught_ids()), catalogue)


def taught_ids() -> list[list[int]]:
    """Returns each course's objects, in the order of its lessons."""
    materials = Material.objects.exclude(lesson__course__state=Course.State.DRAFT)
    ordered = materials.order_by("lesson__position", "lesson", "position")
    by_course = grouped(ordered.values_list("lesson__course", "object"))
    return [list(dict.fromkeys(objects)) for objects in by_course.values()]
