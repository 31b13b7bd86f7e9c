"""From a suspect's cues to its confidence.

A cue is named `family=value`. Weights know the families that they were trained on, so a value that
they have not seen weighs nothing, and a family that they have not seen is an error.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scipy.special import expit

from ..support.errors import CoherenceError
from .check import Cues


@dataclass
class Scale:
    """A logistic regression. Below `floor`, a confidence raises too many false alarms."""

    weights: dict[str, float]
    intercept: float
    floor: float = 0.0
    families: Sequence[str] = ()
    ceiling: float = 1.0

    def confidence(self, cues: Cues) -> float:
        return self.ceiling * float(expit(self.logit(cues)))

    def logit(self, cues: Cues) -> float:
        check_families(cues.keys() - self.weights.keys(), self.families)
        weight = self.weights.get
        return self.intercept + sum([weight(name, 0.0) * value for name, value in cues.items()])


def check_families(cues: Iterable[str], families: Sequence[str]) -> None:
    """Weights from a trial on a few texts name no families."""
    for family in map(family_of, cues if families else ()):
        if family not in families:
            raise CoherenceError(
                f"The checks' weights do not know the cue '{family}'. Raise the check's version, "
                "and train it again."
            )


def family_of(cue: str) -> str:
    return cue.partition("=")[0]


def bent(name: str, value: float, knots: tuple[float, ...]) -> Cues:
    """Cues whose weights draw a curve of `value` that bends at the knots and is flat outside."""
    return {
        f"{name}=from {low}": min((value - low) / (high - low), 1.0)
        for low, high in pairwise(knots)
        if value > low
    }
