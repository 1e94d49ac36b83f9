"""How often a right subject is among the three suggested, for a fifth of the objects at a time.

python -m benchmarks.tagging TABLE…
"""

import os
import sys
from dataclasses import replace

import django
import numpy as np

from benchmarks.installation import on_each_table
from recommender.arrays import NO_LISTS

FOLDS = 5


def measure() -> None:
    """Prints the share of right suggestions, in the home that ERGO_HOME names."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
    django.setup()
    from agents.loading import load_catalogue, load_descriptions
    from recommender.learning.tagging import suggest_subjects

    catalogue = load_catalogue()
    texts = load_descriptions(catalogue).texts
    tagged = np.random.default_rng(0).permutation(np.flatnonzero(catalogue.subjects.lengths))
    # A file that is sorted by subject gives the answer away through its order.
    unrelated = catalogue.facts.copy()
    unrelated["repository"] = np.arange(len(unrelated))
    text_alone = replace(catalogue, facts=unrelated, requires=NO_LISTS)
    for name, known in (("as shipped", catalogue), ("text alone", text_alone)):
        hits: list[bool] = []
        for held_out in np.array_split(tagged, FOLDS):
            blind = replace(known, subjects=known.subjects.replaced(held_out, NO_LISTS))
            guesses = suggest_subjects(blind, texts, held_out)
            hits += (bool(np.isin(guesses[pk], known.subjects[pk]).any()) for pk in held_out)
        print(f"{name}: {np.mean(hits):.1%} of {len(tagged):,} objects", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        on_each_table("benchmarks.tagging")
    else:
        measure()
