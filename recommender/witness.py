"""Two premises that must hold of one and the same witness, as in rules O1 and K1."""

from collections.abc import Callable

import numpy as np

from recommender.arrays import Floats, Ints, top_in_group
from recommender.method import Facts, Finding


def with_one_witness(
    size: int, pairs: Ints, strengths: tuple[Floats, Floats], facts: Callable[[int], Facts]
) -> tuple[Finding, Finding]:
    """Finds two premises from each pair's best witness, such as one similar student.

    Each entry is a witness to one of `pairs`. The best is the one whose weaker premise is
    strongest.
    """
    weaker = np.minimum(*strengths)
    # The product only breaks ties, in favour of the witness whose other premise is stronger.
    best = top_in_group(pairs, weaker * (1 + 1e-3 * strengths[0] * strengths[1]), 1)
    best = best[weaker[best] > 0]
    witness = np.zeros(size, np.int64)
    witness[pairs[best]] = best
    both = np.zeros((2, size))
    both[:, pairs[best]] = strengths[0][best], strengths[1][best]

    def facts_of_pair(pair: int) -> Facts:
        return facts(witness[pair])

    return Finding(both[0], facts_of_pair), Finding(both[1], facts_of_pair)
