"""Fitting the small models that turn evidence into log-odds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ..score.head import Columns, Head, stacked

# From the logits to a loss and its gradient.
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]

_PARAMETERS = ("linear", "hidden", "offsets", "output", "bias")


def new_head(columns: Columns, units: int) -> Head:
    rows = stacked(columns, list(columns))
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=(rows.shape[1], units)) / np.sqrt(rows.shape[1])
    return Head(
        list(columns),
        rows.mean(axis=0),
        rows.std(axis=0) + 0.01,
        np.zeros(rows.shape[1]),
        hidden,
        np.zeros(units),
        np.zeros(units),
        0.0,
    )


def fit_head(
    start: Head,
    columns: Columns,
    loss: Loss,
    *,
    stiffness: float,
    ceilings: Mapping[str, float] | None = None,
    steps: int = 200,
) -> Head:
    """`stiffness` pulls the weights towards `start`, so that a few texts change little.

    Evidence with a ceiling has one weight of at most that, and so can only lower the log-odds.
    """
    ceilings = ceilings or {}
    rows = start.standardised(columns).astype(np.float32)
    widths = [stacked(columns, [name]).shape[1] for name in start.names]
    highest = np.repeat([ceilings.get(name, np.inf) for name in start.names], widths) * start.scale
    is_free = np.isinf(highest)[:, None]
    parts = [np.asarray(getattr(start, name), np.float64) for name in _PARAMETERS]
    parts[1] = parts[1] * is_free
    origin = np.concatenate([part.ravel() for part in parts])
    pull = np.append(np.full(len(origin) - 1, stiffness), stiffness / 10)

    def unpacked(flat: np.ndarray) -> list[np.ndarray]:
        pieces = np.split(flat, np.cumsum([part.size for part in parts[:-1]]))
        return [piece.reshape(part.shape) for piece, part in zip(pieces, parts, strict=True)]

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        linear, hidden, offsets, output, bias = unpacked(flat.astype(np.float32))
        units = np.tanh(rows @ hidden + offsets)
        value, d_logits = loss((rows @ linear + units @ output + bias).astype(np.float64))
        d_logits = d_logits.astype(np.float32)
        d_units = d_logits[:, None] * output * (1 - units**2)
        gradients = d_logits @ rows, rows.T @ d_units * is_free, d_units.sum(0), d_logits @ units
        gradient = np.concatenate([*map(np.ravel, gradients), [d_logits.sum()]])
        moved = flat - origin
        return value + pull @ moved**2, gradient + 2 * pull * moved

    bounds = [(None, top) for top in highest] + [(None, None)] * (len(origin) - len(highest))
    options = {"maxiter": steps}
    best = minimize(objective, origin, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    linear, hidden, offsets, output, bias = unpacked(best.x)
    return replace(
        start, linear=linear, hidden=hidden, offsets=offsets, output=output, bias=float(bias)
    )


def binary_loss(labels: np.ndarray, importance: np.ndarray) -> Loss:
    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        value = importance @ (np.logaddexp(0, logits) - labels * logits)
        return value, importance * (expit(logits) - labels)

    return loss


def choice_loss(sizes: np.ndarray, chosen: np.ndarray, importance: np.ndarray) -> Loss:
    """Each case has `sizes` rows, of which it is `chosen`, or none of them if that is -1."""
    starts = np.cumsum(sizes) - sizes
    rows, weights = (starts + chosen)[chosen >= 0], importance[chosen >= 0]

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        totals = np.logaddexp(0, np.logaddexp.reduceat(logits, starts))
        gradient = np.exp(logits - np.repeat(totals, sizes)) * np.repeat(importance, sizes)
        gradient[rows] -= weights
        return importance @ totals - weights @ logits[rows], gradient

    return loss


def signed_logistic(
    inputs: np.ndarray, labels: np.ndarray, importance: np.ndarray, floors: Sequence[float | None]
) -> np.ndarray:
    """Logistic regression for labels of ±1, in which no weight falls below its floor."""
    scale = np.sqrt((inputs**2).mean(axis=0)).clip(1e-6)
    margins = inputs / scale * labels[:, None]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        errors = -margins @ weights
        value = importance @ np.logaddexp(0, errors) + weights @ weights
        return value, -(importance * expit(errors)) @ margins + 2 * weights

    bounds = [(floor and floor * size, None) for floor, size in zip(floors, scale, strict=True)]
    best = minimize(loss, np.zeros(len(scale)), jac=True, bounds=bounds, method="L-BFGS-B")
    return best.x / scale
