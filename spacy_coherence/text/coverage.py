"""How much of a text is scored."""

import re
from collections.abc import Iterable, Sequence

from .accounting import gaps
from .tidy import Tidied

# Whatever stands between spaces and holds a letter.
_WORD = re.compile(r"[^\W\d_]\S*")


def word_counts(tidied: Tidied, sentences: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The words within the sentences, and the source's others, but for markup and apparatus."""
    text, layout = tidied.original, tidied.layout
    inside = sum(len(_WORD.findall(tidied.between(*sentence))) for sentence in sentences)
    unread = [(b.start, b.end) for b in layout.unscored if b.kind in ("code", "table")]
    unread += [*layout.lost, *tidied.skipped]
    unread += [] if layout.unclosed is None else [(layout.unclosed, len(text))]
    apart = gaps(gaps(unread, 0, len(text)), 0, len(text))
    return inside, len(_WORD.findall(tidied.text)) - inside + _count(text, apart)


def share_in_ranges(text: str, ranges: Iterable[tuple[int, int]]) -> float:
    """The share of the words that lie in the given ranges of characters, which are in order."""
    ranges = list(ranges)
    outside = _count(text, gaps(ranges, 0, len(text)))
    return (inside := _count(text, ranges)) / (inside + outside) if outside else 1.0


def _count(text: str, ranges: Iterable[tuple[int, int]]) -> int:
    return sum(len(_WORD.findall(text, start, end)) for start, end in ranges)
