"""The catalogue's rows as the recommender's facts."""

import re
from collections.abc import Sequence
from functools import lru_cache, reduce
from math import nan
from operator import or_
from statistics import fmean
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from portal.catalogue import vocabularies as lom
from portal.catalogue.containers import container_bits, container_of
from portal.catalogue.kinds import Kind, kind_of
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK, LearningObject, Prerequisite, Subject
from portal.catalogue.saving import Tag
from portal.catalogue.subjects import HASHTAG, SubjectTree
from portal.catalogue.visibility import Visibility
from portal.core.grouping import grouped
from portal.core.text import folded
from portal.recommendations.id_mapping import catalogue_with
from recommender import traits
from recommender.catalogue import Audience, Catalogue, ObjectFacts


def load_into(catalogue: Catalogue, objects: Sequence[ObjectFacts]) -> Catalogue:
    """Returns the catalogue with these objects, and with the subject tree as it is stored."""
    apart = list(Subject.objects.filter(keeps_apart=True).values_list("pk", flat=True))
    return catalogue_with(
        catalogue, objects, dict(Subject.objects.values_list("pk", "parent")), apart
    )


def object_facts(objects: QuerySet[LearningObject]) -> list[ObjectFacts]:
    """Loads what the rules know about these objects, with the database's ids."""
    rows = list(
        objects.values_list(
            *("pk", "identifier", "visibility", "repository_id"),
            *("repository__is_enabled", "repository__is_licensed"),
            *("language", "format", "types", "interactivity_type", "structure", "status", "cost"),
            *("quality", "date", "learning_time", "duration", "difficulty", "aggregation_level"),
            *("interactivity_level", "semantic_density", "ages", "contexts"),
            *("is_withdrawn", "copy_of_id", "link_failures", "size", "coverage"),
            named=True,
        )
    )
    ids = objects.values("pk")
    tags = Tag.objects.filter(learningobject__in=ids).values_list("learningobject", "subject")
    subjects = grouped([*tags, *_hashtags(LearningObject.objects.filter(pk__in=ids))])
    links = Prerequisite.objects.filter(object__in=ids).exclude(required=None)
    requires = grouped(
        link
        for link in links.values_list("object", Coalesce("required__copy_of", "required"))
        if link[0] != link[1]
    )
    return [_facts(row, subjects[row.pk], requires[row.pk]) for row in rows]


def _hashtags(objects: QuerySet[LearningObject]) -> list[tuple[int, int]]:
    """Returns (object, subject) for each #tag in a description that names just one subject."""
    described = objects.filter(description__contains="#").values_list("pk", "description")
    tags = [(pk, folded(tag)) for pk, text in described for tag in HASHTAG.findall(text)]
    if not tags:
        return []
    named = SubjectTree.load().by_hashtag()
    return [(pk, named[tag][0]) for pk, tag in tags if len(named[tag]) == 1]


def _facts(row: Any, subjects: list[int], requires: list[int]) -> ObjectFacts:
    kind = kind_of(row.format, row.types)
    styles = (traits.STYLES_BY_RESOURCE_TYPE.get(term, 0) for term in row.types)
    audience = Audience.EVERYONE if row.visibility == Visibility.EVERYONE else Audience.TEACHERS
    is_listed = row.repository__is_enabled and not row.is_withdrawn
    return ObjectFacts(
        id=row.pk,
        identifier=row.identifier,
        subjects=subjects,
        requires=requires,
        repository=row.repository_id,
        audience=audience if is_listed else Audience.NOBODY,
        language=traits.language_id(lom.language_tag(row.language) or ""),
        medium=medium_of(kind),
        resource_styles=reduce(or_, styles, traits.STYLES_BY_MEDIUM.get(kind, 0)),
        interactivity_styles=traits.STYLES_BY_INTERACTIVITY.get(row.interactivity_type, 0),
        atomic=_is(row.structure, lom.STRUCTURE, "atomic"),
        final=_is(row.status, lom.STATUS, "final", "revised"),
        paid=_is(row.cost, lom.COST, "yes"),
        licensed=row.repository__is_licensed,
        quality=nan if row.quality is None else row.quality,
        day=row.date.toordinal() if row.date else nan,
        seconds=row.learning_time or row.duration or nan,
        level=lom.DIFFICULTY.place(row.difficulty),
        duration=row.duration or nan,
        aggregation=lom.AGGREGATION.place(row.aggregation_level),
        interactivity=lom.DEGREE.place(row.interactivity_level),
        density=lom.DEGREE.place(row.semantic_density),
        age=_middle_age(row.ages),
        resource_types=lom.RESOURCE_TYPE.flags(row.types),
        copy_of=row.copy_of_id or 0,
        dead_link=row.link_failures >= FAILURES_OF_A_DEAD_LINK,
        for_lessons=row.visibility == Visibility.LESSONS and is_listed,
        container=container_bits([container_of(row.format)]),
        size=row.size or nan,
        year=_middle_year(row.coverage),
        contexts=lom.CONTEXT.flags(row.contexts),
    )


@lru_cache
def medium_of(kind: str) -> int:
    return 0 if kind == Kind.OTHER else traits.Medium[kind.upper()].value


@lru_cache
def _middle_age(ages: str) -> float:
    return fmean([int(age) for age in re.findall(r"\b\d\d?\b", ages)[:2]] or [nan])


@lru_cache
def _middle_year(coverage: str) -> float:
    return fmean([int(year) for year in re.findall(r"\b\d{3,4}(?!\d)", coverage)[:2]] or [nan])


def _is(value: str, vocabulary: lom.Vocabulary, *terms: str) -> float:
    return float(value in terms) if value in vocabulary.labels else nan
