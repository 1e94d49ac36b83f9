"""Finds which of some objects match what a person typed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from portal.catalogue import search_index
from portal.catalogue.listing import Listing
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import current_revision
from portal.core.text import words
from recommender.arrays import NO_IDS, Bools, Ints

MAX_QUERY_LENGTH = 1000
MAX_WORDS = 12
TITLES_COMPARED = 200
"""How many of the shortest titles that hold every word are compared with the query.

An exact match is always among them.
"""


class Matches(NamedTuple):
    everywhere: Ints
    in_title: Ints
    exact: list[int]


def match(listing: Listing, among: Bools, query: str) -> Matches:
    """Finds the objects in `among` that match a query.

    Every word must begin a word of the object or of its subjects, or be a typo for one.
    """
    wanted, subjects = search_index.index_words(query)[:MAX_WORDS], listing.tree.by_word
    if not wanted:
        return Matches(NO_IDS if query.strip() else listing.ids_in(among), NO_IDS, [])

    def ids_with_prefix(beginnings: Sequence[str]) -> Bools:
        stems = tuple(word for word in beginnings if len(word) >= search_index.SHORTEST_PREFIX)
        named = {
            pk
            for word, pks in subjects.items()
            if word in beginnings or word.startswith(stems)
            for pk in pks
        }
        tagged = listing.tagged[np.isin(listing.tags, listing.tree.below(named))]
        found = listing.mask(search_index.ids_with_prefix("body", beginnings))
        found[tagged] = True
        return among & found

    everywhere = titled = among
    for word in wanted:
        forms = search_index.singulars(word)
        if not (found := ids_with_prefix(forms)).any():
            known = [*search_index.vocabulary(current_revision()), *subjects]
            forms += search_index.corrections(word, [other for other in known if other != word])
            found = ids_with_prefix(forms)
        everywhere = everywhere & found
        titled = titled & listing.mask(search_index.ids_with_prefix("title", forms))
    in_title = listing.ids_in(titled)
    shortest = in_title[listing.title_length[titled].argsort(kind="stable")[:TITLES_COMPARED]]
    typed = words(query)
    titles = LearningObject.objects.filter(pk__in=shortest.tolist()).values_list("pk", "title")
    exact = [pk for pk, title in titles if words(title) == typed]
    return Matches(listing.ids_in(everywhere), in_title, exact)
