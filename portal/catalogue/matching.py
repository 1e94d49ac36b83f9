"""Which of some objects match what a person typed."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from portal.catalogue import index
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Tag, current_revision
from portal.catalogue.subjects import SubjectTree
from portal.core.grouping import grouped
from portal.core.text import words

MAX_QUERY_LENGTH = 1000
MAX_WORDS = 12
TITLES_COMPARED = 2000


class Matches(NamedTuple):
    everywhere: QuerySet[LearningObject]
    in_title: list[int]
    exact: list[int]


def match(objects: QuerySet[LearningObject], query: str, tree: SubjectTree) -> Matches:
    """Every word must begin a word of the object or of its subjects, or be a typo for one."""
    wanted = index.index_words(query)[:MAX_WORDS]
    if not wanted:
        return Matches(objects.none() if query.strip() else objects, [], [])
    subjects = grouped(
        (word, pk) for pk, subject in tree.by_id.items() for word in words(" ".join(subject.names))
    )

    def holds(beginnings: Sequence[str]) -> Q:
        stems = tuple(word for word in beginnings if len(word) >= index.SHORTEST_PREFIX)
        named = {
            pk
            for word, pks in subjects.items()
            if word in beginnings or word.startswith(stems)
            for pk in pks
        }
        tagged = Tag.objects.filter(subject__in=tree.below(named)).values("learningobject")
        return Q(pk__in=index.holding("body", beginnings)) | Q(pk__in=tagged)

    everywhere = titled = objects
    for word in wanted:
        forms = index.singulars(word)
        if not objects.filter(holds(forms)).exists():
            known = [*index.vocabulary(current_revision()), *subjects]
            forms += index.corrections(word, [other for other in known if other != word])
        everywhere = everywhere.filter(holds(forms))
        titled = titled.filter(pk__in=index.holding("title", forms))
    shortest_first = titled.order_by(Length("title"), "pk").values_list("pk", "title")
    titles = dict(shortest_first[:TITLES_COMPARED])
    exact = [pk for pk, title in titles.items() if words(title) == words(query)]
    return Matches(everywhere, list(titles), exact)
