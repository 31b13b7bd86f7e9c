"""The base pipeline's word vectors, centred and rotated so that cosines tell topics apart."""

from collections.abc import Sequence

import numpy as np
from spacy.strings import hash_string
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..support.errors import CoherenceError
from ..support.weights import State

WIDTH = 160
_PROBES = ("und", "Haus", "sagte", "Berlin")
_FITTED_ROWS = 20_000


class WordVectors:
    """Unit vectors by word. Unknown words, and all words of a model without vectors, get zeros."""

    def __init__(self, vocab: Vocab, state: State) -> None:
        self.state = state
        self._rows = vocab.vectors.key2row if state else {}
        self._table = np.zeros((1, WIDTH), dtype=np.float32)
        if state:
            probes = _probes(vocab)
            if probes.shape != state["probes"].shape or not np.allclose(
                probes, state["probes"], atol=0.02
            ):
                raise CoherenceError(
                    "The coherence weights need the word vectors of de_core_news_md or _lg 3.8, "
                    "and this pipeline has none or others. Use spacy_coherence.load(), or build "
                    "on de_core_news_md."
                )
            table = _unit(to_numpy(vocab.vectors.data)) @ state["rotation"] - state["centre"]
            self._table = np.vstack([_unit(table), self._table])
        self._size = len(self._table) - 1

    @classmethod
    def fit(cls, vocab: Vocab) -> "WordVectors":
        if vocab.vectors.shape[1] < WIDTH:
            return cls(vocab, {})
        table = _unit(to_numpy(vocab.vectors.data[:_FITTED_ROWS]))
        variances, axes = np.linalg.eigh(np.cov(table.T))
        rotation = (axes / variances**0.25)[:, ::-1][:, :WIDTH].astype(np.float32)
        centre = table.mean(axis=0) @ rotation
        return cls(vocab, {"rotation": rotation, "centre": centre, "probes": _probes(vocab)})

    def row(self, *spellings: str) -> int:
        """The row of the first spelling that has one, or else that of a compound's head."""
        # Merging tokens adds rows to the vocabulary's table, but not to ours.
        size = self._size
        for word in spellings:
            if (row := self._rows.get(hash_string(word), size)) < size:
                return row
        heads = (spellings[0][cut:].capitalize() for cut in range(3, len(spellings[0]) - 4))
        rows = (self._rows.get(hash_string(head), size) for head in heads)
        return next((row for row in rows if row < size), -1)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and hash_string(word) in self._rows

    def __getitem__(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        return self._table[rows]


def _probes(vocab: Vocab) -> np.ndarray:
    return _unit(np.array([to_numpy(vocab.get_vector(word)) for word in _PROBES], np.float32))


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
