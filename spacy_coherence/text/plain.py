"""The sentences that are scored, straight from a string: no tokenizer and no parser is needed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .blocks import Kind
from .caveats import Caveat, coverage_and_caveats
from .layout import numbered_sections
from .tidy import Tidied

_WORD = re.compile(r"[^\W_]")


class PlainSentence(NamedTuple):
    """`start` and `end` count in the user's text. `text` is the tidy form of that range."""

    start: int
    end: int
    text: str
    paragraph: int
    section: int
    kind: Kind


class PlainText(NamedTuple):
    sentences: list[PlainSentence]
    coverage: float
    caveats: list[Caveat]


def read_text(text: str) -> PlainText:
    """Read a German text."""
    return read_tidied(Tidied(text))


def read_tidied(tidied: Tidied) -> PlainText:
    sentences = list(plain_sentences(tidied))
    ranges = [sentence[:2] for sentence in sentences]
    return PlainText(sentences, *coverage_and_caveats(tidied, ranges, "de", "en"))


def plain_sentences(tidied: Tidied) -> Iterator[PlainSentence]:
    paragraph = 0
    sections = numbered_sections(tidied.blocks)
    for block, section, ranges in zip(tidied.blocks, sections, tidied.sentences, strict=True):
        if block.is_heading:
            continue
        ranges = [r for r in ranges if not tidied.is_foreign(r[0], "de")]
        texts = ((start, end, tidied.between(start, end).strip()) for start, end in ranges)
        found = [
            PlainSentence(*s, paragraph, section, block.kind) for s in texts if _WORD.search(s[2])
        ]
        paragraph += bool(found)
        yield from found
