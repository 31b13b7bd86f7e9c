"""Whether words stand as they do in German sentences, judged by windows of three."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from zlib import crc32

import numpy as np

from ...support.weights import State
from ...text.hashing import feature_id

ROWS = 1 << 19
TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|[,:;]")
_FUNCTION_WORDS = 120  # the commonest, which are classes of their own
_EDGES = array("I", (1, 1, 1, 0) * 2).tobytes()
# Odd multipliers that mix three ids, and the number of the feature, into one row.
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F], np.uint32)


class Fluency:
    """`words` are the common ones, the commonest first. Any other counts by its case and ending,
    so that technical terms, typos and dialect speak neither for nor against a text."""

    def __init__(self, words: Sequence[str], weights: np.ndarray) -> None:
        self.words, self.weights = words, weights
        self._ranks = {word: rank for rank, word in enumerate(words)}
        self._ids = lru_cache(maxsize=1 << 15)(self._describe)

    def judge(self, sentences: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        """For each sentence, the log-odds against its words in a random order, and its windows."""
        rows, sizes = self.windows(sentences)
        return np.add.reduceat(self.weights.take(rows).sum(axis=1), np.cumsum(sizes) - sizes), sizes

    def windows(self, sentences: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        """The features of the window that ends at each token and at each sentence's end."""
        ids, sizes = [_EDGES], []
        for sentence in sentences:
            has_case = not (sentence[1:].islower() or sentence.isupper())
            tokens = TOKEN.findall(sentence)
            ids += [*map(self._ids, tokens, repeat(has_case)), _EDGES]
            sizes.append(len(tokens) + 2)
        table = np.frombuffer(b"".join(ids), np.uint32).reshape(-1, 4)
        first, second, third = table[:-2], table[1:-1], table[2:]
        pairs = second[:, :3] * _MIXERS[1] + third[:, :3] * _MIXERS[2]
        gaps = first[:, :1] * _MIXERS[0] + third[:, :1] * _MIXERS[2]
        echoes = [(third[:, 3] == other[:, 3]) & (third[:, 3] != 0) for other in (first, second)]
        features = np.column_stack([pairs, pairs + first[:, :3] * _MIXERS[0], gaps, *echoes])
        features += np.arange(features.shape[1], dtype=np.uint32) * _MIXERS[3]
        return (features * _MIXERS[0]) >> (32 - ROWS.bit_length() + 1), np.array(sizes)

    def _describe(self, token: str, has_case: bool) -> bytes:
        """Ids for the token, from fine to coarse, and one for its very spelling, packed."""
        word = "0" if token[0].isdigit() else token.lower().replace("ß", "ss")
        rank = self._ranks.get(word, len(self.words))
        case = token[0].isupper() if has_case else None
        if rank < _FUNCTION_WORDS:
            ids = [feature_id(word, has_case)] * 3
        else:
            ending = feature_id(case, word[-2:])
            fine = feature_id(word, case) if rank < len(self.words) else ending
            ids = [fine, ending, feature_id(case)]
        return array("I", (*ids, crc32(token.encode()))).tobytes()

    def to_state(self) -> State:
        return {"words": list(self.words), "weights": self.weights}

    def __reduce__(self) -> tuple:
        return Fluency, (self.words, self.weights)
