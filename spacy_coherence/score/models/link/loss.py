"""What the link network is trained to tell, and the gradient of how well it does."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import expit

from ..terms import centre_pairs
from .network import Scores

_SKIP_WEIGHT = 0.3
_BEFORE_WEIGHT = 2.0
_RELATED_WEIGHT = 1.0
_NEAR_PAIRS = np.array([0, 0.4, 0.2, 0.1, 0])  # their added weight, by distance
_IMPOSSIBLE = -1e4


def link_gradient(
    scores: Scores, sizes: Sequence[int], copies: dict[int, int]
) -> tuple[float, Scores]:
    """The bag holds texts of these `sizes`, each in its order. A single sentence is a stray one.

    `copies` maps the sentences after them to those that they repeat.
    """
    n = len(scores.start)
    gradients = Scores(*(np.zeros_like(array) for array in scores))
    loss = _related(scores.related, gradients.related, sizes, copies)
    texts = [np.arange(a, b) for a, b in pairwise(np.cumsum([0, *sizes])) if b - a > 1]
    # The boundary is one more node: it precedes the first sentence and follows the last.
    steps = np.full((n + 1, n + 1), _IMPOSSIBLE, dtype=np.float32)
    steps[:n, :n] = scores.follows
    skips = scores.skips.copy()
    for matrix in (steps[:n, :n], skips):
        np.fill_diagonal(matrix, _IMPOSSIBLE)
        for copy, original in copies.items():
            # A copy is a wrong neighbour of its original, but no rival to it elsewhere.
            kept = matrix[copy, original], matrix[original, copy]
            matrix[copy, :] = matrix[:, copy] = _IMPOSSIBLE
            matrix[copy, original], matrix[original, copy] = kept
    for text in texts:
        steps[n, :] = steps[:, n] = _IMPOSSIBLE
        steps[n, text], steps[text, n] = scores.start[text], scores.end[text]
        step_loss, d_steps = _choose(steps, np.append(n, text), np.append(text, n))
        gradients.follows[:] += d_steps[:n, :n]
        gradients.start[:] += d_steps[n, :n]
        gradients.end[:] += d_steps[:n, n]
        skip_loss, d_skips = _choose(skips, text[:-2], text[2:])
        gradients.skips[:] += _SKIP_WEIGHT * d_skips
        own = slice(text[0], text[-1] + 1)
        margins = scores.before[own, own]
        weights = np.triu(np.ones_like(margins), 1) * (_BEFORE_WEIGHT * 2 / (len(text) - 1))
        gradients.before[own, own] = -weights * expit(-margins)
        loss += step_loss + _SKIP_WEIGHT * skip_loss + (weights * np.logaddexp(0, -margins)).sum()
    return loss, gradients


def imitation_gradient(scores: Scores, taught: Scores) -> Scores:
    """Of the squared distance from a teacher's scores. A softmax leaves their level open."""
    n = len(scores.start)
    errors = Scores(
        *(np.clip(own - other, -3, 3) for own, other in zip(scores, taught, strict=True))
    )
    is_pair = 1 - np.eye(n)
    return Scores(
        centre_pairs(errors.follows) * is_pair * (2 / n),
        centre_pairs(errors.skips) * is_pair * (0.3 / n),
        errors.before / n,
        errors.related * is_pair * (0.5 / n),
        (errors.start - errors.start.mean()) * (2 / n),
        (errors.end - errors.end.mean()) * (2 / n),
    )


def _choose(
    scores: np.ndarray, sources: np.ndarray, targets: np.ndarray
) -> tuple[float, np.ndarray]:
    """A softmax for each source's successor, and one for each target's predecessor."""
    gradient = np.zeros_like(scores)
    loss = 0.0
    for matrix, d_matrix, rows, right in (
        (scores, gradient, sources, targets),
        (scores.T, gradient.T, targets, sources),
    ):
        shifted = matrix[rows] - matrix[rows].max(axis=1, keepdims=True)
        odds = np.exp(np.maximum(shifted, -30))
        totals = odds.sum(axis=1)
        d_matrix[rows] += odds / totals[:, None]
        d_matrix[rows, right] -= 1
        loss += np.log(totals).sum() - shifted[np.arange(len(rows)), right].sum()
    return loss, gradient


def _related(
    scores: np.ndarray, gradient: np.ndarray, sizes: Sequence[int], copies: dict[int, int]
) -> float:
    """A text's sentences are related, above all near ones. Others and repetitions are not."""
    n = len(scores)
    origins = np.repeat(np.arange(len(sizes) + len(copies)), [*sizes, *[1] * len(copies)])
    distance = np.maximum(np.arange(n) - np.arange(n)[:, None], 0)
    is_same = origins[:, None] == origins
    positive = is_same * (_NEAR_PAIRS[np.minimum(distance, 4)] + (distance > 0) / n)
    negative = (~is_same & (distance > 0)) * (5 / n if max(sizes) > 1 else 2 / n)
    for copy, original in copies.items():
        negative[:, copy] = 0
        negative[original, copy] = 1
    gradient[:] = _RELATED_WEIGHT * (negative * expit(scores) - positive * expit(-scores))
    losses = negative * np.logaddexp(0, scores) + positive * np.logaddexp(0, -scores)
    return _RELATED_WEIGHT * losses.sum()
