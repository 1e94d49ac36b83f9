"""Whether an object may be offered at all: visibility, teachers' decisions, cost and quality."""

import numpy as np

from recommender.arguments.program import Scale
from recommender.arrays import Ints
from recommender.evidence.case import Batch, Case, Facts, Finding, Method, where_known

QUALITY_BAR = 0.7
ENOUGH_RATERS = 5
RATING_SPREAD = 1.2
"""A typical standard deviation of five-star ratings. The estimate errs two standard errors high."""


def propose(batch: Batch, depth: int) -> Ints:
    return batch.students.approved.keys()


def find(case: Case) -> dict[str, Finding]:
    facts, students, tally = case.facts, case.students, case.snapshot.tally
    raters = tally.raters.take(case.object, mode="clip")
    stars = tally.stars.take(case.object, mode="clip")
    optimistic_mean = (stars + 2 * RATING_SPREAD * np.sqrt(raters)) / np.maximum(raters, 1)
    rated_enough = raters >= ENOUGH_RATERS
    rated_low = rated_enough & (optimistic_mean / 5 < QUALITY_BAR)
    reviewed_low = facts["quality"] < QUALITY_BAR
    low_quality = where_known(rated_low | reviewed_low, rated_enough | (facts["quality"] >= 0))
    return {
        "visible": Finding(facts["audience"] >= students.audience[case.student]),
        "discovering": Finding(np.full(len(case), case.batch.discovering)),
        "opened": Finding(case.among(case.batch.opened)),
        "teacher_approved": Finding(case.among(students.approved.keys())),
        "teacher_rejected": Finding(case.among(students.rejected.keys())),
        "costs_money": Finding(facts["paid"]),
        "institution_licensed": Finding(facts["licensed"]),
        "low_quality": Finding(
            low_quality.strength, lambda pair: Facts(learners=int(raters[pair] * rated_low[pair]))
        ),
    }


METHOD = Method(
    dict.fromkeys(
        (
            "visible",
            "discovering",
            "opened",
            "teacher_approved",
            "teacher_rejected",
            "costs_money",
            "institution_licensed",
            "low_quality",
        ),
        Scale.YES_NO,
    ),
    find,
    propose,
)
