"""What sentences are about, from their characters alone: rare parts of words, and topic vectors."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...support.weights import State
from .products import row_products

GRAM_BUCKETS = 1 << 20
WIDTH = 96
_GRAM_LENGTHS = (4, 5)
_SHORTEST_PART = 4
_LONGEST_WORD = 40
_WORD = re.compile(r"[^\W_]+")
_SPACE = ord(" ")


class TopicSimilarity(NamedTuple):
    """What the sentences of a bag are about, and how alike they are in that."""

    gram_cosines: np.ndarray
    vectors: np.ndarray  # of length 1 or 0
    weight: np.ndarray  # how much each sentence says

    @property
    def vector_cosines(self) -> np.ndarray:
        return self.vectors @ self.vectors.T

    def reordered(self, order: np.ndarray) -> "TopicSimilarity":
        return TopicSimilarity(
            self.gram_cosines[order[:, None], order], self.vectors[order], self.weight[order]
        )


class TopicTable:
    """A vector for each common word, whose length says how much the word tells of a topic.

    Its direction is stored as one byte for each few dimensions, which picks a row of `codebooks`.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self._rows = {
            word: row for row, word in enumerate(state["words"].tobytes().decode().split())
        }
        self._rows_of = lru_cache(maxsize=1 << 16)(self._look_up)

    def rows(self, words: Iterable[str]) -> list[int]:
        """An unknown word gives the rows of the longest parts that open and close it."""
        return list(chain.from_iterable(map(self._rows_of, words)))

    def embed(self, sentences: Sequence[Iterable[str]]) -> np.ndarray:
        """For each sentence, the sum over its distinct words."""
        found = [sorted(set(self.rows(words))) for words in sentences]
        rows = np.fromiter(chain.from_iterable(found), np.intp)
        codebooks = self.state["codebooks"]
        places = self.state["codes"].take(rows, axis=0) + np.arange(len(codebooks)) * 256
        parts = codebooks.reshape(-1, codebooks.shape[2]).take(places, axis=0)
        bounds = np.cumsum([0, *map(len, found)])
        lengths = self.state["lengths"][rows] / np.float32(32)
        sums = sparse.csr_array((lengths, np.arange(len(rows)), bounds), (len(found), len(rows)))
        return sums @ parts.reshape(len(rows), WIDTH)

    def __reduce__(self) -> tuple:
        return TopicTable, (self.state,)

    def _look_up(self, word: str) -> tuple[int, ...]:
        rows = self._rows
        if word in rows:
            return (rows[word],)
        sizes = range(min(len(word) - 1, _LONGEST_WORD), _SHORTEST_PART - 1, -1)
        first = next((word[:size] for size in sizes if word[:size] in rows), "")
        rest = word[len(first) :] if len(word) - len(first) >= _SHORTEST_PART else ""
        last = next((rest[-size:] for size in sizes if rest[-size:] in rows), "") if rest else ""
        return tuple(rows[part] for part in (first, last) if part)


@dataclass
class TopicLexicon:
    """Without a table, as for a language that has none, all topic vectors are zero."""

    rarity: np.ndarray  # from 0 to 15, by hashed n-gram
    table: TopicTable | None = None

    def read(self, sentences: Sequence[str]) -> TopicSimilarity:
        words = list(map(words_of, sentences))
        buckets, owners = find_grams(words)
        values = (self.rarity[buckets] / np.float32(15)) ** 2
        lengths = np.sqrt(np.bincount(owners, values**2, len(words))).astype(np.float32)
        cosines = row_products(len(words), owners, buckets, values / (lengths[owners] + 1e-9))
        sums = self.embed(words)
        norms = np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)
        return TopicSimilarity(cosines, sums / norms, lengths)

    def embed(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        if self.table is None:
            return np.zeros((len(sentences), WIDTH), np.float32)
        return self.table.embed(sentences)

    def to_state(self) -> State:
        return {"rarity": self.rarity, "table": self.table and self.table.state}

    @classmethod
    def from_state(cls, state: State) -> "TopicLexicon":
        return cls(state["rarity"], state["table"] and TopicTable(state["table"]))


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.casefold())


def find_grams(sentences: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct pairs of a hashed n-gram and a sentence that has it in a word, sorted."""
    texts = [f" {' '.join(words)} " for words in sentences]
    joined = "".join(texts).replace("ä", "a").replace("ö", "o").replace("ü", "u")
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    hashes, is_inside, found = codes, np.ones(len(codes), dtype=bool), []
    for last in range(1, max(_GRAM_LENGTHS)):
        hashes = hashes[:-1] * np.uint32(1_000_003) + codes[last:]
        # A space may open or close an n-gram, but not stand within it.
        is_inside = is_inside[:-1] & ((codes[last - 1 : -1] != _SPACE) | (last == 1))
        if last + 1 in _GRAM_LENGTHS:
            buckets = hashes * np.uint32(2_654_435_761) >> 12
            found.append((buckets.astype(np.int64) << 32 | owners[:-last])[is_inside])
    pairs = np.sort(np.concatenate(found))
    pairs = np.concatenate([pairs[:1], pairs[1:][pairs[1:] > pairs[:-1]]])
    return pairs >> 32, pairs & 0xFFFFFFFF
