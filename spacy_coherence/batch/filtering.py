"""Parting records into the kept and the rejected."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from ..io.record import Record
from ..io.writers import row_writer
from ..support.errors import CoherenceError
from .ratings import Cutoff, Rating, stored_ratings

KEPT = "kept"
BINS = 10
EXPLANATIONS = {
    "low_score": "the score is too low",
    "no_score": "fewer than two sentences were found, so there is no score",
    "wrong_language": "the text is in another language",
    "unreadable": "the record cannot be read or scored",
}
_FOR_REJECTED = {"source": str, "line": int, "score": float, "reason": str, "message": str}

# A path and its format.
Output = tuple[Path, str]


@dataclass
class Tally:
    """How many records had each outcome, and for each tenth of the scale the kept and the rest."""

    outcomes: Counter[str] = field(default_factory=Counter)
    histogram: Counter[tuple[int, bool]] = field(default_factory=Counter)
    lowest_kept: float = 1.0

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.histogram += other.histogram
        self.lowest_kept = min(self.lowest_kept, other.lowest_kept)


def split_records(
    rated: Iterable[tuple[Record, Rating]],
    cutoff: Cutoff,
    kept: Output,
    rejected: Output | None,
    like: Record | None,
) -> Tally:
    tally, ties = Tally(), cutoff.ties
    with (
        row_writer(*kept, like and _as_row(like, with_source=True), {}) as keep,
        row_writer(*rejected, like and _as_row(like), _FOR_REJECTED)
        if rejected
        else nullcontext() as reject,
    ):
        for record, (score, outcome) in rated:
            if outcome is None and score is not None:
                passes = score > cutoff.score or (score == cutoff.score and ties > 0)
                ties -= score == cutoff.score
                outcome = KEPT if passes else "low_score"
                tally.histogram[min(int(score * BINS), BINS - 1), passes] += 1
                tally.lowest_kept = min(tally.lowest_kept, score if passes else 1)
            assert outcome is not None
            tally.outcomes[outcome] += 1
            if outcome == KEPT:
                keep(_as_row(record, with_source=True), {})
            elif reject:
                message = record.error or EXPLANATIONS[outcome]
                values = record.source, record.line, score, outcome, message
                reject(_as_row(record), dict(zip(_FOR_REJECTED, values, strict=True)))
    return tally


def with_ratings(records: Iterable[Record], ratings: Path) -> Iterator[tuple[Record, Rating]]:
    """Records that are read a second time, with what the first reading found."""
    for record, rating in zip_longest(records, stored_ratings(ratings)):
        if record is None or rating is None:
            raise CoherenceError("The input changed while it was filtered. Run the command again.")
        yield record, rating


def _as_row(record: Record, with_source: bool = False) -> Record:
    """A document, or a line that cannot be read, has no columns yet."""
    if record.columns:
        return record
    if record.error:
        return replace(record, columns={"raw": record.raw} if record.raw else {})
    source = {"source": record.source} if with_source else {}
    return replace(record, columns=source | {"text": record.text})
