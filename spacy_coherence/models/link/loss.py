"""What the link network is trained to tell, and the gradient of how well it does."""

import numpy as np
from scipy.special import expit

from .network import Scores

_SKIP_WEIGHT = 0.3
_BEFORE_WEIGHT = 2.0
_RELATED_WEIGHT = 1.0
_IMPOSSIBLE = -1e4


def link_gradient(scores: Scores, n_real: int, copies: dict[int, int]) -> tuple[float, Scores]:
    """The first `n_real` sentences are a text in its order, and the rest do not belong to it.

    `copies` maps those of the rest that repeat a sentence to the sentence that they repeat.
    """
    n = len(scores.start)
    gradients = Scores(*(np.zeros_like(array) for array in scores))
    loss = _related(scores.related, gradients.related, n_real, copies)
    if n_real < 2:
        return loss, gradients
    # The boundary is one more node: it precedes the first sentence and follows the last.
    steps = np.full((n + 1, n + 1), _IMPOSSIBLE, dtype=np.float32)
    steps[:n, :n], steps[n, :n], steps[:n, n] = scores.follows, scores.start, scores.end
    skips = scores.skips.copy()
    for matrix in (steps, skips):
        np.fill_diagonal(matrix, _IMPOSSIBLE)
        for copy, original in copies.items():
            # A copy is a wrong neighbour of its original, but no rival to it elsewhere.
            kept = matrix[copy, original], matrix[original, copy]
            matrix[copy, :] = matrix[:, copy] = _IMPOSSIBLE
            matrix[copy, original], matrix[original, copy] = kept
    path = np.array([n, *range(n_real), n])
    step_loss, d_steps = _choose(steps, path[:-1], path[1:])
    gradients.follows[:], gradients.start[:], gradients.end[:] = (
        d_steps[:n, :n],
        d_steps[n, :n],
        d_steps[:n, n],
    )
    skip_loss, d_skips = _choose(skips, path[1:-3], path[3:-1])
    gradients.skips[:] = _SKIP_WEIGHT * d_skips
    margins = scores.before[:n_real, :n_real]
    weights = np.triu(np.ones_like(margins), 1) * (_BEFORE_WEIGHT * 2 / (n_real - 1))
    gradients.before[:n_real, :n_real] = -weights * expit(-margins)
    before_loss = (weights * np.logaddexp(0, -margins)).sum()
    return loss + step_loss + _SKIP_WEIGHT * skip_loss + before_loss, gradients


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
    scores: np.ndarray, gradient: np.ndarray, n_real: int, copies: dict[int, int]
) -> float:
    """Near neighbours are related. Foreign sentences and repetitions are not."""
    n = len(scores)
    index = np.arange(n)
    distance = index - index[:, None]
    is_real = (index < n_real) & (index[:, None] < n_real)
    positive = is_real * ((distance == 1) * 0.6 + (distance == 2) * 0.25 + (distance == 3) * 0.15)
    negative = ((distance > 0) & ~is_real) * (4 / n if n_real > 1 else 2 / n)
    for copy, original in copies.items():
        if n_real > 1:
            negative[:, copy] = negative[copy, :] = 0
            negative[original, copy] = 1
    gradient[:] = _RELATED_WEIGHT * (negative * expit(scores) - positive * expit(-scores))
    losses = negative * np.logaddexp(0, scores) + positive * np.logaddexp(0, -scores)
    return _RELATED_WEIGHT * losses.sum()
