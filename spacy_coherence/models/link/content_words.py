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

    def overlap(self, matches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From sentences by kinds of match by words, to pairs: by trait, and as a share."""
        totals = np.empty((self.n, self.n, matches.shape[1], len(TRAITS)), dtype=np.float32)
        for j, (start, size) in enumerate(zip(self.starts.tolist(), self.sizes, strict=True)):
            own = slice(start, start + size)
            totals[:, j] = matches[:, :, own] @ self._weighted[own]
        shares = totals[..., 0] * (2 / (self.mass + 0.01))[:, None]
        return np.log1p(2 * totals.reshape(self.n, self.n, -1)), shares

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


def without_diagonal(pairs: list[np.ndarray]) -> np.ndarray:
    """The features of pairs, side by side. No sentence is compared with itself."""
    joined = np.concatenate(pairs, axis=2, dtype=np.float32)
    joined[np.diag_indices(len(joined))] = 0
    return joined


def summarise(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each sentence finds in the others: on average, and at most."""
    return pairs.sum(axis=0) / max(len(pairs) - 1, 1), pairs.max(axis=0) / 2
