"""What a filter knows of each record, and the score above which a share of them lies."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...pipeline.results.coherence import Coherence
from ...text.accounting import LOW_COVERAGE
from .local import Scored

# Why a record cannot be judged by its score. Stored by position.
OBSTACLES = (None, "no_score", "wrong_language", "unreadable", "damaged_characters", "unread_part")
_STORED = np.dtype([("score", "<f8"), ("obstacle", "u1"), ("coverage", "<f8")])
_CHUNK = 1 << 20
# The last digits of a score change with the other texts of its batch.
_EQUAL = 1e-5
_STEPS = 10**8  # in which a cutoff is sought, each much finer than that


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
            row = np.nan if score is None else score, OBSTACLES.index(obstacle), coverage
            file.write(np.array(row, _STORED).tobytes())


def stored_ratings(path: Path) -> Iterator[Rating]:
    for chunk in _chunks(path):
        for score, obstacle, coverage in map(np.void.item, chunk):
            yield Rating(None if np.isnan(score) else score, OBSTACLES[obstacle], coverage)


def cutoffs_for(share: float, paths: Sequence[Path], min_coverage: float = 0) -> list[Cutoff]:
    """For each file of ratings the cutoff, such that the best share of them all passes.

    It is found by bisection, in passes that hold no more than a chunk.
    """

    def above(bound: float, *files: Path) -> int:
        return sum(
            int(
                (
                    (c["score"] > bound) & (c["obstacle"] == 0) & (c["coverage"] >= min_coverage)
                ).sum()
            )
            for path in files
            for c in _chunks(path)
        )

    if not (wanted := int(share * above(-1, *paths) + 0.5)):
        return [Cutoff(float("inf"))] * len(paths)
    last = (
        bisect_left(range(_STEPS), True, key=lambda n: above(n / _STEPS, *paths) < wanted) / _STEPS
    )
    wanted -= above(last + _EQUAL, *paths)
    cutoffs = []
    for path in paths:
        ties = min(
            wanted, above(np.nextafter(last - _EQUAL, -1), path) - above(last + _EQUAL, path)
        )
        cutoffs.append(Cutoff(last, ties, _EQUAL))
        wanted -= ties
    return cutoffs


def _chunks(path: Path) -> Iterator[np.ndarray]:
    with path.open("rb") as file:
        while len(chunk := np.fromfile(file, _STORED, _CHUNK)):
            yield chunk
