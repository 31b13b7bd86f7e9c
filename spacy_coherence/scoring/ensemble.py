"""All models of one language, and what they say about a bag of sentences."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from spacy.vocab import Vocab

from ..models.content import ContentModel
from ..models.entity_transitions import EntityTransitionModel
from ..models.grid import GridModel
from ..models.ibm1 import Ibm1
from ..models.link.features import OVERLAP
from ..models.link.model import LinkModel, link_terms
from ..models.link.network import Scores
from ..models.terms import Terms
from ..models.utterance import Discourse, Utterance
from ..weights import State

_REMEMBERED = 16

TermModel = Ibm1 | ContentModel | EntityTransitionModel
_KINDS: dict[str, type[TermModel]] = {
    "ibm1": Ibm1,
    "ibm1_inverse": Ibm1,
    "content": ContentModel,
    "entity_roles": EntityTransitionModel,
    "entity_fields": EntityTransitionModel,
}


class BagScores(NamedTuple):
    terms: dict[str, Terms]  # centred
    link: Scores
    overlap: np.ndarray  # see features.OVERLAP

    def reordered(self, order: np.ndarray) -> "BagScores":
        pairs = np.ix_(order, order)
        return BagScores(
            {name: terms.reordered(order) for name, terms in self.terms.items()},
            Scores(*(array[pairs] if array.ndim == 2 else array[order] for array in self.link)),
            self.overlap[pairs],
        )


@dataclass
class Ensemble:
    link: LinkModel
    others: dict[str, TermModel]
    grid: GridModel

    def __post_init__(self) -> None:
        self._recent: dict[tuple[Utterance, ...], BagScores] = {}

    def analyse(self, utterances: Discourse) -> BagScores:
        """The models see the bag sorted, so not even rounding depends on its order.

        Recent bags are remembered: insertion, suggestions and evaluation try many orders of one.
        """
        ranking = sorted(range(len(utterances)), key=lambda index: utterances[index].text)
        bag = tuple(utterances[index] for index in ranking)
        analysis = self._recent.pop(bag, None) or self._analyse(bag)
        self._recent[bag] = analysis
        for stale in list(self._recent)[:-_REMEMBERED]:
            self._recent.pop(stale, None)
        return analysis.reordered(np.argsort(ranking))

    def _analyse(self, bag: Discourse) -> BagScores:
        features = self.link.featurise([utterance.profile for utterance in bag])
        scores = self.link.scores(features)
        terms = {name: model.terms(bag) for name, model in self.others.items()} | link_terms(scores)
        centred = {name: value.centred() for name, value in terms.items()}
        return BagScores(centred, scores, features.pairs[..., OVERLAP] / 2)

    def to_state(self) -> State:
        others = {name: model.to_state() for name, model in self.others.items()}
        return {"link": self.link.to_state(), "others": others, "grid": self.grid.to_state()}

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "Ensemble":
        others = {name: _KINDS[name].from_state(value) for name, value in state["others"].items()}
        return cls(
            LinkModel.from_state(state["link"], vocab), others, GridModel.from_state(state["grid"])
        )
