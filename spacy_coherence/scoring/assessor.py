"""From evidence to calibrated scores, for the text and for each link."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from spacy.vocab import Vocab

from ..entities.merging import Merged, merge
from ..models.link.leads import LEADS
from ..models.terms import Terms, mix
from ..models.utterance import Discourse
from ..weights import State
from .ensemble import Ensemble
from .evidence import Evidence, gather
from .legacy import upgraded


@dataclass
class Calibration:
    """Fitted on texts that the models were not trained on."""

    order_weights: dict[str, float]
    length_curve: list[float]  # see `length_basis`
    order_logit: list[float]  # slope, intercept
    topic_logit: list[float]  # the same, for one sentence's belonging
    link_weights: dict[str, float]
    link_means: dict[str, float]  # over the links of real texts
    link_intercept: float  # the logit of a link with those means
    paragraph_bonus: float
    quantiles: dict[str, list[float]]  # of the score, by kind of text: 10, 25, 50, 75, 90 per cent

    def mix(self, evidence: Evidence) -> float:
        """Per link, the log-odds for this order against a random one."""
        return float(
            sum(weight * evidence.order[name] for name, weight in self.order_weights.items())
        )

    def strength(self, evidence: Evidence) -> float:
        """The mix, on a scale where the average real text of this length has 1."""
        return float(
            self.mix(evidence) * np.exp(-length_basis(evidence.bag_size) @ self.length_curve)
        )

    def score(self, evidence: Evidence) -> float:
        """The chance that the order is meant, and that the sentences are one text, said once."""
        (slope, intercept), (topic_slope, topic_intercept) = self.order_logit, self.topic_logit
        ordered = expit((slope * self.strength(evidence) + intercept) * credibility(evidence))
        # A foreign sentence spoils two links.
        related = expit(topic_slope * evidence.belonging + topic_intercept).mean() ** 2
        return float(ordered * related * (1 - evidence.links["repetition"].mean() * 0.99))

    def contributions(self, evidence: Evidence) -> dict[str, np.ndarray]:
        """What each piece of evidence adds to each link's logit, against an average real link."""
        return {
            name: weight * (evidence.links[name] - self.link_means[name])
            for name, weight in self.link_weights.items()
        }

    def link_logits(self, evidence: Evidence) -> np.ndarray:
        return self.link_intercept + np.sum(list(self.contributions(evidence).values()), axis=0)


def length_basis(n: float) -> np.ndarray:
    return np.array([1, np.log(n), 1 / n])


def credibility(evidence: Evidence) -> float:
    """The mean of a few links is noisy, so a short text's score keeps nearer to one half."""
    return (evidence.bag_size - 1) / (evidence.bag_size + 0.5)


class Assessment(NamedTuple):
    score: float
    scores: dict[str, float]
    links: np.ndarray
    evidence: Evidence
    # Log-odds, which weights in format 1 lack.
    seams: np.ndarray | None = None  # for each link: that two texts meet there
    strays: np.ndarray | None = None  # for each sentence: that it is from another text


@dataclass
class Assessor:
    """All that the `coherence` component has learned."""

    lang: str
    ensemble: Ensemble
    calibration: Calibration
    ordering_weights: dict[str, float]

    def assess(self, utterances: Discourse, merged: Merged | None = None) -> Assessment:
        """For two sentences or more. Without `merged`, the mentions are merged in this order."""
        mentions = [utterance.mentions for utterance in utterances]
        merged = merged or merge(mentions)
        evidence = gather(self.ensemble, utterances, merged)
        order, weights = evidence.order, self.calibration.order_weights
        # The grid's margin has no zero that holds across texts. So it stays out of the mix, which
        # has the entity models in its place.
        scores = {"grid": self.ensemble.grid.score(mentions, merged.entities)}
        scores |= {name: float(order[name]) for name in self.ensemble.others}
        scores["link"] = float(sum(weights[name] * order[name] for name in LEADS))
        return Assessment(
            self.calibration.score(evidence), scores, self._links(utterances, evidence), evidence
        )

    def terms(self, utterances: Discourse, weights: Mapping[str, float] | None = None) -> Terms:
        terms = self.ensemble.analyse(utterances).terms
        weights = self.ordering_weights if weights is None else weights
        return mix(((weight, terms[name]) for name, weight in weights.items()), len(utterances))

    def _links(self, utterances: Discourse, evidence: Evidence) -> np.ndarray:
        logits = self.calibration.link_logits(evidence)
        logits += self.calibration.paragraph_bonus * (
            np.diff([u.sentence.paragraph for u in utterances]) != 0
        )
        # A heading announces a new topic, so only a fault of reference counts against that link.
        is_clean = evidence.links["no_antecedent"] + evidence.links["repetition"] == 0
        is_announced = is_clean & (
            np.diff([utterance.sentence.section for utterance in utterances]) != 0
        )
        return expit(
            np.where(is_announced, np.maximum(logits, self.calibration.link_intercept), logits)
        )

    def to_state(self) -> State:
        return {
            "lang": self.lang,
            "ensemble": self.ensemble.to_state(),
            "calibration": asdict(self.calibration),
            "ordering_weights": self.ordering_weights,
        }

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "Assessor":
        state = upgraded(state)
        ensemble = Ensemble.from_state(state["ensemble"], vocab)
        return cls(
            state["lang"], ensemble, Calibration(**state["calibration"]), state["ordering_weights"]
        )
