"""The content words of a bag, and how what is known of words adds up to features of sentences."""

from collections.abc import Sequence

import numpy as np

from .profile import Profile, Trait

TRAITS = list(Trait)
POOLS = (Trait.ANY, Trait.VORFELD, Trait.SUBJECT, Trait.LATE)


class ContentWords:
    """Arrays over the words of all sentences in a row. `weights` says how much each counts."""

    def __init__(self, profiles: Sequence[Profile], weights: np.ndarray) -> None:
        self.n = len(profiles)
        self.sizes = [len(profile.keys) for profile in profiles]
        self.starts = np.cumsum([0, *self.sizes[:-1]])
        self.owner = np.repeat(np.arange(self.n), self.sizes)
        bits = np.array([bits for profile in profiles for bits in profile.traits])
        self.traits = (bits[:, None] >> np.arange(len(TRAITS)) & 1).astype(np.float32)
        self.weights = weights * self.traits[:, 0]
        self.mass = np.add.reduceat(self.weights, self.starts)
        self._weighted = self.traits * self.weights[:, None]

    def overlap(self, matches: np.ndarray) -> np.ndarray:
        """From how well each sentence matches each word, to pairs: the matched weight by trait."""
        totals = np.empty((self.n, self.n, len(TRAITS)), dtype=np.float32)
        matches = matches.astype(np.float32, copy=False)
        for j, (start, size) in enumerate(zip(self.starts.tolist(), self.sizes, strict=True)):
            own = slice(start, start + size)
            totals[:, j] = matches[:, own] @ self._weighted[own]
        return totals

    def pool(self, embedded: np.ndarray) -> np.ndarray:
        """For each pool and sentence, the direction of the words with that trait."""
        selection = np.zeros((len(POOLS), self.n, len(self.owner)), dtype=np.float32)
        columns = [TRAITS.index(trait) for trait in POOLS]
        selection[:, self.owner, np.arange(len(self.owner))] = self._weighted[:, columns].T
        return directions(selection @ embedded)


def directions(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt((vectors**2).sum(axis=-1, keepdims=True)) + 0.05)


def cosines(pooled: np.ndarray) -> np.ndarray:
    content, front, _, late = pooled
    centred = directions(content - content.mean(axis=0))
    return 3 * np.stack(
        [*(content @ pool.T for pool in pooled), centred @ centred.T, late @ front.T], axis=2
    )
