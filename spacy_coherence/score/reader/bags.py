"""What a reader adds to the search for the order of a bag of sentences."""

import numpy as np

from ..models.terms import Terms

READ_WHOLE, _RIVALS = 7, 3
# Beside the head for it, two things put a sentence early: that others follow it better than it
# follows them, and that it can open a text. Set on the development half.
_FOLLOWED_SHARE, _OPENING_SHARE = 1 / 3, 1 / 6


def pairs_to_read(follows: np.ndarray) -> np.ndarray:
    """A mask. Of a large bag, only the pairs that lead in the link model's `follows`."""
    is_read = ~np.eye(len(follows), dtype=bool)
    if len(follows) > READ_WHOLE:
        scores = np.where(is_read, follows, -np.inf)
        after, before = (np.sort(scores, axis).take([-_RIVALS], axis) for axis in (1, 0))
        is_read &= (scores >= after) | (scores >= before)
    return is_read


def pair_terms(
    is_read: np.ndarray, follows: np.ndarray, later: np.ndarray, opens: np.ndarray
) -> dict[str, Terms]:
    """From the log-odds for each pair as a text of its own, which are 0 where it was not read."""
    n = len(is_read)
    start = opens.sum(axis=1) / is_read.sum(axis=1).clip(min=1)
    precedes = later + _FOLLOWED_SHARE * follows * is_read.T
    before = (precedes - precedes.T) / min(n, READ_WHOLE)
    before += _OPENING_SHARE * (start[:, None] - start) / n
    return {
        "pairs": Terms.of(n, start=start, follows=follows),
        "pairs_precedence": Terms.of(n, before=before),
    }
