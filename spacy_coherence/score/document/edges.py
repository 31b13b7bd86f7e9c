"""What a sentence's own words say of its place: whether it opens or closes something."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from ...text.hashing import feature_ids
from ...text.lines import QUOTES

BUCKETS = 1 << 15
EDGES = ("opens section", "closes section", "opens paragraph", "opens text", "closes text")

_TOKEN = re.compile(r"\w+|[^\w\s]")
_QUOTE = re.compile(f"[{QUOTES}]")
_MOST_TOKENS = 40
_FRONT = 5


def edge_cues(sentences: Sequence[str]) -> sparse.csr_array:
    """A row for each sentence. Its product with a table of weights gives a column for each edge."""
    rows = list(map(_buckets, sentences))
    columns = np.array([column for row in rows for column in row], np.int32)
    bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), "f"), columns, bounds), (len(rows), BUCKETS))


@lru_cache(maxsize=1024)  # An edited text comes again with most of its sentences.
def _buckets(sentence: str) -> list[int]:
    return sorted({cue % BUCKETS for cue in feature_ids(_cues(sentence))})


def _cues(sentence: str) -> list[str]:
    tokens = _TOKEN.findall(_QUOTE.sub('"', sentence)) or ["."]
    words = ["0" * min(len(t), 4) if t[0].isdigit() else t for t in tokens[:_MOST_TOKENS]]
    shapes = ["X" if word[0].isupper() else word for word in [words[0].lower(), *words[1:_FRONT]]]
    return [
        "any",
        f"length {len(tokens).bit_length()}",
        f"last {tokens[-1]}",
        *(f"opening {words[:size]}" for size in (1, 2)),
        *(f"shape {shapes[:size]}" for size in (2, 3)),
        *(f"front {word}" for word in words[1:_FRONT]),
        *map(str.lower, words),
    ]
