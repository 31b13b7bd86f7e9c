"""The link model: its network, with the word statistics that its features need."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model

from ...text.vectors import WordVectors
from ...weights import State, get_parameters, set_parameters, without_randomness
from ..terms import Terms
from .features import Bag, featurise
from .network import Scores, build_link_network
from .profile import Profile


@dataclass
class LinkModel:
    vectors: WordVectors
    rarity: np.ndarray
    network: Model

    def featurise(self, profiles: Sequence[Profile]) -> Bag:
        return featurise(profiles, self.vectors, self.rarity)

    def scores(self, bag: Bag) -> Scores:
        return Scores(*(array.astype(np.float64) for array in self.network.predict([bag])[0]))

    def to_state(self) -> State:
        return {
            "vectors": self.vectors.state,
            "rarity": self.rarity,
            "settings": self.network.attrs["settings"],
            "network": get_parameters(self.network),
        }

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "LinkModel":
        network = build_link_network(**state["settings"])
        with without_randomness():
            network.initialize()
        set_parameters(network, state["network"])
        return cls(WordVectors(vocab, state["vectors"]), state["rarity"], network)


def link_terms(scores: Scores) -> dict[str, Terms]:
    """Adjacency and precedence are weighted apart in the mix."""
    n = len(scores.start)
    return {
        "link": Terms.of(n, start=scores.start, end=scores.end, follows=scores.follows),
        # Pairs outnumber links by n / 2, so this keeps one weight right for any length.
        "precedence": Terms.of(n, before=scores.before * 2 / n),
    }
