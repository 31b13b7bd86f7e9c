"""The link model: its networks, with the word statistics that their features need."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model

from ...text.vectors import WordVectors
from ...weights import State, get_parameters, seeded, set_parameters
from ..terms import Terms
from .bag import Bag, Lexicon
from .contextual import ContextualSpace
from .feature_set import Inputs
from .network import Scores, build_link_network, features_of
from .profile import Profile


@dataclass
class LinkModel:
    """With a transformer there are two networks, whose scores are averaged.

    Encoding is slow, so the one that reads the transformer is trained on far less text. Training
    the other one further with the added features did worse: it knows those texts too well.
    """

    lexicon: Lexicon
    networks: list[Model]

    @property
    def contextual(self) -> bool:
        return self.lexicon.contextual is not None

    def bag(self, profiles: Sequence[Profile]) -> Bag:
        return Bag(profiles, self.lexicon)

    def featurise(self, profiles: Sequence[Profile]) -> Inputs:
        """For the last network, which is the one in training."""
        return features_of(self.networks[-1]).inputs(self.bag(profiles))

    def scores(self, bag: Bag) -> Scores:
        opinions = (net.predict([features_of(net).inputs(bag)])[0] for net in self.networks)
        by_head = zip(*opinions, strict=True)
        return Scores(*(np.array(arrays, np.float64).mean(axis=0) for arrays in by_head))

    def to_state(self) -> State:
        lexicon = self.lexicon
        return {
            "vectors": lexicon.vectors.state,
            "rarity": lexicon.rarity,
            "contextual": lexicon.contextual and lexicon.contextual.state,
            "networks": list(map(_network_state, self.networks)),
        }

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "LinkModel":
        lexicon = Lexicon(
            WordVectors(vocab, state["vectors"]),
            state["rarity"],
            state["contextual"] and ContextualSpace(state["contextual"]),
        )
        return cls(lexicon, list(map(_network_from, state["networks"])))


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
    with seeded():
        network.initialize()
    set_parameters(network, state["network"])
    return network
