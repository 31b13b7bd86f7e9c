"""The words that a reader has neither read nor known to be no prose."""

import re
from collections.abc import Iterable, Iterator

from .lines import Range

LOW_COVERAGE = 0.6

_RUNNING_WORDS = re.compile(r"(?:(?<![^\s{\[])[^\W\d_]{2,}+[,.]?\s++){2}[^\W\d_]{2}")


def lost_in(text: str, accounted: Iterable[Range]) -> list[Range]:
    """What is left over may be marks, lengths and keys. Three words in a row are lost text."""
    return [gap for gap in gaps(accounted, 0, len(text)) if _RUNNING_WORDS.search(text, *gap)]


def gaps(ranges: Iterable[Range], start: int, end: int) -> Iterator[Range]:
    """What none of the ranges covers between `start` and `end`. They may overlap."""
    for first, last in sorted(ranges):
        if start < first:
            yield start, first
        start = max(start, last)
    if start < end:
        yield start, end
