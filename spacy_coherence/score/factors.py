"""The factors of the score: for each kind of damage, the chance that the text is free of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit

from ..support.weights import State
from .chains import CARRIED
from .evidence import Evidence
from .head import Columns, Head
from .models.fluency import Fluency


class Tuning(NamedTuple):
    """The numbers of the score that are set and not fitted."""

    heading_discounts: Sequence[float]  # off a seam's log-odds, for the links around a heading
    chance_by_side: Sequence[float]  # of a seam, by the sentences on its shorter side
    links_for_full_chance: float
    least_unity: float
    repetition_power: float


class Threshold(NamedTuple):
    """The log-odds of a damage at which its factor is one half, and how steeply it falls there.

    A short text gives little evidence, so the threshold is higher and the factor nearer one half.
    """

    height: float
    for_one_link: float  # added to the height, and less for more links
    steepness: float  # for an endless text
    links_for_half: float  # of that steepness

    def excess(self, log_odds: float, n_links: int) -> float:
        steepness = self.steepness * n_links / (n_links + self.links_for_half)
        return steepness * (log_odds - self.height - self.for_one_link / n_links**0.5)


class Judgement(NamedTuple):
    score: float
    factors: dict[str, float]
    # Log-odds, which a scale without factors lacks.
    seams: np.ndarray | None = None  # for each link: that two texts meet there
    strays: np.ndarray | None = None  # for each sentence: that it is from another text
    fluency: np.ndarray | None = None  # for each sentence: that its words stand in a sound order


@dataclass
class Factors:
    """Each head gives the log-odds of its damage, if damaged texts were as common as sound ones."""

    heads: dict[str, Head]
    thresholds: dict[str, Threshold]
    tuning: Tuning
    fluency: Fluency | None = None

    def judge(self, evidence: Evidence, mix: float, is_announced: np.ndarray) -> Judgement:
        """`is_announced` tells for each link whether a heading stands in it."""
        heads, tuning, n_links = self.heads, self.tuning, len(is_announced)
        seams = heads["seam"](seam_columns(evidence)) + _seam_prior(n_links, tuning)
        if is_announced.any():
            width = len(tuning.heading_discounts)
            nearby = sliding_window_view(np.pad(is_announced, width // 2), width)
            seams -= (nearby * np.array(tuning.heading_discounts)).max(axis=1)
        log_odds = {
            "disorder": heads["disorder"](disorder_columns(evidence, mix))[0],
            "salad": heads["salad"](salad_columns(evidence))[0],
            "seam": np.logaddexp.reduce(seams),
        }
        disorder, salad, seam = (self.thresholds[k].excess(v, n_links) for k, v in log_odds.items())
        factors = {
            # Slow to reach 1, so that the better of two good orders stays ahead.
            "order": float(expit(-np.arcsinh(disorder) if disorder < 0 else -disorder)),
            "belonging": float(expit(-salad)),
            "unity": float(1 - (1 - tuning.least_unity) * expit(seam)),
            "variety": max(1 - evidence.repeated, 0.0) ** tuning.repetition_power,
        }
        strays, fluency = heads["stray"](stray_columns(evidence)), None
        if self.fluency:
            fluency, sizes = self.fluency.judge(evidence.sentences)
            excess = self.thresholds["disfluency"].excess(-fluency.sum() / sizes.sum(), sizes.sum())
            factors["fluency"] = float(expit(-excess))
        return Judgement(prod(factors.values()), factors, seams, strays, fluency)

    def to_state(self) -> State:
        heads = {name: asdict(head) for name, head in self.heads.items()}
        state = {"heads": heads, "bars": self.thresholds, "tuning": self.tuning._asdict()}
        return state | {"fluency": self.fluency and self.fluency.to_state()}

    @classmethod
    def from_state(cls, state: State) -> "Factors":
        return cls(
            {name: Head(**head) for name, head in state["heads"].items()},
            {name: Threshold(*stored) for name, stored in state["bars"].items()},
            Tuning(**state["tuning"]),
            state["fluency"] and Fluency(**state["fluency"]),
        )


def _seam_prior(n_links: int, tuning: Tuning) -> np.ndarray:
    """In logs, for each link. A long text is no likelier to have a seam than one of middle size."""
    sides = np.minimum(np.arange(1, n_links + 1), np.arange(n_links, 0, -1))
    chances = np.take(tuning.chance_by_side, sides, mode="clip")
    return np.log(chances / max(chances.sum(), tuning.links_for_full_chance))


def disorder_columns(evidence: Evidence, mix: float) -> Columns:
    """Only the lead depends on the order."""
    assert evidence.contrast is not None
    size = evidence.bag_size - 1
    growth = np.array([[1, size / (size + 4), np.sqrt(size)]])
    return {
        "lead": mix * growth,
        "contrast": np.outer(evidence.contrast, growth).reshape(1, -1),
        "size": np.array([[np.log(size), 1 / size, np.sqrt(size)]]),
    }


def salad_columns(evidence: Evidence) -> Columns:
    """The same for every order of the sentences."""
    relatives, substance = evidence.relatives["relatives"], evidence.relatives["substance"]
    ranked = np.sort(relatives, axis=0)
    mean = ranked.mean(axis=0)
    size = evidence.bag_size - 1
    return {
        "relatives": mean[None],
        "relatives by size": mean[None] * np.log(size),
        "loosest": ranked[: (len(ranked) + 2) // 3].mean(axis=0)[None],
        "size": np.array([[np.log(size), 1 / size, substance.mean()]]),
    }


def seam_columns(evidence: Evidence) -> Columns:
    links, sides = evidence.links, evidence.cuts["sides"]
    return {
        **evidence.cuts,
        **{name: links[name] for name in ("fit", "related", "direction", "belonging")},
        "depth": sides - sides.mean(axis=0),
        **{name: links[name] for name in CARRIED if name in links},
    }


def stray_columns(evidence: Evidence) -> Columns:
    """Each sentence with its relatives, and with the links before and after it."""
    links, relatives = evidence.links, evidence.relatives["relatives"]
    rows = np.column_stack(
        [
            np.ones(len(links["fit"])),
            *(links[name] for name in ("fit", "related", "bypass", *CARRIED) if name in links),
            evidence.cuts["wording's best across"],
            evidence.cuts["opens or closes"],
        ]
    )
    edge = np.zeros((1, rows.shape[1]))
    return {
        **evidence.relatives,
        "against the rest": relatives - relatives.mean(axis=0),
        "link before": np.vstack([edge, rows]),
        "link after": np.vstack([rows, edge]),
    }
