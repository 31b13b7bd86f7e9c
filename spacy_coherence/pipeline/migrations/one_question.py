"""The scale of format 1, which has no factors. Saved pipelines keep their scores by it."""

from dataclasses import asdict, dataclass

import numpy as np
from scipy.special import expit

from ...score.evidence import Evidence
from ...score.factors import Judgement
from ...support.weights import State


@dataclass
class OneQuestion:
    """It asks mainly how far an order beats a random one."""

    length_curve: list[float]  # the log of a real text's mix, in 1, log n and 1 / n
    order_logit: list[float]  # slope, intercept
    topic_logit: list[float]  # the same, for one sentence's belonging

    def judge(self, evidence: Evidence, mix: float, is_announced: np.ndarray) -> Judgement:
        (slope, intercept), (topic_slope, topic_intercept) = self.order_logit, self.topic_logit
        n = evidence.bag_size
        strength = mix * np.exp(-np.array([1, np.log(n), 1 / n]) @ self.length_curve)
        ordered = expit((slope * strength + intercept) * (n - 1) / (n + 0.5))
        related = expit(topic_slope * evidence.belonging + topic_intercept).mean() ** 2
        fresh = 1 - evidence.links["repetition"].mean() * 0.99
        return Judgement(float(ordered * related * fresh), {})

    def to_state(self) -> State:
        return asdict(self)
