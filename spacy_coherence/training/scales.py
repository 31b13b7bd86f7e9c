"""Fitting a check's scale on one set of sources, and calibrating it on another."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ..findings.scale import Scale, family_of
from .examples import Example, Examples

_FEWEST_SIGHTINGS = 8
_DIGITS = 4
# How firmly few calibration examples are held to what training found.
_STIFFNESS = 3.0
_LOWEST_FLOOR = 0.25


def fit_scale(rows: Sequence[Example], strength: float = 0.3) -> Scale:
    """Untouched texts teach even where they cannot take the fault, but do not shift the odds."""
    counts = Counter(name for row in rows for name in row.suspect.cues)
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(
        {name: v for name, v in row.suspect.cues.items() if counts[name] >= _FEWEST_SIGHTINGS}
        for row in rows
    )
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    weights = np.array([row.weight for row in rows])
    untouched = np.array([row.is_untouched for row in rows])
    weights[untouched] = (weights[untouched].sum() + 1) / (untouched.sum() + 1)
    model = LogisticRegression(C=strength, max_iter=500)
    model.fit(matrix, [row.is_fault for row in rows], weights / weights.mean())
    names = vectoriser.feature_names_
    fitted = dict(zip(names, model.coef_[0].tolist(), strict=True))
    return Scale(fitted, float(model.intercept_[0]), 0.0, sorted(set(map(family_of, counts))))


def calibrated(scale: Scale, examples: Examples, false_alarms: float) -> Scale:
    """With a floor that allows so many `false_alarms` in 100 untouched sentences."""
    rows = examples.rows
    logits = np.array([scale.logit(row.suspect.cues) for row in rows])
    signs = np.array([1.0 if row.is_fault else -1.0 for row in rows])
    weights = np.array([row.weight for row in rows])

    def loss(line: np.ndarray) -> float:
        errors = np.logaddexp(0, -signs * (line[0] * logits + line[1]))
        return weights @ errors + _STIFFNESS * ((line[0] - 1) ** 2 + line[1] ** 2 / 4)

    slope, shift = minimize(loss, [1.0, 0.0]).x.tolist()
    alarms = np.sort(expit(slope * logits + shift)[[row.is_untouched for row in rows]])[::-1]
    allowed = int(false_alarms * examples.sentences / 100)
    floor = float(alarms[allowed]) + 1e-3 if allowed < len(alarms) else 0.0
    return Scale(
        {name: round(slope * weight, _DIGITS) for name, weight in scale.weights.items()},
        round(slope * scale.intercept + shift, _DIGITS),
        round(max(floor, _LOWEST_FLOOR), _DIGITS),
        scale.families,
    )
