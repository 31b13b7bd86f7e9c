"""Evidence on what holds a text together: at each cut between sentences, and for each sentence."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from .models.link.network import Scores
from .models.topic import TopicSimilarity

_WINDOWS = np.array([1, 2, 4, 10, 40])  # sentences on either side of a cut
_CHUNK = 160
_RANKS = np.array([1, 2, 4, 100])  # of a sentence's nearest relatives


def chunks(n: int) -> Iterator[tuple[slice, slice]]:
    """Parts of a text with a margin on both sides, and which of their cuts are their own."""
    margin = int(_WINDOWS[-1])
    for first in range(0, n - 1, _CHUNK):
        start = max(first - margin, 0)
        own = slice(first - start, first - start + _CHUNK)
        yield slice(start, min(first + _CHUNK + margin + 1, n)), own


def network_at_cuts(scores: Scores) -> dict[str, np.ndarray]:
    follows = scores.follows.diagonal(1)
    matrices = np.array([scores.related, np.tanh(scores.related / 2), scores.before])
    across, within = _means_at_cuts(matrices)
    edges = [scores.start[1:] - follows, scores.end[:-1] - follows]
    edges += [scores.start[1:] - scores.start.mean(), scores.end[:-1] - scores.end.mean()]
    return {
        "network across": across.reshape(-1, len(follows)).T,
        "network within": within[:2].reshape(-1, len(follows)).T,
        "network's best across": _best_across(scores.related[None]),
        "opens or closes": np.array(edges).T,
        "room": np.log(_sides(len(scores.start))),
    }


def relatives(scores: Scores, similarity: TopicSimilarity) -> dict[str, np.ndarray]:
    """How near each sentence is to the others of its bag, wherever they stand."""
    n = len(similarity.weight)
    matrices = np.array(
        [np.sqrt(similarity.gram_cosines), similarity.vector_cosines, scores.related]
    )
    matrices[:, np.arange(n), np.arange(n)] = np.inf
    ranks = np.minimum(_RANKS, n - 1)
    nearest = np.sort(matrices)[..., -2::-1].cumsum(axis=2)[..., ranks - 1] / ranks
    return {
        "relatives": np.hstack(list(nearest)),
        "substance": np.log1p(similarity.weight),
        "company": np.full(n, np.log(n)),
    }


def wording_at_cuts(similarity: TopicSimilarity) -> dict[str, np.ndarray]:
    """How much the two sides of each cut share, and how much each shares within itself."""
    n = len(similarity.weight)
    cosines = np.array([similarity.gram_cosines, similarity.vector_cosines], dtype=np.float64)
    # The cosine of the two sides as wholes, in which a sentence counts by how much it says.
    cross, left, right = _sums_at_cuts(cosines * (similarity.weight[:, None] * similarity.weight))
    wholes = cross / np.sqrt(np.abs(left * right) + 1)
    wholes[0] = np.log(np.abs(wholes[0]) + 0.005)
    cosines[0] = np.sqrt(cosines[0])
    across, within = _means_at_cuts(cosines)
    weights = np.log1p(similarity.weight)
    return {
        "sides": wholes.reshape(-1, n - 1).T,
        "wording across": across.reshape(-1, n - 1).T,
        "wording within": within.reshape(-1, n - 1).T,
        "wording's best across": _best_across(cosines),
        "size of the sides": np.log(_sides(n).clip(max=_WINDOWS[-1])),
        "substance of the sides": np.array(
            [
                *np.log1p(np.minimum(left[0, ::2], right[0, ::2]).clip(0)),
                abs(weights[1:] - weights[:-1]),
            ]
        ).T,
    }


@cache
def _sides(n: int) -> np.ndarray:
    """For each cut, the sizes of its smaller and its larger side."""
    cuts = np.arange(1, n)
    return np.sort(np.c_[cuts, n - cuts])


@cache
def _bounds(n: int) -> np.ndarray:
    """For each window and cut: where it starts, the cut, and where it ends."""
    return (np.arange(1, n) + np.outer((-1, 0, 1), _WINDOWS)[..., None]).clip(0, n).astype(np.int32)


def _sums_at_cuts(matrices: np.ndarray) -> tuple[np.ndarray, ...]:
    """Matrices by windows by cuts: the sums across the cut, on its left, and on its right."""
    count, n, _ = matrices.shape
    table = np.zeros((count, n + 1, n + 1))
    table[:, 1:, 1:] = matrices.cumsum(axis=1).cumsum(axis=2)
    corners = table.reshape(count, -1).take(_bounds(n)[:, None] * (n + 1) + _bounds(n), axis=1)
    strips = corners[:, 1:] - corners[:, :-1]
    blocks = strips[:, :, 1:] - strips[:, :, :-1]
    return blocks[:, 0, 1], blocks[:, 0, 0], blocks[:, 1, 1]


def _means_at_cuts(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Over the pairs across each cut, and over those on either side. Not for the first window."""
    n = matrices.shape[1]
    cross, left, right = _sums_at_cuts(matrices * (1 - np.eye(n)))
    before, after = _bounds(n)[1:] - _bounds(n)[:-1]
    n_within = np.maximum(before * (before - 1) + after * (after - 1), 1)
    return (cross / (before * after))[:, 1:], ((left + right) / n_within)[:, 1:]


def _best_across(matrices: np.ndarray) -> np.ndarray:
    """For each cut, the best match of a sentence on the other side: on average over all of them,
    and for the two beside the cut."""
    n = matrices.shape[1]
    is_after = np.arange(n) >= np.arange(1, n)[:, None]
    back = np.maximum.accumulate(matrices, axis=1)[:, :-1]
    forth = np.maximum.accumulate(matrices[:, ::-1], axis=1)[:, -2::-1]
    best = np.where(is_after, back, forth)
    beside = best.diagonal(0, 1, 2), best.diagonal(1, 1, 2)
    return np.vstack([best.mean(axis=2), best.max(axis=2), *beside]).T
