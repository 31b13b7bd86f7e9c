"""IBM Model 1 over adjacent sentences (Soricut & Marcu 2006, section 2.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from ...support.weights import State
from .terms import Terms
from .utterance import Discourse, Vocabulary

_EDGE = [Vocabulary.EDGE]
_VOCABULARY_SIZE = 8000
_MOST_ENTRIES = 250_000
# Each word is credited with this many sightings of the unigram distribution. Without them, a
# rare word predicts the very sentence that it was seen next to.
_PRIOR = 20.0


@dataclass
class Ibm1:
    """`table[v, w]` is t(w | v) less `leftover[v] * unigram[w]`. The last row is the NULL word.

    The direct model generates a sentence from the one before it, the inverse from the one after.
    """

    vocabulary: Vocabulary
    table: sparse.csr_array
    leftover: np.ndarray
    unigram: np.ndarray
    inverse: bool

    @classmethod
    def fit(
        cls, texts: Sequence[Discourse], *, inverse: bool = False, iterations: int = 4
    ) -> "Ibm1":
        vocabulary = Vocabulary.fit(texts, _VOCABULARY_SIZE)
        size = len(vocabulary)
        rows = (list(map(np.array, [_EDGE, *map(vocabulary.ids, text), _EDGE])) for text in texts)
        pairs = [pair for row in rows for pair in pairwise(row[::-1] if inverse else row)]
        counts = expected_counts(pairs, size, iterations).tocoo()
        unigram = np.bincount(np.concatenate([target for _, target in pairs]), minlength=size) + 1.0
        totals = counts.sum(axis=1) + _PRIOR
        kept = np.argsort(-counts.data, kind="stable")[:_MOST_ENTRIES]
        values = (counts.data / totals[counts.row])[kept].astype(np.float32)
        table = sparse.csr_array((values, (counts.row[kept], counts.col[kept])), shape=counts.shape)
        return cls(vocabulary, table, 1 - table.sum(axis=1), unigram / unigram.sum(), inverse)

    def terms(self, utterances: Discourse) -> Terms:
        """Log-probabilities relative to the unigram model, so that length is no merit."""
        sentences = [*map(self.vocabulary.ids, utterances), _EDGE]
        lengths = np.array(list(map(len, sentences)))
        tokens = np.fromiter(chain(*sentences), int)
        types = np.array([*sorted(set(chain(*sentences))), len(self.vocabulary)])
        cells = np.arange(len(sentences)).repeat(lengths) * len(types) + types.searchsorted(tokens)
        counts = np.bincount(cells, minlength=len(sentences) * len(types)).astype(np.float32)
        counts = counts.reshape(len(sentences), len(types))
        counts[:, -1] = 1
        sources = counts / (lengths[:, None] + 1).astype(np.float32)
        among = self.table[types][:, types[:-1]].toarray()
        ratios = sources @ among / self.unigram[types[:-1]]
        scores = np.log(ratios + sources @ self.leftover[types, None]) @ counts[:, :-1].T
        scores = scores.T if self.inverse else scores
        return Terms.of(
            len(utterances), start=scores[-1, :-1], end=scores[:-1, -1], follows=scores[:-1, :-1]
        )

    def to_state(self) -> State:
        return {
            "vocabulary": self.vocabulary.tokens,
            "values": self.table.data,
            "columns": self.table.indices.astype(np.uint16),
            "row_starts": self.table.indptr,
            "unigram": self.unigram,
            "inverse": self.inverse,
        }

    @classmethod
    def from_state(cls, state: State) -> "Ibm1":
        vocabulary = Vocabulary(state["vocabulary"])
        entries = (state["values"], state["columns"].astype(np.int32), state["row_starts"])
        table = sparse.csr_array(entries, shape=(len(vocabulary) + 1, len(vocabulary)))
        return cls(vocabulary, table, 1 - table.sum(axis=1), state["unigram"], state["inverse"])


def expected_counts(
    pairs: Sequence[tuple[np.ndarray, np.ndarray]], size: int, iterations: int
) -> sparse.csr_array:
    """EM over (source, target) token ids below `size`. Source `size` is the NULL word."""
    # One entry for each source that each target token may come from.
    keys = np.concatenate([(np.append(s, size) * size + t[:, None]).ravel() for s, t in pairs])
    fans = np.concatenate([np.full(len(target), len(source) + 1) for source, target in pairs])
    keys, entry = np.unique(keys, return_inverse=True)
    sources = keys // size
    probabilities: np.ndarray = np.ones(len(keys))
    counts = probabilities
    for _ in range(iterations):
        weights = probabilities[entry]
        weights /= np.repeat(np.add.reduceat(weights, np.cumsum(fans) - fans), fans)
        counts = np.bincount(entry, weights)
        probabilities = counts / np.bincount(sources, counts)[sources]
    return sparse.csr_array((counts, (sources, keys % size)), shape=(size + 1, size))
