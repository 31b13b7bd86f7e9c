"""Intervals and significance tests."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest, rankdata

_RESAMPLES = 1000


class Estimate(NamedTuple):
    """A figure with its 95% interval, by bootstrap over documents."""

    value: float
    low: float
    high: float


def bootstrap(statistic: Callable[[np.ndarray], float], n_documents: int) -> Estimate:
    """`statistic` gets the indices of a sample of the documents."""
    samples = np.random.default_rng(0).integers(n_documents, size=(_RESAMPLES, n_documents))
    low, high = np.quantile([statistic(sample) for sample in samples], [0.025, 0.975])
    return Estimate(float(statistic(np.arange(n_documents))), float(low), float(high))


def mean_of(
    documents: Sequence[Sequence[float] | np.ndarray] | np.ndarray, scale: float = 1.0
) -> Estimate | None:
    """The mean over all outcomes of all documents, or None without any."""
    kept = [outcomes for outcomes in documents if len(outcomes)]
    if not kept:
        return None
    sums, counts = np.array([sum(outcomes) for outcomes in kept]), np.array(list(map(len, kept)))
    return bootstrap(lambda sample: scale * sums[sample].sum() / counts[sample].sum(), len(kept))


def paired(statistic: Callable[..., float], *columns: np.ndarray) -> Estimate:
    """A statistic of columns that have a row for each document."""
    return bootstrap(lambda rows: statistic(*(c[rows] for c in columns)), len(columns[0]))


def mean_across(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of independent estimates. Their margins add up as squares, on each side."""
    values, lows, highs = np.array(estimates).T
    below, above = (np.linalg.norm(ends - values) / len(values) for ends in (lows, highs))
    mean = values.mean()
    return Estimate(float(mean), float(mean - below), float(mean + above))


def auc(positives: np.ndarray, negatives: np.ndarray) -> float:
    ranks = rankdata(np.concatenate([positives, negatives]))[: len(positives)]
    return float((ranks.mean() - (len(positives) + 1) / 2) / len(negatives))


def spearman(first: np.ndarray, second: np.ndarray, *held: np.ndarray) -> float:
    """The correlation of the ranks, less what the ranks of the `held` columns explain of each."""
    ranks = rankdata([first, second, *held], axis=1).T
    ranks -= ranks.mean(axis=0)
    left = ranks[:, :2] - ranks[:, 2:] @ np.linalg.lstsq(ranks[:, 2:], ranks[:, :2])[0]
    return float(np.corrcoef(left.T)[0, 1]) if np.linalg.norm(left, axis=0).min() > 1e-6 else 0.0


def sign_test(first: Sequence[bool] | np.ndarray, second: Sequence[bool] | np.ndarray) -> float:
    """Two-tailed, on the cases where the two differ. This is also McNemar's exact test."""
    a, b = np.asarray(first, dtype=bool), np.asarray(second, dtype=bool)
    differing = int((a != b).sum())
    return float(binomtest(int((a & ~b).sum()), differing).pvalue) if differing else 1.0


def share_not_better(first: np.ndarray, second: np.ndarray) -> float:
    """The paired bootstrap's p: how often `first` fails to beat `second` on resampled documents."""
    gains = first - second
    samples = np.random.default_rng(0).integers(len(gains), size=(_RESAMPLES, len(gains)))
    return float((gains[samples].mean(axis=1) <= 0).mean())
