"""The content words of a bag, and how what is known of words adds up to features of sentences."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np

from .profile import Profile, Trait

TRAITS = list(Trait)
POOLS = (Trait.ANY, Trait.VORFELD, Trait.SUBJECT, Trait.LATE)
_BITS = np.array(TRAITS)
_POOLED = [TRAITS.index(trait) for trait in POOLS]


class ContentWords:
    """Arrays over the words of all sentences in a row. `weights` says how much each counts."""

    def __init__(self, profiles: Sequence[Profile], weights: np.ndarray) -> None:
        self.n = len(profiles)
        self.sizes = [len(profile.keys) for profile in profiles]
        self.starts = list(accumulate(self.sizes[:-1], initial=0))
        self.owner = np.arange(self.n).repeat(self.sizes)
        bits = np.fromiter(chain.from_iterable(profile.traits for profile in profiles), int)
        self.traits = (bits[:, None] & _BITS > 0).astype(np.float32)
        self.weights = weights * self.traits[:, 0]
        self.mass = np.add.reduceat(self.weights, self.starts)
        self._weighted = self.traits * self.weights[:, None]

    def overlap(self, matches: np.ndarray) -> np.ndarray:
        """From how well something matches each word, to its matched weight in each sentence, by
        trait. `matches` has a column for each word."""
        totals = np.empty((self.n, len(matches), len(TRAITS)), dtype=np.float32)
        for total, start, size in zip(totals, self.starts, self.sizes, strict=True):
            own = slice(start, start + size)
            np.dot(matches[:, own], self._weighted[own], out=total)
        return totals

    def pool(self, embedded: np.ndarray) -> np.ndarray:
        """For each pool and sentence, the direction of the words with that trait."""
        selection = np.zeros((len(POOLS), self.n, len(self.owner)), dtype=np.float32)
        selection[:, self.owner, np.arange(len(self.owner))] = self._weighted[:, _POOLED].T
        return directions(selection @ embedded)


def directions(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt((vectors**2).sum(axis=-1, keepdims=True)) + 0.05)


def cosines(pooled: np.ndarray) -> np.ndarray:
    content, front, _, late = pooled
    found = [*(content @ pooled.transpose(0, 2, 1)), centred_cosines(content), late @ front.T]
    return 3 * np.array(found).transpose(1, 2, 0)


def centred_cosines(vectors: np.ndarray) -> np.ndarray:
    centred = directions(vectors - vectors.sum(axis=0) / len(vectors))
    return centred @ centred.T
