"""Finds the subjects and objects that a typed goal may mean, and reads the one that is picked."""

from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from portal.accounts.requests import caller
from portal.catalogue.models import LearningObject, Subject
from portal.catalogue.search_index import SHORTEST_PREFIX, singulars
from portal.core.text import words
from portal.core.web import number_in
from portal.courses.access import visible_objects, visible_subjects
from portal.search.picker import picker_results

SUBJECTS = 5


def goal_results(request: HttpRequest) -> dict[str, Any]:
    """Returns the matching `subjects`, each with its path, and what `picker_results` finds."""
    found = picker_results(request)
    typed = [word for word in words(found["query"]) if len(word) >= SHORTEST_PREFIX]
    if not typed:
        return found
    tree = visible_subjects(caller(request))
    stems = [tuple(singulars(word)) for word in typed]

    def closeness(name: str) -> tuple[float, int]:
        """Scores a subject's name by how much of it was typed, since people type sentences."""
        own = [word for word in words(name) if len(word) >= SHORTEST_PREFIX]
        hits = sum(any(word.startswith(stem) for stem in stems) for word in own)
        return hits / max(len(own), 1), hits

    scores = {pk: max(map(closeness, subject.names)) for pk, subject in tree.by_id.items()}
    best = [
        pk for pk in sorted(scores, key=scores.__getitem__, reverse=True) if scores[pk][0] >= 1 / 3
    ]
    return found | {"subjects": [(pk, tree.written(pk)) for pk in best[:SUBJECTS]]}


def chosen_goal(request: HttpRequest) -> LearningObject | Subject:
    person = caller(request)
    if "subject" not in request.POST:
        return get_object_or_404(visible_objects(person), pk=number_in(request.POST, "object"))
    if subject := visible_subjects(person).by_id.get(number_in(request.POST, "subject")):
        return subject
    raise Http404
