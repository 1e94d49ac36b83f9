"""Search: the database finds the matches, arrays count the facets, and arguments give the order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models.functions import Coalesce

from portal.accounts.models import User
from portal.advice.facets import Facet, Facets
from portal.advice.recommendations import Recommendation, batch_of, justified
from portal.advice.snapshots import current_engine
from portal.catalogue.matching import match
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.courses.access import visible_objects
from recommender.evidence.batch import ANY_DEVICE, Equipment
from recommender.searching import order_matches


@dataclass(frozen=True)
class Result:
    object: LearningObject
    advice: Recommendation | None
    """None for a match too far down, or too new, to have been argued."""


@dataclass(frozen=True)
class Results:
    total: int
    results: list[Result]
    facets: list[Facet]


def search(
    person: User,
    query: str,
    chosen: Mapping[str, Any],
    window: slice,
    device: Equipment = ANY_DEVICE,
) -> Results:
    """Reorders the matches, and hides none that the person may see."""
    engine, tree, visible = current_engine(), SubjectTree.load(), visible_objects(person)
    matches = match(visible, query, tree)
    # A copy stands for its first, whose own record may lack the words.
    found = np.unique(
        np.array(matches.everywhere.values_list(Coalesce("copy_of", "pk"), flat=True), np.int64)
    )
    facets = Facets(engine.snapshot.catalogue, found, chosen, tree)
    batch = batch_of(engine, [person], device=device)
    ordered, debate = order_matches(
        batch, engine.program, facets.kept, matches.in_title, matches.exact
    )
    shown = ordered[window]
    argued = justified(
        [person], debate, debate.case.locate(shown[shown < debate.case.batch.width])[1]
    )
    advice = {one.object.pk: one for one in argued.values()}
    rest = visible.only(*SUMMARY_FIELDS).in_bulk(set(shown.tolist()) - advice.keys())
    results = [
        Result(advice[pk].object, advice[pk]) if pk in advice else Result(rest[pk], None)
        for pk in shown.tolist()
        if pk in advice or pk in rest
    ]
    return Results(len(ordered), results, facets.counted())
