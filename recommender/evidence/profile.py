"""How an object's metadata suits a student's profile: the leaves of rules C1 to C4."""

import numpy as np

from recommender.arrays import Ints, contains, join
from recommender.batch import Batch
from recommender.evidence.popularity import most_popular_on
from recommender.method import Candidates, Finding, Method, where_known, yes_no
from recommender.tables.popular import trait_topics

RECENT_DAYS = 5 * 365.25


def always_include(batch: Batch, depth: int) -> list[Ints]:
    people = batch.students
    liked = trait_topics("medium", people.media), trait_topics("resource_styles", people.style)
    students, topics = map(np.concatenate, zip(*liked, strict=True))
    return [most_popular_on(batch, students, topics, depth // 2)[0]]


def find(candidates: Candidates) -> dict[str, Finding]:
    facts, students, student = candidates.facts, candidates.students, candidates.student
    style, language = students.style[student], students.language[student]
    age = candidates.batch.today - facts["day"]
    spare_time = students.time_limit[student] - facts["seconds"]
    has_language = facts["language"] > 0
    return {
        "resource_suits_style": _overlap(style, facts["resource_styles"]),
        "interactivity_suits_style": _overlap(style, facts["interactivity_styles"]),
        "atomic": Finding(facts["atomic"]),
        "final": Finding(facts["final"]),
        "preferred_language": where_known(
            language == facts["language"], (language > 0) & has_language
        ),
        "preferred_format": _overlap(students.media[student], facts["medium"]),
        "updated": where_known(age < RECENT_DAYS, facts["day"] > 0),
        "fits_time": where_known(spare_time >= 0, ~np.isnan(spare_time)),
        "readable": where_known(
            contains(students.reads.keys(), join(student, facts["language"])),
            (students.reads.lengths[student] > 0) & has_language,
        ),
    }


def _overlap(wanted: Ints, offered: Ints) -> Finding:
    return where_known((wanted & offered) > 0, (wanted > 0) & (offered > 0))


METHOD = Method(
    "profile",
    yes_no(
        "resource_suits_style",
        "interactivity_suits_style",
        "atomic",
        "final",
        "preferred_language",
        "preferred_format",
        "updated",
        "fits_time",
        "readable",
    ),
    find,
    always_include=always_include,
    is_about_next_step=False,
    position=6,
)
