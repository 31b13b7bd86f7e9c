"""What a reader adds to the search for the order of a bag of sentences."""

from collections.abc import Callable

import numpy as np

from ..models.terms import Terms

_READ_WHOLE, _RIVALS = 7, 3


def pair_terms(follows: np.ndarray, judge: Callable[[np.ndarray], np.ndarray]) -> dict[str, Terms]:
    """Of a large bag, only the pairs are read that lead in the link model's `follows`.

    For each pair of rows, `judge` gives the log-odds that the second comes directly after the
    first, and that it comes anywhere after it.
    """
    n = len(follows)
    is_read = ~np.eye(n, dtype=bool)
    if n > _READ_WHOLE:
        scores = np.where(is_read, follows, -np.inf)
        after, before = (np.sort(scores, axis).take([-_RIVALS], axis) for axis in (1, 0))
        is_read &= (scores >= after) | (scores >= before)
    judged = np.zeros((n, n, 2))
    judged[is_read] = judge(np.argwhere(is_read))
    precedes = judged[..., 1] - judged[..., 1].T
    return {
        "pairs": Terms.of(n, follows=judged[..., 0]),
        "pairs_precedence": Terms.of(n, before=precedes / min(n, _READ_WHOLE)),
    }
