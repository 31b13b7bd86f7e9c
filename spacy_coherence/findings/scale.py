"""From a suspect's cues to its confidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from .check import Cues


@dataclass
class Scale:
    """A logistic regression. Below `floor`, a confidence raises too many false alarms."""

    weights: dict[str, float]
    intercept: float
    floor: float = 0.0

    def logit(self, cues: Cues) -> float:
        weight = self.weights.get
        return self.intercept + sum([weight(name, 0.0) * value for name, value in cues.items()])


def bent(name: str, value: float, knots: Sequence[float]) -> Cues:
    """Cues whose weights draw a curve of `value` that bends at the knots and is flat outside."""
    return {
        f"{name} from {low}": min(max((value - low) / (high - low), 0.0), 1.0)
        for low, high in pairwise(knots)
    }


def flags(*names: str) -> Cues:
    return dict.fromkeys(names, 1.0)
