"""The link model: its networks, with the word statistics that their features need."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model

from ...text.vectors import WordVectors
from ...weights import State, get_parameters, set_parameters, without_randomness
from ..terms import Terms
from .contextual import ContextualFeatures
from .features import Bag, featurise
from .network import Scores, build_link_network
from .profile import Profile


@dataclass
class LinkModel:
    """With a transformer there are two networks, whose scores are averaged.

    Encoding is slow, so the one that reads the transformer is trained on far less text. Training
    the other one further with the added features did worse: it knows those texts too well.
    """

    vectors: WordVectors
    rarity: np.ndarray
    networks: list[Model]
    contextual: ContextualFeatures | None = None

    def featurise(self, profiles: Sequence[Profile]) -> Bag:
        return featurise(profiles, self.vectors, self.rarity, self.contextual)

    def scores(self, bag: Bag) -> Scores:
        opinions = zip(*(network.predict([bag])[0] for network in self.networks), strict=True)
        return Scores(*(np.array(arrays, np.float64).mean(axis=0) for arrays in opinions))

    def to_state(self) -> State:
        first, *others = map(_network_state, self.networks)
        state = {"vectors": self.vectors.state, "rarity": self.rarity, **first}
        return state | {"others": others, "contextual": self.contextual and self.contextual.state}

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "LinkModel":
        networks = [_network_from(part) for part in (state, *state.get("others", ()))]
        contextual = ContextualFeatures(state["contextual"]) if state.get("contextual") else None
        return cls(WordVectors(vocab, state["vectors"]), state["rarity"], networks, contextual)


def link_terms(scores: Scores) -> dict[str, Terms]:
    """Adjacency and precedence are weighted apart in the mix."""
    n = len(scores.start)
    return {
        "link": Terms.of(n, start=scores.start, end=scores.end, follows=scores.follows),
        # Pairs outnumber links by n / 2, so this keeps one weight right for any length.
        "precedence": Terms.of(n, before=scores.before * 2 / n),
    }


def _network_state(network: Model) -> State:
    return {"settings": network.attrs["settings"], "network": get_parameters(network)}


def _network_from(state: State) -> Model:
    network = build_link_network(**state["settings"])
    with without_randomness():
        network.initialize()
    set_parameters(network, state["network"])
    return network
