"""What the device in hand can play, and what is heavy for its connection (ELSA's constraints)."""

import numpy as np

from recommender.arrays import Floats, ramp
from recommender.evidence.case import Case, Finding, Method, graded, yes_no
from recommender.traits import Medium

LIGHT_BYTES = 2e6
HEAVY_BYTES = 50e6
VIDEO_OF_UNKNOWN_SIZE = 0.5


def _heaviness(case: Case) -> Floats:
    if not case.batch.device.is_slow:
        return np.zeros(len(case))
    size = case.facts["size"]
    weight = ramp(np.log(np.fmax(size, 1)), np.log(LIGHT_BYTES), np.log(HEAVY_BYTES))
    is_video = case.facts["medium"] == Medium.VIDEO
    return np.where(size > 0, weight, VIDEO_OF_UNKNOWN_SIZE * is_video)


def find(case: Case) -> dict[str, Finding]:
    return {
        "unplayable": Finding(case.batch.cannot_play(case.object)),
        "heavy_for_connection": Finding(_heaviness(case)),
    }


METHOD = Method(
    "equipment",
    yes_no("unplayable") | graded("heavy_for_connection"),
    find,
    is_about_next_step=False,
)
