"""Syntax+Salience (Barzilay & Lapata 2005) as terms for the search, over roles or over fields."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...entities.merging import merge_by_lemma
from ...support.weights import State
from .grid import SparseGrid, fit_ranker
from .permutations import shuffles
from .terms import Terms
from .utterance import Discourse

_SALIENCE = 2
_REGULARISATION = 0.01


@dataclass
class EntityTransitionModel:
    """`weights[s, a, b]` scores a step from symbol a to b; s is 0 for a salient entity, else 1."""

    representation: str
    weights: np.ndarray

    @classmethod
    def fit(cls, texts: Sequence[Discourse], representation: str) -> "EntityTransitionModel":
        rng = random.Random(0)

        def examples(text: Discourse) -> np.ndarray:
            grid = _grid(text, representation)
            orders = [None, *shuffles(len(text), rng, 10)]
            return np.array([grid.features(2, _SALIENCE, order) for order in orders]) * (
                len(text) - 1
            )

        weights = fit_ranker(map(examples, texts), _REGULARISATION)
        symbols = round((len(weights) / 2) ** 0.5)
        return cls(representation, weights.reshape(2, symbols, symbols))

    def terms(self, utterances: Discourse) -> Terms:
        grid = _grid(utterances, self.representation)
        codes = grid.dense()
        group = (grid.frequencies < _SALIENCE).astype(int)
        onward = self.weights[group, codes] / np.bincount(group, minlength=2)[group, None]
        arriving = np.eye(self.weights.shape[-1])[codes]
        return Terms.of(
            len(utterances), follows=np.tensordot(onward, arriving, axes=((1, 2), (1, 2)))
        )

    def to_state(self) -> State:
        return {"representation": self.representation, "weights": self.weights}

    @classmethod
    def from_state(cls, state: State) -> "EntityTransitionModel":
        return cls(**state)


def _grid(utterances: Discourse, representation: str) -> SparseGrid:
    """Nouns only, matched by lemma: coreference would need the order that is being sought."""
    nouns = [
        [mention for mention in utterance.mentions if not mention.is_pronoun]
        for utterance in utterances
    ]
    return SparseGrid(nouns, merge_by_lemma(nouns).entities, representation)
