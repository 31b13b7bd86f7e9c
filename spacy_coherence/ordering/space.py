"""The search space: how partial orders grow, and a bound on what they can still reach."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..score.models.terms import Terms, Topics
from .idl import Graph, Outlook

_CELLS_PER_PASS = 1 << 16  # that fit the processor's cache


class Prefix(NamedTuple):
    """A partial order. `scores` has its best score for each topic of its last sentence."""

    order: tuple[int, ...]
    placed: int
    scores: np.ndarray


class Growth(NamedTuple):
    """Prefixes by next sentences. `step` and `bound` are -inf where the step is not allowed."""

    reach: np.ndarray  # prefixes by topics: the best score of going on with that topic
    emission: np.ndarray
    step: np.ndarray  # what the sentence adds there, whatever its topic
    owed: np.ndarray  # the precedence over all that must follow
    bound: np.ndarray  # no completion scores higher

    @property
    def certain(self) -> np.ndarray:
        """The score so far, with what is owed."""
        return _best_sums(self.reach, self.emission.T) + self.step + self.owed

    def scores(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """For these steps, by topic."""
        return self.reach[rows] + self.emission[columns] + self.step[rows, columns, None]


class Space:
    def __init__(self, terms: Terms, graph: Graph | None = None) -> None:
        """Without a graph, the sentences are a bag."""
        self.n = n = len(terms)
        self.graph = graph
        zero = np.zeros(1)
        self.topics = terms.topics or Topics(zero, zero[None], zero, np.zeros((n, 1)))
        # One more row for the start of the text, and one more column for its end.
        self.steps = np.block([[terms.follows, terms.end[:, None]], [terms.start, 0]])
        np.fill_diagonal(self.steps, -np.inf)
        self.before = terms.before * (1 - np.eye(n))
        self._either_way = np.maximum(self.before, self.before.T)
        # For the bound, each step takes half of the emission at either end, with the best topics.
        half = self.topics.emission / 2
        self._arriving = np.ascontiguousarray(half.T)
        between = _best_sums(_best_sums(half, self.topics.transition), self._arriving)
        closing = (half + self.topics.final).max(axis=1)
        self._hoped_steps = self.steps[:-1] + np.column_stack([between, closing])
        self._rivals = np.zeros((n, n))
        for own, others in graph.rivals() if graph else ():
            self._rivals[np.ix_(*self._unpack([own, others]) > 0)] = 1
        self.root = Prefix((), 0, self.topics.initial)

    def outlook(self, placed: int) -> Outlook:
        if self.graph:
            return self.graph.outlook(placed)
        rest = (1 << self.n) - 1 - placed
        return Outlook(rest, rest)

    def final_score(self, prefix: Prefix) -> float | None:
        """None unless the prefix is a whole text."""
        if self.outlook(prefix.placed).allowed:
            return None
        return float((prefix.scores + self.topics.final).max() + self.steps[prefix.order[-1], -1])

    def grow(self, prefixes: Sequence[Prefix]) -> Growth:
        placed = self._unpack([prefix.placed for prefix in prefixes])
        if self.graph:
            outlooks = [self.graph.outlook(prefix.placed) for prefix in prefixes]
            allowed, required, optional = map(self._unpack, list(zip(*outlooks, strict=True))[:3])
        else:
            allowed, required, optional = 1 - placed, 1 - placed, np.zeros_like(placed)
        reach = np.array([prefix.scores for prefix in prefixes])
        if prefixes[0].order:
            reach = _best_sums(reach, self.topics.transition)
        last = [prefix.order[-1] if prefix.order else self.n for prefix in prefixes]
        preceded = placed @ self.before
        step = np.where(allowed, self.steps[last, :-1] + preceded, -np.inf)
        owed = preceded * required
        owed = owed.sum(axis=1, keepdims=True) - owed + required @ self.before.T
        hope = self._hope(required, optional, preceded)
        bound = _best_sums(reach, self._arriving) + step + owed + hope
        return Growth(reach, self.topics.emission, step, owed, bound)

    def _hope(self, required: np.ndarray, optional: np.ndarray, preceded: np.ndarray) -> np.ndarray:
        """The admissible heuristic: each later sentence gets its best predecessor and topic."""
        future = required + optional
        gain, closing, slack = self._best_steps(future)
        wanted = np.maximum(gain + preceded, 0) * optional
        gain = gain * required + wanted
        hope = (gain.sum(axis=1) + closing + (slack * required).sum(axis=1))[:, None] - gain
        pairs = (required @ self._either_way) * required
        if optional.any():
            upside = np.maximum(self._either_way, 0)
            pairs += (optional @ upside) * required + (future @ upside) * optional
            hope += optional @ np.maximum(self.before, 0).T - wanted @ self._rivals
        return hope + pairs.sum(axis=1, keepdims=True) / 2 - pairs

    def _best_steps(self, future: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The best step into each future sentence and into the end. Since each sentence also
        needs a step out, the third array has what its best one falls short of those."""
        live = np.flatnonzero(future.any(axis=0))
        absent = np.where(future[:, live] > 0, 0, -np.inf)
        steps = self._hoped_steps[np.ix_(live, np.append(live, self.n))]
        into = _best_sums(absent, steps)
        into[np.isinf(into)] = 0  # the only sentence left has no predecessor among those left
        targets = np.hstack([absent, np.zeros((len(future), 1))]) - into
        arrival, slack = np.zeros_like(future), np.zeros_like(future)
        arrival[:, live], slack[:, live] = into[:, :-1], _best_sums(targets, steps.T)
        return arrival, into[:, -1], slack

    def _unpack(self, masks: Sequence[int]) -> np.ndarray:
        width = (self.n + 7) // 8
        packed = np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in masks), np.uint8)
        return np.unpackbits(
            packed.reshape(-1, width), axis=1, count=self.n, bitorder="little"
        ).astype(float)


def _best_sums(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The matrix product, with max for sum and sum for product.

    The prefixes of a beam are much alike, so columns in which all rows agree are added once.
    """
    is_common = (left == left[0]).all(axis=0)
    common = (left[0, is_common, None] + right[is_common]).max(axis=0, initial=-np.inf)
    best = np.tile(common, (len(left), 1))
    left, right = left.T[~is_common, :, None], right[~is_common, None]
    size = max(_CELLS_PER_PASS // best.size, 1)
    for at in range(0, len(left), size):
        np.maximum(best, (left[at : at + size] + right[at : at + size]).max(axis=0), out=best)
    return best
