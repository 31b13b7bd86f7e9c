"""The sentences that are scored: the parser's, held to paragraphs and to punctuation."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .tidy import tidy

# Set in `doc.user_data` where the sentence starts are the caller's, and so beyond repair.
GIVEN_SENTENCES = "spacy_coherence.given_sentences"

QUOTES = frozenset("\"'„“”‚‘’«»‹›")
_OPENERS = QUOTES | set("([")
_CLOSERS = QUOTES | set(")]")
_MARKS = _OPENERS | _CLOSERS
_FULL_STOPS = frozenset({".", "!", "?"})
_MAY_END = tuple(".!?…")
# The parser splits after these only now and then, which would make scores jump.
_GOES_ON = frozenset(",:;")
_NOUN_TAGS = ("NN", "NE", "CARD", "FM", "XY", "TRUNC", "ADJA", "$")
_YEAR = re.compile(r"\d{4}\.")
_WORD = re.compile(r"[^\W_]")
_MOST_TOKENS = 600


class Row(NamedTuple):
    """A sentence: its token indices and their tidy forms, without white space or markup."""

    tokens: list[int]
    words: list[str]
    paragraph: int
    section: int


def as_one_sentence(doc: Doc) -> Doc:
    """Forbid the parser to split `doc`."""
    starts = np.full(len(doc), -1, dtype=np.int64)
    starts[:1] = 1
    doc.user_data[GIVEN_SENTENCES] = True
    return doc.from_array("SENT_START", starts.astype(np.uint64)) if len(doc) else doc


def tidy_words(doc: Doc) -> list[str]:
    """The tidy form of each token: empty, or white space, where the token is no word."""
    tidied = tidy(doc)
    ranges = doc.to_array(["IDX", "LENGTH"]).tolist()
    return [tidied.between(start, start + length) for start, length in ranges]


def find_rows(doc: Doc) -> list[Row]:
    if not len(doc):
        return []
    tidied = tidy(doc)
    offsets, lengths, parser_starts = doc.to_array(["IDX", "LENGTH", "SENT_START"]).T.tolist()
    ends = [offset + length for offset, length in zip(offsets, lengths, strict=True)]
    words = list(map(str.strip, map(tidied.between, offsets, ends)))
    if doc.user_data.get(GIVEN_SENTENCES):
        return _given_rows(doc, words, offsets)
    rows: list[Row] = []
    section = 0
    for block in tidied.blocks:
        if block.is_heading:
            section += 1
            continue
        first, last = bisect_left(ends, block.start + 1), bisect_left(offsets, block.end)
        tokens = [i for i in range(first, last) if words[i]]
        spaced = [True] + [tidied.between(ends[a], offsets[b]) != "" for a, b in pairwise(tokens)]
        proposed = [False] + [1 in parser_starts[a + 1 : b + 1] for a, b in pairwise(tokens)]
        starts = _starts(doc, tokens, [words[i] for i in tokens], spaced, proposed)
        paragraph = rows[-1].paragraph + 1 if rows else 0
        for start, end in pairwise([0, *starts, len(tokens)]):
            rows += _rows_of(tokens[start:end], words, paragraph, section)
    return rows


def _given_rows(doc: Doc, words: list[str], offsets: list[int]) -> list[Row]:
    block_ends = [block.end for block in tidy(doc).blocks]
    rows: list[Row] = []
    for sentence in doc.sents:
        tokens = [i for i in range(sentence.start, sentence.end) if words[i]]
        if tokens:
            rows += _rows_of(tokens, words, bisect_left(block_ends, offsets[tokens[0]] + 1), 0)
    return rows


def _rows_of(tokens: list[int], words: list[str], paragraph: int, section: int) -> Iterator[Row]:
    # Work within a sentence is partly quadratic, so its length is capped.
    for start in range(0, len(tokens), _MOST_TOKENS):
        piece = tokens[start : start + _MOST_TOKENS]
        forms = ['"' if words[i] in QUOTES else words[i] for i in piece]
        if any(map(_WORD.search, forms)):
            yield Row(piece, forms, paragraph, section)


def _starts(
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
