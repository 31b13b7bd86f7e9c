"""What a filter knows of each record, and the score above which a share of them lies."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from ..results.coherence import Coherence
from .local import Scored

# Why a record cannot be judged by its score. Stored by position.
OBSTACLES = (None, "no_score", "wrong_language", "unreadable")
_STORED = Struct("<dB")
_ARRAY = np.dtype([("score", "<f8"), ("obstacle", "u1")])
_CHUNK = 1 << 20


class Rating(NamedTuple):
    score: float | None
    obstacle: str | None


class Cutoff(NamedTuple):
    """Scores above `score` pass, and the first `ties` that equal it."""

    score: float
    ties: float = float("inf")


def rating_view(result: Coherence) -> dict[str, Any]:
    is_foreign = any(warning.code == "wrong_language" for warning in result.warnings)
    obstacle = "wrong_language" if is_foreign else "no_score" if result.score is None else None
    return {"score": result.score, "obstacle": obstacle}


def rating_of(scored: Scored) -> Rating:
    record, view = scored
    return Rating(None, "unreadable") if record.error else Rating(view["score"], view["obstacle"])


def store_ratings(ratings: Iterable[Rating], path: Path) -> None:
    with path.open("wb") as file:
        for score, obstacle in ratings:
            file.write(_STORED.pack(np.nan if score is None else score, OBSTACLES.index(obstacle)))


def stored_ratings(path: Path) -> Iterator[Rating]:
    with path.open("rb") as file:
        while data := file.read(_STORED.size):
            score, obstacle = _STORED.unpack(data)
            yield Rating(None if np.isnan(score) else score, OBSTACLES[obstacle])


def cutoffs_for(share: float, paths: Sequence[Path]) -> list[Cutoff]:
    """For each file of ratings the cutoff, such that the best share of them all passes.

    The bits of a score sort as the score does. The cutoff's are found sixteen at a time, in four
    passes that hold no more than a chunk.
    """
    wanted = int(share * sum(len(bits) for path in paths for bits in _bits(path)) + 0.5)
    if not wanted:
        return [Cutoff(float("inf"))] * len(paths)
    found = 0
    for shift in (48, 32, 16, 0):
        counts = np.zeros(1 << 16, np.int64)
        for bits in (bits >> shift for path in paths for bits in _bits(path)):
            np.add.at(counts, bits[bits >> 16 == found] & 0xFFFF, 1)
        at_least = counts[::-1].cumsum()[::-1]
        digit = int(np.flatnonzero(at_least >= wanted)[-1])
        wanted -= int(at_least[digit] - counts[digit])
        found = found << 16 | digit
    cutoffs = []
    for path in paths:
        ties = min(wanted, sum(int((bits == found).sum()) for bits in _bits(path)))
        cutoffs.append(Cutoff(float(np.int64(found).view(np.float64)), ties))
        wanted -= ties
    return cutoffs


def _bits(path: Path) -> Iterator[np.ndarray]:
    with path.open("rb") as file:
        while len(chunk := np.fromfile(file, _ARRAY, _CHUNK)):
            yield np.abs(chunk["score"][chunk["obstacle"] == 0]).view(np.int64)
