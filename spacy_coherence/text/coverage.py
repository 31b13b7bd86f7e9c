"""How much of a text is scored."""

import re
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from .sentence import Sentence
from .tidy import tidy

# Whatever stands between spaces and holds a letter.
_WORD = re.compile(r"[^\W\d_]\S*")


def coverage(doc: Doc, sentences: Sequence[Sentence]) -> float:
    """The share of the text's words that lie in `sentences`."""
    return share_in_ranges(tidy(doc).original, ranges_of(doc, sentences))


def ranges_of(doc: Doc, sentences: Sequence[Sentence]) -> list[tuple[int, int]]:
    edges = ((doc[sentence.tokens[0]], doc[sentence.tokens[-1]]) for sentence in sentences)
    return [(first.idx, last.idx + len(last)) for first, last in edges]


def share_in_ranges(text: str, ranges: Iterable[tuple[int, int]]) -> float:
    """The share of the words that lie in the given ranges of characters, which are in order."""
    ranges = list(ranges)
    gaps = zip([0, *(end for _, end in ranges)], [*(a for a, _ in ranges), len(text)], strict=True)
    outside = sum(count_words(text, start, end) for start, end in gaps)
    if not outside:
        return 1.0
    inside = sum(count_words(text, start, end) for start, end in ranges)
    return inside / (inside + outside)


def count_words(text: str, start: int, end: int) -> int:
    return len(_WORD.findall(text, start, end))
