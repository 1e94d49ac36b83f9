"""What the device in use can play, and what is heavy for its connection (ELSA's constraints)."""

import numpy as np

from recommender.arrays import Floats, ramp
from recommender.method import Candidates, Finding, Method, graded, yes_no
from recommender.traits import Medium

LIGHT_BYTES = 2e6
HEAVY_BYTES = 50e6
VIDEO_OF_UNKNOWN_SIZE = 0.5


def _heaviness(candidates: Candidates) -> Floats:
    if not candidates.batch.device.is_slow:
        return np.zeros(len(candidates))
    size = candidates.facts["size"]
    weight = ramp(np.log(np.fmax(size, 1)), np.log(LIGHT_BYTES), np.log(HEAVY_BYTES))
    is_video = candidates.facts["medium"] == Medium.VIDEO
    return np.where(size > 0, weight, VIDEO_OF_UNKNOWN_SIZE * is_video)


def find(candidates: Candidates) -> dict[str, Finding]:
    return {
        "unplayable": Finding(candidates.batch.cannot_play(candidates.object)),
        "heavy_for_connection": Finding(_heaviness(candidates)),
    }


METHOD = Method(
    "device",
    yes_no("unplayable") | graded("heavy_for_connection"),
    find,
    is_about_next_step=False,
    is_evaluated=False,
    position=5,
)
