"""Sentences in a language other than German: the parser's, held to the punctuation."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc

from .lines import QUOTES

_OPENERS = frozenset(QUOTES + "([")
_CLOSERS = frozenset(QUOTES + ")]")
_MARKS = _OPENERS | _CLOSERS
_FULL_STOPS = frozenset({".", "!", "?"})
_MAY_END = tuple(".!?…")
# The parser splits after these only now and then, which would make scores jump.
_GOES_ON = frozenset(",:;")
_NOUN_TAGS = ("NN", "NE", "CARD", "FM", "XY", "TRUNC", "ADJA", "$")
_YEAR = re.compile(r"\d{4}\.")


def checked_starts(
    doc: Doc, tokens: list[int], words: list[str], spaced: list[bool], proposed: list[bool]
) -> Iterator[int]:
    """Decide each gap once, wherever among its quotation marks the parser drew the line."""
    last = 0
    while last < len(words) - 1:
        start = last + 1
        if (
            not proposed[start]
            and words[last][-1] not in _FULL_STOPS
            and words[start] not in _MARKS
        ):
            last = start
            continue
        while start < len(words) and words[start] in _CLOSERS and not spaced[start]:
            start += 1
        first = start
        while first < len(words) and words[first] in _OPENERS:
            first += 1
        if first == len(words):
            return
        by_parser = any(proposed[last + 1 : first + 1])
        if by_parser or words[last][-1] in _FULL_STOPS:
            if first > start and spaced[first]:
                # Tokenised text: spacing does not show whether a mark opens or closes.
                start = next((i for i in range(last + 1, first + 1) if proposed[i]), start)
            tag = doc[tokens[first]].tag_
            bracketed = words[start - 1] == ")" and words[last] != "."
            if spaced[start] and _is_boundary(words[last], words[first], tag, by_parser, bracketed):
                yield start
        last = first


def _is_boundary(last: str, first: str, tag: str, by_parser: bool, bracketed: bool) -> bool:
    if first[0] in ",;:.!?" or (first[0].islower() and last not in _FULL_STOPS):
        return False
    opens_sentence = first[0].isupper() and not tag.startswith(_NOUN_TAGS)
    if by_parser:
        return last.endswith(_MAY_END) or (opens_sentence and last not in _GOES_ON)
    if last in _FULL_STOPS:
        return opens_sentence or (first[0].isupper() and not bracketed)
    return bool(_YEAR.fullmatch(last)) and first[0].isupper()
