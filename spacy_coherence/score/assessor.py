"""All that the `coherence` component has learned, and what it makes of a text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from spacy.vocab import Vocab

from ..entities import merging
from ..entities.merging import Merged
from ..entities.resolver import Resolver, shipped_resolver
from ..support.ops import one_thread
from ..support.weights import State
from .calibration import Calibration
from .ensemble import Ensemble
from .evidence import Assessment, Evidence
from .gathering import gather
from .models.link.order_features import ORDER_FEATURES
from .models.terms import Terms, mix
from .models.utterance import Discourse
from .reader.reader import JUDGEMENTS, Reader


def chains_of(
    utterances: Discourse, resolver: Resolver | None = None, by_rule: bool = False
) -> Merged:
    """As the merger finds them, with its resolver or by its rules."""
    if by_rule or utterances[0].sentence.lang != "de":
        return merging.merge([utterance.mentions for utterance in utterances])
    return (resolver or shipped_resolver()).merge(utterances)


class OrderReader(Protocol):
    """What the score asks of a `Reader`. A saved pipeline may have an earlier kind."""

    def add_to(self, evidence: Evidence, utterances: Discourse) -> None: ...
    def terms(self, utterances: Discourse, follows: np.ndarray) -> dict[str, Terms]: ...
    def to_state(self) -> State: ...


@dataclass
class Assessor:
    lang: str
    ensemble: Ensemble
    calibration: Calibration
    ordering_weights: dict[str, float]
    resolver: Resolver | None = None  # that of the pipeline's merger, which stores it
    reader: OrderReader | None = None
    expects_rules: bool = False  # it was fitted to the chains of the merger's rules

    @one_thread()
    def assess(self, utterances: Discourse, merged: Merged | None = None) -> Assessment:
        """For two sentences or more. Without `merged`, the mentions are merged in this order."""
        evidence = self._evidence(utterances, merged)
        paragraphs = [utterance.sentence.paragraph for utterance in utterances]
        sections = [utterance.sentence.section for utterance in utterances]
        score, factors, seams, strays, fluency = self.calibration.judge(evidence, sections)
        order, weights = evidence.order, self.calibration.order_weights
        scores = factors | {"grid": evidence.grid}
        scores |= {name: float(order[name]) for name in self.ensemble.others}
        scores["link"] = float(sum(weights[name] * order[name] for name in ORDER_FEATURES))
        if self.reader:
            own = (name for name in JUDGEMENTS if name in weights)
            scores["pairs"] = float(sum(weights[name] * order[name] for name in own))
        links = self.calibration.links(evidence, paragraphs, sections)
        return Assessment(score, scores, links, evidence, seams, strays, fluency)

    @one_thread()
    def log_odds(self, utterances: Discourse) -> float:
        """For this order against a random one."""
        return (len(utterances) - 1) * self.calibration.mix(self._evidence(utterances))

    def _evidence(self, utterances: Discourse, merged: Merged | None = None) -> Evidence:
        merged = merged or chains_of(utterances, self.resolver, self.expects_rules)
        evidence = gather(self.ensemble, utterances, merged)
        if self.reader:
            self.reader.add_to(evidence, utterances)
        return evidence

    def terms(self, utterances: Discourse, weights: Mapping[str, float] | None = None) -> Terms:
        terms = self.ensemble.analyse(utterances).terms
        weights = self.ordering_weights if weights is None else weights
        if self.reader and not terms.keys() >= weights.keys():
            terms |= self.reader.terms(utterances, terms["link"].follows)
        return mix(((weight, terms[name]) for name, weight in weights.items()), len(utterances))

    def to_state(self) -> State:
        return {
            "lang": self.lang,
            "ensemble": self.ensemble.to_state(),
            "calibration": self.calibration.to_state(),
            "ordering_weights": self.ordering_weights,
            "reader": self.reader and self.reader.to_state(),
            "expects_rules": self.expects_rules,
        }

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "Assessor":
        reader = state["reader"]
        return cls(
            state["lang"],
            Ensemble.from_state(state["ensemble"], vocab),
            Calibration.from_state(state["calibration"]),
            state["ordering_weights"],
            reader=Reader(**reader) if isinstance(reader, dict) else reader,
            expects_rules=state["expects_rules"],
        )
