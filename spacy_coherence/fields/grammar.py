"""A finite-state clause grammar over stacked tags, for CRF training and Viterbi decoding."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from .scheme import LABELS, OUTSIDE

_EDGE = "#"  # stands before and after each sentence
_PARTS = [f"{prefix}-{label}" for label in LABELS for prefix in "BI"]
_LEVELS = 3
_DEPTHS = 8
N_SCORES = 2 * _LEVELS * len(_PARTS) + _DEPTHS
_TOKENS_PER_SIGHTING = 300_000


class Grammar:
    """Allows the steps from tag to tag that well-formed training data showed.

    The network scores a tag's parts: its outermost and innermost levels, and its depth. So rare,
    deep tags share their evidence with common ones.
    """

    def __init__(self, steps: Iterable[Sequence[str]]) -> None:
        fieldless = {(_EDGE, OUTSIDE), (OUTSIDE, OUTSIDE), (OUTSIDE, _EDGE)}
        self.steps = sorted({(before, after) for before, after in steps} | fieldless)
        self.tags = sorted({tag for step in self.steps for tag in step} - {_EDGE})
        self._index = {tag: index for index, tag in enumerate([*self.tags, _EDGE])}
        self._allowed = np.zeros((len(self._index),) * 2, dtype=bool)
        for before, after in self.steps:
            self._allowed[self._index[before], self._index[after]] = True
        self._parts = np.stack([_parts_of(tag) for tag in self.tags], axis=1)
        self._penalty = np.where(self._allowed, 0, -np.inf).astype(np.float32, order="F")
        # Tags with about as many predecessors advance together. The edge fills their columns.
        inward, edge = self._allowed[:-1, :-1], len(self.tags)
        sources = np.sort(np.where(inward, np.arange(edge)[:, None], edge), axis=0)
        counts = inward.sum(axis=0).clip(1)
        sizes = np.digitize(counts, (4, 9))
        groups = (np.flatnonzero(sizes == size) for size in np.unique(sizes))
        self._groups = [(tags, sources[: counts[tags].max(), tags].copy()) for tags in groups]

    @classmethod
    def induce(cls, sentences: Iterable[Sequence[str]]) -> "Grammar":
        counts = Counter(step for tags in sentences for step in pairwise([_EDGE, *tags, _EDGE]))
        noise = counts.total() // _TOKENS_PER_SIGHTING
        return cls(step for step, count in counts.items() if count > noise)

    def encode(self, tags: Sequence[str]) -> np.ndarray | None:
        """The tags' indices, or None if the grammar does not allow the sequence."""
        if any(tag not in self._index for tag in tags):
            return None
        path = np.array([self._index[tag] for tag in tags])
        return path if self._accepts(path) else None

    def decode(self, scores: Sequence[np.ndarray]) -> list[list[str]]:
        """The best allowed tags for each sentence's scores."""
        emissions = [sentence @ self._parts for sentence in scores]
        paths = [sentence.argmax(axis=1) for sentence in emissions]
        rejected = [i for i, path in enumerate(paths) if not self._accepts(path)]
        rejected.sort(key=lambda i: -len(paths[i]))
        for start in range(0, len(rejected), 128):
            batch = rejected[start : start + 128]
            for index, path in zip(
                batch, self._viterbi([emissions[i] for i in batch]), strict=True
            ):
                paths[index] = path
        return [[self.tags[index] for index in path.tolist()] for path in paths]

    def gradient(self, scores: np.ndarray, path: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log-likelihood of `path` among the allowed ones, and its gradient."""
        emissions = (scores @ self._parts).astype(np.float64)
        odds = np.exp(np.maximum(emissions - emissions.max(axis=1, keepdims=True), -30))
        odds = odds.astype(np.float32)
        allowed = self._allowed.astype(np.float32)
        inner = np.ascontiguousarray(allowed[:-1, :-1])
        forward, norms = np.empty_like(odds), np.empty(len(odds), dtype=np.float32)
        reach = allowed[-1, :-1]
        odds[-1] *= allowed[:-1, -1]
        for position, row in enumerate(odds):
            weights = reach * row
            norms[position] = weights.sum()
            forward[position] = weights / norms[position]
            reach = forward[position] @ inner
        backward = np.ones(len(self.tags), dtype=np.float32)
        for position in range(len(odds) - 1, -1, -1):
            forward[position] *= backward
            backward = inner @ (backward * odds[position])
            backward /= backward.max()
        marginals = forward / forward.sum(axis=1, keepdims=True)
        positions = np.arange(len(path))
        marginals[positions, path] -= 1
        loss = np.log(norms).sum() - np.log(odds[positions, path]).sum()
        return float(loss), marginals @ self._parts.T

    def _accepts(self, path: np.ndarray) -> bool:
        allowed = self._allowed
        return bool(
            allowed[-1, path[0]] and allowed[path[-1], -1] and allowed[path[:-1], path[1:]].all()
        )

    def _viterbi(self, emissions: list[np.ndarray]) -> list[np.ndarray]:
        """All sentences advance together. The longest come first, so the live ones lead."""
        lengths = np.array(list(map(len, emissions)))
        n_live = (lengths > np.arange(lengths[0])[:, None]).sum(axis=1).tolist()
        # The last column is the edge, which is never reached.
        best = np.full((lengths[0], len(emissions), len(self._index)), -np.inf, dtype=np.float32)
        for row, sentence in enumerate(emissions):
            best[: len(sentence), row, :-1] = sentence
        best[0] += self._penalty[-1]
        for position, live in enumerate(n_live[1:], 1):
            before, now = best[position - 1, :live].T.copy(), best[position, :live].T
            for tags, sources in self._groups:
                now[tags] += np.maximum.reduce(before.take(sources, axis=0))
        paths = np.full((lengths[0] + 1, len(emissions)), len(self.tags))
        for position, live in reversed(list(enumerate(n_live))):
            onward = self._penalty.T[paths[position + 1, :live]]
            paths[position, :live] = (best[position, :live] + onward).argmax(axis=1)
        return [paths[:length, row] for row, length in enumerate(lengths)]


def _parts_of(tag: str) -> np.ndarray:
    stack = [] if tag == OUTSIDE else tag.split("|")
    parts = np.zeros(N_SCORES, dtype=np.float32)
    for level, (outer, inner) in enumerate(zip(stack[:_LEVELS], stack[::-1], strict=False)):
        parts[level * len(_PARTS) + _PARTS.index(outer)] = 1
        parts[(_LEVELS + level) * len(_PARTS) + _PARTS.index(inner)] = 1
    parts[-1 - min(len(stack), _DEPTHS - 1)] = 1
    return parts
