"""What a filter knows of each record, and the score above which a share of them lies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from ...pipeline.results.coherence import Coherence
from ...text.accounting import LOW_COVERAGE
from .local import Scored

# Why a record cannot be judged by its score. Stored by position.
OBSTACLES = (None, "no_score", "wrong_language", "unreadable", "damaged_characters", "unread_part")
_STORED = Struct("<dBd")
_ARRAY = np.dtype([("score", "<f8"), ("obstacle", "u1"), ("coverage", "<f8")])
_CHUNK = 1 << 20
# The last digits of a score change with the other texts of its batch.
_EQUAL = 1e-5


class Rating(NamedTuple):
    score: float | None
    obstacle: str | None
    coverage: float = 0


class Screen(NamedTuple):
    """What is decided before the score is looked at."""

    min_coverage: float = LOW_COVERAGE
    keep_short: bool = False

    def reason(self, rating: Rating, passes: Callable[[float], bool]) -> str | None:
        """Why a record is rejected. `passes` is asked only where the score decides."""
        if rating.obstacle not in (None, "no_score"):
            return rating.obstacle
        if rating.coverage < self.min_coverage:
            return "low_coverage"
        if rating.score is None:
            return None if self.keep_short else "no_score"
        return None if passes(rating.score) else "low_score"


class Cutoff(NamedTuple):
    """Scores above `score` pass, and the first `ties` that equal it to within `slack`."""

    score: float
    ties: float = float("inf")
    slack: float = 0


def rating_view(result: Coherence) -> dict[str, Any]:
    codes = {warning.code for warning in result.warnings}
    warned = next((code for code in OBSTACLES if code in codes), None)
    obstacle = warned or ("no_score" if result.score is None else None)
    return {"score": result.score, "obstacle": obstacle, "coverage": result.coverage}


def rating_of(scored: Scored) -> Rating:
    record, view = scored
    if record.error:
        return Rating(None, "unreadable")
    return Rating(view["score"], view["obstacle"], view["coverage"])


def store_ratings(ratings: Iterable[Rating], path: Path) -> None:
    with path.open("wb") as file:
        for score, obstacle, coverage in ratings:
            stored = np.nan if score is None else score
            file.write(_STORED.pack(stored, OBSTACLES.index(obstacle), coverage))


def stored_ratings(path: Path) -> Iterator[Rating]:
    with path.open("rb") as file:
        while data := file.read(_STORED.size):
            score, obstacle, coverage = _STORED.unpack(data)
            yield Rating(None if np.isnan(score) else score, OBSTACLES[obstacle], coverage)


def cutoffs_for(share: float, paths: Sequence[Path], min_coverage: float = 0) -> list[Cutoff]:
    """For each file of ratings the cutoff, such that the best share of them all passes.

    The bits of a score sort as the score does. The cutoff's are found sixteen at a time, in four
    passes that hold no more than a chunk.
    """

    def chunks(*files: Path) -> Iterator[np.ndarray]:
        return (scores for path in files for scores in _judged(path, min_coverage))

    wanted = rank = int(share * sum(map(len, chunks(*paths))) + 0.5)
    if not wanted:
        return [Cutoff(float("inf"))] * len(paths)
    found = 0
    for shift in (48, 32, 16, 0):
        counts = np.zeros(1 << 16, np.int64)
        for bits in (scores.view(np.int64) >> shift for scores in chunks(*paths)):
            np.add.at(counts, bits[bits >> 16 == found] & 0xFFFF, 1)
        at_least = counts[::-1].cumsum()[::-1]
        digit = int(np.flatnonzero(at_least >= rank)[-1])
        rank -= int(at_least[digit] - counts[digit])
        found = found << 16 | digit
    last = float(np.int64(found).view(np.float64))
    wanted -= sum(int((scores - last > _EQUAL).sum()) for scores in chunks(*paths))
    cutoffs = []
    for path in paths:
        ties = min(wanted, sum(int((abs(s - last) <= _EQUAL).sum()) for s in chunks(path)))
        cutoffs.append(Cutoff(last, ties, _EQUAL))
        wanted -= ties
    return cutoffs


def _judged(path: Path, min_coverage: float) -> Iterator[np.ndarray]:
    with path.open("rb") as file:
        while len(chunk := np.fromfile(file, _ARRAY, _CHUNK)):
            is_judged = (chunk["obstacle"] == 0) & (chunk["coverage"] >= min_coverage)
            yield np.abs(chunk["score"][is_judged])
