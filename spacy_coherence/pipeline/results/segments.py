"""The segments of a stored result, each with the earlier words that it leans on."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ...entities.mention import ANAPHORS, NOMINALS
from ...entities.pronouns import REACH
from ...score.document.cuts import Cutter, Limit
from ...support.errors import CoherenceError
from ...text.segmentation import token_ranges
from ...text.tidy import Tidied
from ...text.titles import Title, find_titles, titled_links
from .grids import Entity
from .record import StoredResult
from .spans import span_at


@dataclass(frozen=True)
class Segment:
    """`headings` are those that it stands under, the highest first."""

    span: Span
    context: list[Span]
    headings: list[str]


class _Reference(NamedTuple):
    """A word in the sentence `row`, the sentence that it takes up, and the words that say what."""

    row: int
    previous: int
    target: Span


def segments_of(
    doc: Doc,
    record: StoredResult,
    entities: Sequence[Entity],
    count: int | None,
    max_words: int | None,
    max_chars: int | None,
) -> list[Segment]:
    for name, value in (("count", count), ("max_words", max_words), ("max_chars", max_chars)):
        if value is not None and not (isinstance(value, int | np.integer) and value > 0):
            raise CoherenceError(f"{name} must be a whole number above 0, not {value!r}.")
    if record["boundaries"] is None or len(record["boundaries"]) < len(record["sentences"]) - 1:
        raise CoherenceError(
            "This result has no boundaries: it is from an earlier release, or not German. "
            "Score the text again with spacy_coherence.load()."
        )
    if not len(doc):
        return []
    tidied, sentences = Tidied(doc.text), [(a, b) for a, b, _ in record["sentences"]]
    offsets, titles = np.append(token_ranges(doc)[0], len(tidied.original)), find_titles(tidied)
    is_titled = titled_links(tidied, [start for start, _ in sentences])
    references = sorted(_references(doc, record, entities, is_titled), key=lambda found: found.row)
    bound = {row for found in references for row in range(found.previous + 1, found.row + 1)}
    cutter = Cutter(tidied, titles, offsets, sentences, record["boundaries"], bound)
    cuts = cutter.cuts(count, list(_limits(tidied.original, offsets, max_words, max_chars)))
    places = [sentences[found.row][0] for found in references]
    segments = []
    for (start, end), headings in zip(
        pairwise(cuts), _headings(titles, offsets[cuts], tidied), strict=True
    ):
        inside = references[bisect_left(places, offsets[start]) : bisect_left(places, offsets[end])]
        segments.append(Segment(doc[start:end], _context(inside, start), headings))
    return segments


def _limits(
    text: str, offsets: np.ndarray, max_words: int | None, max_chars: int | None
) -> Iterator[Limit]:
    if max_chars:
        yield Limit(max_chars, offsets, offsets)
    if max_words:
        starts, ends = np.array([w.span() for w in re.finditer(r"\S+", text)]).reshape(-1, 2).T
        yield Limit(max_words, ends.searchsorted(offsets, "right"), starts.searchsorted(offsets))


def _references(
    doc: Doc, record: StoredResult, entities: Sequence[Entity], is_titled: np.ndarray
) -> Iterator[_Reference]:
    """A pronoun takes up its entity's latest noun. So does "dieser Plan", if one stands
    nearby. Any other pointer, such as "daraufhin", needs the whole sentence before, but
    for one that follows a title."""
    pointers = {start: row for row, start in record["pointers"] if not is_titled[row - 1]}
    for entity in entities:
        noun = entity.mentions[0]
        for previous, mention in pairwise(entity.mentions):
            noun = previous if previous.kind in NOMINALS else noun
            start = mention.span.start_char
            points_here = start in pointers and mention.sentence - previous.sentence <= REACH
            if noun.kind in NOMINALS and (mention.kind in ANAPHORS or points_here):
                pointers.pop(start, None)
                yield _Reference(mention.sentence, previous.sentence, noun.span)
    for row in pointers.values():
        yield _Reference(row, row - 1, span_at(doc, *record["sentences"][row - 1][:2]))


def _context(references: Sequence[_Reference], start: int) -> list[Span]:
    """In the order of the text, and without what lies within another."""
    targets = [found.target for found in references if found.target.end <= start]
    return filter_spans(targets)


def _headings(titles: Sequence[Title], cuts: np.ndarray, tidied: Tidied) -> Iterator[list[str]]:
    """For each segment, the titles before it and those that it opens with."""
    waiting, path = deque(titles), list[Title]()
    for position, end in pairwise(cuts):
        while waiting and (block := waiting[0].block).start < end:
            if position < block.start and tidied.between(position, block.start).strip():
                break
            title, position = waiting.popleft(), max(position, block.end)
            path = [*(higher for higher in path if higher.level < title.level), title]
        yield [title.text for title in path]
