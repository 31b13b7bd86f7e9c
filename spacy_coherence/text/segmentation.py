"""The sentences that are scored, as tokens of a Doc."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .blocks import Kind
from .layout import numbered_sections
from .lines import QUOTES
from .parser_starts import checked_starts
from .tidy import Tidied, tidy

# Set in `doc.user_data` where the sentence starts are the caller's, and so beyond repair.
GIVEN_SENTENCES = "spacy_coherence.given_sentences"

_QUOTES = frozenset(QUOTES)
_WORD = re.compile(r"[^\W_]")
_MOST_TOKENS = 600


class Row(NamedTuple):
    """A sentence: its token indices and their tidy forms, without white space or markup."""

    tokens: list[int]
    words: list[str]
    paragraph: int
    section: int
    kind: Kind


def as_one_sentence(doc: Doc) -> Doc:
    """Forbid the parser to split `doc`."""
    starts = np.full(len(doc), -1, dtype=np.int64)
    starts[:1] = 1
    doc.user_data[GIVEN_SENTENCES] = True
    return doc.from_array("SENT_START", starts.astype(np.uint64)) if len(doc) else doc


def token_ranges(doc: Doc) -> tuple[np.ndarray, np.ndarray]:
    """Where each token starts and ends."""
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(np.int64).T
    return starts, starts + lengths


def tidy_words(doc: Doc) -> list[str]:
    """The tidy form of each token: empty, or white space, where the token is no word."""
    tidied = tidy(doc)
    starts, ends = (tidied.forwards(offsets).tolist() for offsets in token_ranges(doc))
    text = tidied.text
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def opaque_tokens(doc: Doc) -> set[int]:
    """Those that hold a made-up word."""
    starts = [start for start, _ in tidy(doc).opaque]
    return set(token_ranges(doc)[1].searchsorted(starts, "right").tolist()) if starts else set()


def first_tokens(tidied: Tidied, ends: np.ndarray) -> list[list[int]]:
    """For each block, the token that each of its sentences begins in. `ends` are the tokens'."""
    starts = [start for ranges in tidied.sentences for start, _ in ranges]
    found = iter(np.searchsorted(ends, starts, side="right").tolist())
    return [[next(found) for _ in ranges] for ranges in tidied.sentences]


def find_rows(doc: Doc) -> list[Row]:
    if not len(doc):
        return []
    tidied = tidy(doc)
    offsets, ends = token_ranges(doc)
    words = list(map(str.strip, tidy_words(doc)))
    if doc.user_data.get(GIVEN_SENTENCES):
        return _given_rows(doc, words, offsets.tolist())
    rows: list[Row] = []
    position = 0
    sections = numbered_sections(tidied.blocks)
    stops = np.searchsorted(offsets, [block.end for block in tidied.blocks]).tolist()
    firsts = first_tokens(tidied, ends)
    proposed = None if doc.lang_ == "de" else doc.to_array("SENT_START").tolist()
    for block, section, cuts, stop in zip(tidied.blocks, sections, firsts, stops, strict=True):
        if cuts and not block.is_heading:
            tokens = [i for i in range(max(cuts[0], position), stop) if words[i]]
            if proposed is None:
                starts = [bisect_left(tokens, cut) for cut in cuts[1:]]
            else:
                gaps = (tidied.between(ends[a], offsets[b]) for a, b in pairwise(tokens))
                spaced = [True, *map(bool, gaps)]
                opens = [False] + [1 in proposed[a + 1 : b + 1] for a, b in pairwise(tokens)]
                starts = list(
                    checked_starts(doc, tokens, [words[i] for i in tokens], spaced, opens)
                )
            paragraph = rows[-1].paragraph + 1 if rows else 0
            for start, end in pairwise([0, *starts, len(tokens)]):
                if start < end and not tidied.is_foreign(ends[tokens[start]] - 1, doc.lang_):
                    rows += _rows_of(tokens[start:end], words, paragraph, section, block.kind)
            position = stop
    return rows


def rows_within(doc: Doc, ranges: Iterable[Sequence[int]]) -> list[Row]:
    """The rows of a stored result, from each one's start, end and paragraph."""
    blocks, offsets = tidy(doc).blocks, token_ranges(doc)[0]
    starts, sections = [block.start for block in blocks], [0, *numbered_sections(blocks)]
    kinds: list[Kind] = ["prose", *("prose" if b.is_heading else b.kind for b in blocks)]
    words = list(map(str.strip, tidy_words(doc)))
    rows: list[Row] = []
    for start, end, paragraph in ranges:
        tokens = range(*offsets.searchsorted([start, end]).tolist())
        if not any(_WORD.search(words[i]) for i in tokens):  # it is taken for markup by now
            words[tokens.start : tokens.stop] = [doc[i].text.strip() for i in tokens]
        number = bisect_right(starts, start)
        tokens_of_words = [i for i in tokens if words[i]]
        rows += _rows_of(tokens_of_words, words, paragraph, sections[number], kinds[number])
    return rows


def _given_rows(doc: Doc, words: list[str], offsets: list[int]) -> list[Row]:
    block_ends = [block.end for block in tidy(doc).blocks]
    rows: list[Row] = []
    for sentence in doc.sents:
        tokens = [i for i in range(sentence.start, sentence.end) if words[i]]
        if tokens:
            rows += _rows_of(
                tokens, words, bisect_left(block_ends, offsets[tokens[0]] + 1), 0, "prose"
            )
    return rows


def _rows_of(
    tokens: list[int], words: list[str], paragraph: int, section: int, kind: Kind
) -> Iterator[Row]:
    # Work within a sentence is partly quadratic, so its length is capped.
    for start in range(0, len(tokens), _MOST_TOKENS):
        piece = tokens[start : start + _MOST_TOKENS]
        forms = ['"' if words[i] in _QUOTES else words[i] for i in piece]
        if any(map(_WORD.search, forms)):
            yield Row(piece, forms, paragraph, section, kind)
