"""All that only the weights of earlier releases need."""

from dataclasses import asdict, dataclass, fields

import numpy as np
from scipy.special import expit

from ..support.weights import State
from .evidence import Evidence
from .factors import Factors, Judgement

# What the factors were tuned to before weights held these numbers. They never change.
_UNSTORED_TUNING = {
    "heading_discounts": [2, 4, 6, 4, 2],
    "chance_by_side": [0, 1e-13, 0.15, 0.55, 1],
    "links_for_full_chance": 6,
    "least_unity": 0.2,
    "repetition_power": 6,
}


def factors_from_state(state: State) -> Factors:
    return Factors.from_state({"tuning": _UNSTORED_TUNING} | state)


@dataclass
class OneQuestion:
    """The scale of format 1, which asks mainly how far an order beats a random one."""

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

    @classmethod
    def from_state(cls, state: State) -> "OneQuestion":
        return cls(**state)


def upgraded(state: State) -> State:
    """The same weights in today's layout, which names the models and the feature sets."""
    ensemble = state["ensemble"]
    if "models" in ensemble:
        return state
    link = ensemble["link"]
    networks = [_network(stored) for stored in (link, *link.get("others", ()))]
    calibration = dict(state["calibration"])
    scale = {field.name: calibration.pop(field.name) for field in fields(OneQuestion)}
    return state | {
        "calibration": calibration | {"scale": scale, "scale_name": "one_question.v1"},
        "ensemble": {
            "link": {"contextual": None, "topics": None, **link, "networks": networks},
            "models": {key: [f"{key}.v1", model] for key, model in ensemble["others"].items()},
            "grid": ensemble["grid"],
        },
    }


def _network(state: State) -> State:
    settings = dict(state["settings"])
    settings["features"] = "contextual_link.v1" if settings.pop("contextual", False) else "link.v1"
    return {"settings": settings, "network": state["network"]}
