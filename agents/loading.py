"""The database as the recommender's inputs."""

from portal.accounts.models import Role, User
from portal.activity.models import Event
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.text import folded
from portal.courses.models import Course, Material
from portal.recommendations.object_facts import load_taxonomy, object_facts
from portal.recommendations.shown import load_suggestions
from portal.recommendations.student_facts import as_students, load_log, student_facts
from recommender.arrays import Lists
from recommender.catalogue import Catalogue
from recommender.history import Log
from recommender.learning.campus import Campus
from recommender.learning.content import Descriptions
from recommender.students import Students

UNUSED = ("password", "username", "name", "last_login")


def load_campus() -> Campus:
    students, catalogue = load_learners(load_log(Event.objects.all())), load_catalogue()
    return Campus(catalogue, students.within(catalogue), load_suggestions())


def load_learners(log: Log) -> Students:
    # Teachers look at objects in order to judge them, which says nothing about learning from them.
    learners = User.objects.filter(role=Role.STUDENT)
    ids = learners.values_list("pk", flat=True)
    facts = student_facts(learners.select_related("profile").defer(*UNUSED), ids, unlimited=True)
    return as_students(facts, log)


def load_catalogue() -> Catalogue:
    return Catalogue().updated(object_facts(LearningObject.objects.all()), load_taxonomy())


def load_descriptions() -> Descriptions:
    texts, authorships = {}, []
    rows = LearningObject.objects.values_list("pk", "title", "keywords", "description", "authors")
    for pk, title, keywords, description, authors in rows.iterator():
        texts[pk] = " ".join((title, title, *keywords, description))  # The title counts twice.
        authorships += [(name, pk) for name in set(map(folded, authors)) if name]
    return Descriptions(texts, Lists.of(grouped(authorships).values()), load_taught())


def load_taught() -> Lists:
    """Each course's objects, in the order of its lessons."""
    materials = Material.objects.exclude(lesson__course__state=Course.State.DRAFT)
    ordered = materials.order_by("lesson__position", "lesson", "position")
    return Lists.of(
        map(dict.fromkeys, grouped(ordered.values_list("lesson__course", "object")).values())
    )
