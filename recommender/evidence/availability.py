"""Whether an object may be offered at all: visibility, cost and quality."""

import numpy as np

from recommender.arrays import NO_IDS, lookup
from recommender.method import Candidates, Facts, Finding, Method, where_known, yes_no
from recommender.tables.usage import ENOUGH_RATERS, QUALITY_BAR


def find(candidates: Candidates) -> dict[str, Finding]:
    facts, students, tally = candidates.facts, candidates.students, candidates.snapshot.usage.tally
    raters = lookup(tally.raters, candidates.object)
    rated_enough = raters >= ENOUGH_RATERS
    rated_low = tally.is_rated_low(candidates.object)
    reviewed_low = facts["quality"] < QUALITY_BAR
    low_quality = where_known(rated_low | reviewed_low, rated_enough | (facts["quality"] >= 0))
    titled = candidates.batch.title_matches
    return {
        "visible": Finding(
            (facts["audience"] >= students.audience[candidates.student])
            | ((facts["for_lessons"] > 0) & candidates.listed_in(students.permitted))
        ),
        "discovering": Finding(
            candidates.batch.discovering & ~candidates.among(candidates.batch.repeatable)
        ),
        "opened": Finding(
            (candidates.batch.recency[candidates.keys] > 0) | candidates.listed_in(students.seen)
        ),
        "searching": Finding(np.full(len(candidates), titled is not None)),
        "title_matches": Finding(candidates.among(NO_IDS if titled is None else titled)),
        "is_copy": Finding(facts["copy_of"] > 0),
        "dead_link": Finding(facts["dead_link"] > 0),
        "costs_money": Finding(facts["paid"]),
        "institution_licensed": Finding(facts["licensed"]),
        "low_quality": Finding(
            low_quality.strength, lambda pair: Facts(learners=int(raters[pair] * rated_low[pair]))
        ),
    }


METHOD = Method(
    "availability",
    yes_no(
        "visible",
        "discovering",
        "opened",
        "searching",
        "title_matches",
        "is_copy",
        "dead_link",
        "costs_money",
        "institution_licensed",
        "low_quality",
    ),
    find,
    is_about_next_step=False,
    is_evaluated=False,
    position=1,
)
