"""The headings of a text, with their levels."""

import re
from itertools import pairwise
from typing import Any

from ....pipeline.results.suggestion import apply_edits
from ....text.blocks import Block, Layout

_LATEX = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_BEFORE = re.compile(
    r"^ {0,3}(?P<hashes>#{1,6}) +[*_]*\Z"
    rf"|\\(?P<command>{'|'.join(_LATEX)})\*?(?:\[.*\])?\s*\{{\s*\Z",
    re.MULTILINE,
)
_UNDERLINE = re.compile(r" *\r?\n *(?:(?P<double>=+)|-+) *\r?$", re.MULTILINE)
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_LONGEST = 200  # characters, of a title or of the markup before it


def headings_of(text: str, layout: Layout) -> list[dict[str, Any]]:
    """Whatever is no sentence counts as a heading in a layout, so markup decides if it can."""
    found = [(block, _marked_level(text, block)) for block in layout.blocks if block.is_heading]
    found = [(block, level) for block, level in found if level] or [
        (block, _numbered_level(text, block))
        for block, following in pairwise(layout.blocks)
        if _is_title(text, block) and (not following.is_heading or _NUMBER.match(text, block.start))
    ]
    return [
        {"start": block.start, "end": block.end, "level": level, "title": _title(text, block)}
        for block, level in found
    ]


def _marked_level(text: str, block: Block) -> int:
    if mark := _BEFORE.search(text, max(block.start - _LONGEST, 0), block.start):
        return len(mark["hashes"]) if mark["hashes"] else 1 + _LATEX.index(mark["command"])
    underline = _UNDERLINE.match(text, block.end)
    return 0 if underline is None else 1 if underline["double"] else 2


def _numbered_level(text: str, block: Block) -> int:
    number = _NUMBER.match(text, block.start)
    return 1 + number[0].count(".") if number else 1


def _is_title(text: str, block: Block) -> bool:
    return block.is_heading and len(block.lines) == 1 and text[block.end - 1] not in ",:"


def _title(text: str, block: Block) -> str:
    words = apply_edits(text[block.start : block.end], block.edits, block.start).split()
    return " ".join(words).strip("*_")[:_LONGEST]
