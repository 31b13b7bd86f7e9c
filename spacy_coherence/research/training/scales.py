"""Fitting a check's scale on one set of sources, and calibrating it on another."""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ...findings.check import Learning
from ...findings.scale import Scale, family_of
from .examples import Example, Examples

_FEWEST_SIGHTINGS = 8
_ENOUGH_TO_MEET_ALL_CUES = 500
_DIGITS = 4
# How firmly few calibration examples are held to what training found.
_STIFFNESS = 3.0
_LOWEST_FLOOR = 0.25
_NEVER = -10.0  # in log-odds


def fit_scale(rows: Sequence[Example], strength: float = 0.3) -> Scale:
    """For a fault in every text that can have one. With nothing to learn from, it finds none."""
    counts = Counter(name for row in rows for name in row.suspect.cues)
    common = {name for name, count in counts.items() if count >= _FEWEST_SIGHTINGS}
    if not common or len({row.is_fault for row in rows}) < 2:
        return Scale({}, _NEVER)
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(
        {name: value for name, value in row.suspect.cues.items() if name in common} for row in rows
    )
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LogisticRegression(C=strength, max_iter=500)
    model.fit(matrix, [row.is_fault for row in rows], [row.weight for row in rows])
    fitted = dict(zip(vectoriser.feature_names_, model.coef_[0].tolist(), strict=True))
    return Scale(fitted, float(model.intercept_[0]))


def calibrated(scale: Scale, examples: Examples, plan: Learning) -> Scale:
    """For faults at their real rate, with a floor that keeps to the false alarms allowed."""
    rows = examples.rows
    logits = np.array([scale.logit(row.suspect.cues) for row in rows])
    signs = np.array([1.0 if row.is_fault else -1.0 for row in rows])
    weights = np.array([row.weight * (1 if row.is_untouched else plan.rate) for row in rows])
    rarity = log(plan.rate)

    def loss(line: np.ndarray) -> float:
        errors = np.logaddexp(0, -signs * (line[0] * logits + line[1]))
        return weights @ errors + _STIFFNESS * ((line[0] - 1) ** 2 + (line[1] - rarity) ** 2 / 4)

    slope, shift = minimize(loss, [1.0, rarity]).x.tolist()
    final = Scale(
        {name: round(slope * weight, _DIGITS) for name, weight in scale.weights.items()},
        round(slope * scale.intercept + shift, _DIGITS),
        families=_families(scale, rows),
        ceiling=plan.ceiling,
    )
    alarms = sorted(final.confidence(row.suspect.cues) for row in rows if row.is_untouched)[::-1]
    allowed = int(plan.false_alarms * examples.words / 10_000)
    floor = alarms[allowed] + 1e-3 if allowed < len(alarms) else 0.0
    final.floor = round(max(floor, _LOWEST_FLOOR), _DIGITS)
    return final


def _families(scale: Scale, rows: Sequence[Example]) -> list[str]:
    """A trial on a few texts does not meet them all, and so names none."""
    names = {*scale.weights, *(name for row in rows for name in row.suspect.cues)}
    return sorted(set(map(family_of, names))) if len(rows) >= _ENOUGH_TO_MEET_ALL_CUES else []
