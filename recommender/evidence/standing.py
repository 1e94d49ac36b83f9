"""Whether an object may be offered at all: visibility, teachers' decisions, cost and quality."""

import numpy as np

from recommender.arrays import Ints, lookup
from recommender.evidence.batch import Batch
from recommender.evidence.case import Case, Facts, Finding, Method, where_known, yes_no

QUALITY_BAR = 0.7
ENOUGH_RATERS = 5
RATING_SPREAD = 1.2
"""A typical standard deviation of five-star ratings. The estimate errs two standard errors high."""


def assure(batch: Batch, depth: int) -> list[Ints]:
    return [batch.keys_of(batch.students.approved)]


def find(case: Case) -> dict[str, Finding]:
    facts, students, tally = case.facts, case.students, case.snapshot.usage.tally
    raters = lookup(tally.raters, case.object)
    stars = lookup(tally.stars, case.object)
    optimistic_mean = (stars + 2 * RATING_SPREAD * np.sqrt(raters)) / np.maximum(raters, 1)
    rated_enough = raters >= ENOUGH_RATERS
    rated_low = rated_enough & (optimistic_mean / 5 < QUALITY_BAR)
    reviewed_low = facts["quality"] < QUALITY_BAR
    low_quality = where_known(rated_low | reviewed_low, rated_enough | (facts["quality"] >= 0))
    return {
        "visible": Finding(facts["audience"] >= students.audience[case.student]),
        "discovering": Finding(np.full(len(case), case.batch.discovering)),
        "opened": Finding(case.batch.recency[case.keys] > 0),
        "teacher_approved": Finding(case.among(case.batch.keys_of(students.approved))),
        "teacher_rejected": Finding(case.among(case.batch.keys_of(students.rejected))),
        "costs_money": Finding(facts["paid"]),
        "institution_licensed": Finding(facts["licensed"]),
        "low_quality": Finding(
            low_quality.strength, lambda pair: Facts(learners=int(raters[pair] * rated_low[pair]))
        ),
    }


METHOD = Method(
    "standing",
    yes_no(
        "visible",
        "discovering",
        "opened",
        "teacher_approved",
        "teacher_rejected",
        "costs_money",
        "institution_licensed",
        "low_quality",
    ),
    find,
    assure=assure,
)
