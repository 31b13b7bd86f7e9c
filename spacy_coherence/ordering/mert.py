"""Minimum error rate training (Och 2003) of the mix's weights, on k-best lists."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..score.models.terms import Terms, mix
from .metrics import Metric
from .search import search

_LIST_SIZE = 30
_ROUNDS = 6
_RESTARTS = 3


class Candidates(NamedTuple):
    """The orders found for one text: their models' scores, and their utility."""

    features: np.ndarray
    utilities: np.ndarray


def train_weights(texts: Sequence[Mapping[str, Terms]], metric: Metric) -> dict[str, float]:
    """Weights of at least zero. Each text's terms are given in its written order."""
    names = list(texts[0])
    rng = random.Random(0)
    # Ties must not fall to the written order.
    keys = [rng.sample(range(len(text[names[0]])), len(text[names[0]])) for text in texts]
    bags = [
        [text[name].reordered(key) for name in names] for text, key in zip(texts, keys, strict=True)
    ]
    scale = _scale(bags, rng)
    pools: list[dict[tuple[int, ...], tuple[np.ndarray, float]]] = [{} for _ in texts]
    weights = np.ones(len(names))
    tried = []
    for _ in range(_ROUNDS):
        utility, known = 0.0, sum(map(len, pools))
        for bag, key, pool in zip(bags, keys, pools, strict=True):
            mixed = mix(zip(weights * scale, bag, strict=True), len(key))
            found, _ = search(mixed, k=_LIST_SIZE, method="beam", beam=_LIST_SIZE)
            for order, _ in found:
                if order not in pool:
                    features = np.array([terms.score(order) for terms in bag]) * scale
                    pool[order] = (features, metric([key[index] for index in order]))
            utility += pool[found[0].order][1]
        tried.append((utility, weights))
        if sum(map(len, pools)) == known:
            break
        lists = [Candidates(*map(np.array, zip(*pool.values(), strict=True))) for pool in pools]
        starts = [weights, *(np.array([rng.random() for _ in names]) for _ in range(_RESTARTS - 1))]
        weights = max((_ascend(lists, start) for start in starts), key=lambda result: result[0])[1]
    best = max(tried, key=lambda result: result[0])[1]
    return dict(zip(names, (best * scale).tolist(), strict=True))


def line_search(lists: Sequence[Candidates], weights: np.ndarray, axis: int) -> tuple[float, float]:
    """The best total utility along one axis, exactly, and a weight of at least 0 that gives it."""
    others = weights * (np.arange(len(weights)) != axis)
    total, changes = 0.0, []
    for features, utilities in lists:
        heights, slopes = features @ others, features[:, axis]
        # Walk the upper envelope of the candidates' lines from zero to the right.
        top = int(np.lexsort((slopes, heights))[-1])
        total += utilities[top]
        while (steeper := np.flatnonzero(slopes > slopes[top] + 1e-9)).size:
            crossings = (heights[top] - heights[steeper]) / (slopes[steeper] - slopes[top])
            following = int(steeper[crossings.argmin()])
            changes.append((max(crossings.min(), 0.0), utilities[following] - utilities[top]))
            top = following
    changes.sort()
    edges = np.array(
        [0.0, *(at for at, _ in changes), (changes[-1][0] if changes else 0) * 1.5 + 1]
    )
    totals = total + np.cumsum([0.0, *(change for _, change in changes)])
    totals[np.diff(edges) < 1e-9] = -np.inf
    best = int(totals.argmax())
    return float(totals[best]), float(edges[best : best + 2].mean())


def _ascend(lists: Sequence[Candidates], weights: np.ndarray) -> tuple[float, np.ndarray]:
    weights, best = weights.copy(), -np.inf
    for _ in range(3):
        previous = best
        for axis in range(len(weights)):
            utility, weight = line_search(lists, weights, axis)
            if utility > best + 1e-9:
                best, weights[axis] = utility, weight
        if best == previous:
            break
    return best, weights / weights.max()


def _scale(bags: Sequence[Sequence[Terms]], rng: random.Random) -> np.ndarray:
    """Factors that give all models the same spread over random orders."""
    variances = []
    for bag in bags:
        orders = [rng.sample(range(len(bag[0])), len(bag[0])) for _ in range(4)]
        variances.append([np.var([terms.score(order) for order in orders]) for terms in bag])
    spread = np.sqrt(np.mean(variances, axis=0))
    return 1 / np.where(spread > 1e-9, spread, 1)
