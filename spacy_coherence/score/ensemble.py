"""All models of one language, and what they say about a bag of sentences."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import ref

import numpy as np
from spacy.vocab import Vocab

from ..support.weights import State
from .models.grid import GridModel
from .models.link.model import LinkModel, link_terms
from .models.link.network import Scores
from .models.registry import Fitted, restore_model
from .models.terms import Terms
from .models.topic import TopicSimilarity
from .models.utterance import Discourse, Utterance

_REMEMBERED = 16


class BagScores(NamedTuple):
    models: dict[str, Terms]  # centred
    link: Scores
    similarity: TopicSimilarity | None

    @property
    def terms(self) -> dict[str, Terms]:
        """All that ordering mixes."""
        return self.models | {name: t.centred() for name, t in link_terms(self.link).items()}

    def reordered(self, order: np.ndarray) -> "BagScores":
        pairs = order[:, None], order
        return BagScores(
            {name: terms.reordered(order) for name, terms in self.models.items()},
            Scores(*(array[pairs] if array.ndim == 2 else array[order] for array in self.link)),
            self.similarity and self.similarity.reordered(order),
        )


@dataclass
class Ensemble:
    link: LinkModel
    others: dict[str, Fitted]
    grid: GridModel

    def __post_init__(self) -> None:
        self._recent: dict[tuple[ref[Utterance], ...], BagScores] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A pickle must not carry the sentences that were scored."""
        return vars(self) | {"_recent": {}}

    def analyse(self, utterances: Discourse) -> BagScores:
        """The models see the bag sorted, so not even rounding depends on its order.

        Recent bags are remembered: insertion, suggestions and evaluation try many orders of one.
        """
        ranking = sorted(range(len(utterances)), key=lambda index: utterances[index].text)
        bag = [utterances[index] for index in ranking]
        key = tuple(map(ref, bag))  # which keeps no sentence alive
        analysis = self._recent.pop(key, None) or self._analyse(bag)
        self._recent[key] = analysis
        for stale in list(self._recent)[:-_REMEMBERED]:
            self._recent.pop(stale, None)
        return analysis.reordered(np.argsort(ranking))

    def _analyse(self, utterances: Discourse) -> BagScores:
        bag = self.link.bag([utterance.profile for utterance in utterances])
        return BagScores(
            {key: model.terms(utterances).centred() for key, (_, model) in self.others.items()},
            self.link.scores(bag),
            bag.similarity if self.link.lexicon.topics else None,
        )

    def to_state(self) -> State:
        models = {key: [name, model.to_state()] for key, (name, model) in self.others.items()}
        return {"link": self.link.to_state(), "models": models, "grid": self.grid.to_state()}

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "Ensemble":
        return cls(
            LinkModel.from_state(state["link"], vocab),
            {key: restore_model(*stored) for key, stored in state["models"].items()},
            GridModel.from_state(state["grid"]),
        )
