"""From evidence to calibrated scores, for the text and for each link."""

from dataclasses import dataclass, fields
from typing import Protocol

import numpy as np
from scipy.special import expit

from ..support.errors import CoherenceError
from ..support.weights import State
from .evidence import Evidence
from .factors import Factors, Judgement


class TextScorer(Protocol):
    def judge(self, evidence: Evidence, mix: float, is_announced: np.ndarray) -> Judgement: ...
    def to_state(self) -> State: ...


@dataclass
class Calibration:
    """Fitted on texts that the models were not trained on."""

    order_weights: dict[str, float]
    scale: TextScorer
    link_weights: dict[str, float]
    link_means: dict[str, float]  # over the links of real texts
    link_intercept: float  # the logit of a link with those means
    paragraph_bonus: float
    quantiles: dict[str, list[float]]  # of the score, by kind of text: 10, 25, 50, 75, 90 per cent
    scale_name: str = "factors.v1"

    def mix(self, evidence: Evidence) -> float:
        """Per link, the log-odds for this order against a random one."""
        return float(
            sum(weight * evidence.order[name] for name, weight in self.order_weights.items())
        )

    def judge(self, evidence: Evidence, sections: list[int] | None = None) -> Judgement:
        """`sections` numbers that of each sentence."""
        is_announced = np.diff(sections or np.zeros_like(evidence.belonging)) != 0
        return self.scale.judge(evidence, self.mix(evidence), is_announced)

    def contributions(self, evidence: Evidence) -> dict[str, np.ndarray]:
        """What each piece of evidence adds to each link's logit, against an average real link."""
        return {
            name: weight * (evidence.links[name] - self.link_means[name])
            for name, weight in self.link_weights.items()
        }

    def links(self, evidence: Evidence, paragraphs: list[int], sections: list[int]) -> np.ndarray:
        logits = self.link_intercept + np.sum(list(self.contributions(evidence).values()), axis=0)
        logits += self.paragraph_bonus * (np.diff(paragraphs) != 0)
        # A heading announces a new topic, so only a fault of reference counts against that link.
        faults = sum(evidence.links.get(code, 0) for code in ("no_antecedent", "repetition"))
        is_announced = (faults == 0) & (np.diff(sections) != 0)
        return expit(np.where(is_announced, np.maximum(logits, self.link_intercept), logits))

    def to_state(self) -> State:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"scale": self.scale.to_state()}

    @classmethod
    def from_state(cls, state: State) -> "Calibration":
        if not isinstance(state["scale"], dict):  # another kind of scale, which comes ready
            return cls(**state)
        if state["scale_name"] != cls.scale_name:
            raise CoherenceError(
                f"The weights have the scale '{state['scale_name']}', which this release does not. "
                "Upgrade spacy-coherence."
            )
        scale: State = {"scale": Factors.from_state(state["scale"])}
        return cls(**state | scale)
