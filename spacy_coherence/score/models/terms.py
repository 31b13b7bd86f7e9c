"""What every model says about a bag of sentences. Higher is better throughout."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...support.errors import CoherenceError


class Topics(NamedTuple):
    """The scores of a hidden Markov chain. `emission` is sentences by topics."""

    initial: np.ndarray
    transition: np.ndarray
    final: np.ndarray
    emission: np.ndarray

    def forward(self, order: Sequence[int] | np.ndarray) -> list[np.ndarray]:
        """For each position, the best score of reaching each topic there."""
        best = [self.initial + self.emission[order[0]]]
        for index in order[1:]:
            best.append((best[-1][:, None] + self.transition).max(axis=0) + self.emission[index])
        return best

    def score(self, order: Sequence[int] | np.ndarray) -> float:
        return float((self.forward(order)[-1] + self.final).max())

    def baseline(self) -> float:
        """About what an order scores by chance: the topics' scores with no regard to sequence."""
        share = np.exp(self.transition).mean(axis=0)
        return float((self.emission + np.log(share)).max(axis=1).sum())

    def path(self, order: Sequence[int] | np.ndarray) -> list[int]:
        topics, onward = [], self.final
        for best in reversed(self.forward(order)):
            topics.append(int((best + onward).argmax()))
            onward = self.transition[:, topics[-1]]
        return topics[::-1]


@dataclass
class Terms:
    """What a model says about a bag of sentences, whatever their order. Higher is better.

    `start[i]`, `end[i]`: the text starts or ends with i. `follows[i, j]`: j comes directly after
    i. `before[i, j]`: i is anywhere before j.
    """

    start: np.ndarray
    end: np.ndarray
    follows: np.ndarray
    before: np.ndarray
    topics: Topics | None = None

    @classmethod
    def of(cls, n: int, topics: Topics | None = None, **given: np.ndarray) -> "Terms":
        """Terms that are zero unless given."""
        shapes = {"start": (n,), "end": (n,), "follows": (n, n), "before": (n, n)}
        for name, values in given.items():
            if np.shape(values) != shapes.get(name):
                raise CoherenceError(
                    f"Terms for {n} sentences have the shapes {shapes}, and '{name}' has "
                    f"{np.shape(values)}. Give one of those names, with its shape."
                )
        start, end, follows, before = (
            np.zeros(shape) + given.get(name, 0) for name, shape in shapes.items()
        )
        return cls(start, end, follows, before, topics)

    def __len__(self) -> int:
        return len(self.start)

    def score(self, order: Sequence[int] | np.ndarray) -> float:
        order = np.asarray(order)
        total = (
            self.start[order[0]] + self.end[order[-1]] + self.follows[order[:-1], order[1:]].sum()
        )
        total += np.triu(self.before[np.ix_(order, order)], 1).sum()
        return float(total) + (self.topics.score(order) if self.topics else 0.0)

    def centred(self) -> "Terms":
        """Shifted so that a random order gets nothing from starts, ends and neighbours."""
        start, end = self.start - self.start.mean(), self.end - self.end.mean()
        return Terms(start, end, centre_pairs(self.follows), self.before, self.topics)

    def lead(self, opens: bool = True, closes: bool = True) -> float:
        """For centred terms, how far the bag's own order is ahead of a random one.

        The bag may be a stretch of a text, which it then need not open or close.
        """
        edges = self.start[0] * opens + self.end[-1] * closes
        total = self.follows.trace(1) + edges + np.triu(self.before - self.before.T).sum() / 2
        if self.topics:
            total += self.topics.score(range(len(self))) - self.topics.baseline()
        return float(total)

    def reordered(self, order: Sequence[int] | np.ndarray) -> "Terms":
        """The terms of the bag whose sentence k is this bag's `order[k]`."""
        order = np.asarray(order)
        pairs = order[:, None], order
        topics = self.topics and self.topics._replace(emission=self.topics.emission[order])
        return Terms(
            self.start[order], self.end[order], self.follows[pairs], self.before[pairs], topics
        )


def centre_pairs(matrix: np.ndarray) -> np.ndarray:
    n = len(matrix)
    return matrix - (matrix.sum() - matrix.trace()) / max(n * (n - 1), 1)


def mix(weighted: Iterable[tuple[float, Terms]], n: int) -> Terms:
    """The log-linear mix. One model at most has topics, and no weight is negative."""
    mixed = Terms.of(n)
    for weight, terms in weighted:
        mixed.start += weight * terms.start
        mixed.end += weight * terms.end
        mixed.follows += weight * terms.follows
        mixed.before += weight * terms.before
        if terms.topics and weight:
            if mixed.topics:
                raise CoherenceError("Two models have hidden topics. Give one of them no weight.")
            mixed.topics = Topics(*(weight * scores for scores in terms.topics))
    return mixed
