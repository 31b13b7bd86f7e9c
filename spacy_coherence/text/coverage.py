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
    spans = (doc[sentence.tokens[0] : sentence.tokens[-1] + 1] for sentence in sentences)
    return share_in_ranges(tidy(doc).original, [(s.start_char, s.end_char) for s in spans])


def share_in_ranges(text: str, ranges: Iterable[tuple[int, int]]) -> float:
    """The share of the words that lie in the given ranges of characters, which are in order."""
    inside = outside = position = 0
    for start, end in ranges:
        outside += count_words(text, position, start)
        inside += count_words(text, start, end)
        position = end
    outside += count_words(text, position, len(text))
    return inside / (inside + outside) if outside else 1.0


def count_words(text: str, start: int, end: int) -> int:
    return len(_WORD.findall(text, start, end))
