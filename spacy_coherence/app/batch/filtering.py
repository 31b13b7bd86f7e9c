"""Parting records into the kept and the rejected."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from spacy.tokens import Doc

from ...formats.folders import STDIN
from ...formats.record import Record
from ...formats.writers import row_writer
from ...pipeline.results.coherence import result_of
from ...score.verdicts import LOW_SCORE
from ...support.errors import CoherenceError
from ...support.files import together
from ...text.accounting import LOW_COVERAGE
from .ratings import Cutoff, Rating, Screen, rating_view, stored_ratings

KEPT = "kept"
BINS = 10
EXPLANATIONS = {
    "low_score": "the score is too low",
    "no_score": "fewer than two sentences were found, so there is no score",
    "low_coverage": "too few of its words are in scored sentences",
    "wrong_language": "the text is in another language",
    "damaged_characters": "its letters were garbled by a wrong encoding",
    "unread_part": "a part of it was not read",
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


def check_shares(values: dict[str, float | None]) -> None:
    for name, value in values.items():
        if value is not None and not 0 <= value <= 1:
            raise CoherenceError(f"{name} is {value:g}. Give a number from 0 to 1, such as 0.5.")


def reason_to_reject(
    doc: Doc,
    *,
    min_score: float = LOW_SCORE,
    min_coverage: float = LOW_COVERAGE,
    keep_short: bool = False,
) -> str | None:
    """Why `filter` would reject a scored Doc, or None if it would keep it.

    min_coverage: the least share of its words that lie in scored sentences.
    keep_short: keep a text that is too short for a score.
    The reasons are "wrong_language", "damaged_characters", "unread_part", "low_coverage",
    "no_score" and "low_score", in that order.
    """
    check_shares({"min_score": min_score, "min_coverage": min_coverage})
    rating = Rating(**rating_view(result_of(doc)))
    return Screen(min_coverage, keep_short).reason(rating, lambda score: score >= min_score)


def split_records(
    rated: Iterable[tuple[Record, Rating]],
    cutoff: Cutoff,
    screen: Screen,
    kept: Output,
    rejected: Output | None,
    like: Record | None,
) -> Tally:
    tally, ties = Tally(), cutoff.ties

    def passes(score: float) -> bool:
        nonlocal ties
        is_tie = cutoff.score - cutoff.slack <= score <= cutoff.score + cutoff.slack
        is_kept = ties > 0 if is_tie else score > cutoff.score
        ties -= is_tie
        tally.histogram[min(int(score * BINS), BINS - 1), is_kept] += 1
        tally.lowest_kept = min(tally.lowest_kept, score if is_kept else 1)
        return is_kept

    with (
        together([path for path, _ in filter(None, (kept, rejected)) if str(path) != STDIN]),
        row_writer(*kept, like and _as_row(like, with_source=True), {}) as keep,
        row_writer(*rejected, like and _as_row(like), _FOR_REJECTED)
        if rejected
        else nullcontext() as reject,
    ):
        for record, rating in rated:
            outcome = screen.reason(rating, passes) or KEPT
            tally.outcomes[outcome] += 1
            if outcome == KEPT:
                keep(_as_row(record, with_source=True), {})
            elif reject:
                message = record.error or EXPLANATIONS[outcome]
                values = record.source, record.line, rating.score, outcome, message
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
