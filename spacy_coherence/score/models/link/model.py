"""The link model: its networks, with the word statistics that their features need."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from ....support.weights import State, get_parameters, seeded, set_parameters
from ....text.vectors import WordVectors
from ..terms import Terms
from ..topic import TopicLexicon
from .bag import Bag, Lexicon
from .network import Scores, build_link_network, features_of
from .profile import Profile

_BATCH = 8


@dataclass
class LinkModel:
    """The networks' scores are averaged."""

    lexicon: Lexicon
    networks: list[Model]

    def bag(self, profiles: Sequence[Profile]) -> Bag:
        return Bag(profiles, self.lexicon)

    def scores(self, bag: Bag) -> Scores:
        return next(self.pipe([bag]))[1]

    def pipe(self, bags: Iterable[Bag]) -> Iterator[tuple[Bag, Scores]]:
        for batch in minibatch(bags, _BATCH):
            by_network = [
                network.predict(list(map(features_of(network).inputs, batch)))
                for network in self.networks
            ]
            for bag, *opinions in zip(batch, *by_network, strict=True):
                by_head = zip(*opinions, strict=True)
                yield bag, Scores(*(np.add.reduce(a, dtype=float) / len(a) for a in by_head))

    def to_state(self) -> State:
        lexicon = self.lexicon
        return {
            "vectors": lexicon.vectors.state,
            "rarity": lexicon.rarity,
            "topics": lexicon.topics and lexicon.topics.to_state(),
            "contextual": lexicon.contextual,
            "networks": list(map(_network_state, self.networks)),
        }

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "LinkModel":
        lexicon = Lexicon(
            WordVectors(vocab, state["vectors"]),
            state["rarity"],
            state["topics"] and TopicLexicon.from_state(state["topics"]),
            state["contextual"],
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
