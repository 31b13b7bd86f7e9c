"""The headings that open a section, as against all else that is text but no sentence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .blocks import Block
from .tidy import Tidied

_ITEM = re.compile(r"[\s>]*(?:[-*+–·•▪◦]\s|\\item\b)")
_COMMANDS = (
    "part",
    "chapter",
    "section",
    "subsection",
    "subsubsection",
    "paragraph",
    "subparagraph",
)
_MARKS = re.compile(rf"\s*(?:(?P<signs>[#=]+)|\\(?P<command>{'|'.join(_COMMANDS)}))")
_UNDERLINE = re.compile(r" *\r?\n *(?:(?P<double>=+)|-+) *\r?$", re.MULTILINE)
_NUMBER = re.compile(r"\d+((?:\.\d+)*)\.? ")
_MARGIN = 80
_LOWEST = 9


class Title(NamedTuple):
    """One of a higher `level` stands under one of a lower."""

    block: Block
    level: int
    text: str


def find_titles(tidied: Tidied) -> list[Title]:
    """Without its marks, one has prose after it, and no colon before it as a list does."""
    text, titles = tidied.original, []
    last = max((block.start for block in tidied.blocks if not block.is_heading), default=0)
    is_listed = False
    for block in tidied.blocks:
        words = " ".join(tidied.between(block.start, block.end).split())
        if not block.is_heading:
            is_listed = words.endswith(":")
            continue
        margin = re.split(r"[\r\n]", text[max(block.start - _MARGIN, 0) : block.start])[-1]
        if marks := _MARKS.match(margin):
            level = len(marks["signs"]) if marks["signs"] else _COMMANDS.index(marks["command"])
        elif underline := _UNDERLINE.match(text, block.end):
            level = 1 if underline["double"] else 2
        elif is_listed or block.start > last or _ITEM.match(margin) or words.endswith(","):
            continue
        else:
            number = _NUMBER.match(words)
            level = 1 + number[1].count(".") if number else _LOWEST
        titles.append(Title(block, level, tidied.revealed(words)))
    return titles


def outline_of(tidied: Tidied) -> list[Title]:
    """Any short line passes for a title, so those count that are marked or numbered, if several."""
    titles = find_titles(tidied)
    sure = [title for title in titles if title.level < _LOWEST]
    return sure if len(sure) > 1 else titles


def titled_links(tidied: Tidied, sentences: Sequence[int]) -> np.ndarray:
    """For each two sentences in a row, whether a title stands between their starts."""
    starts = [title.block.start for title in find_titles(tidied)]
    return np.diff(np.searchsorted(starts, sentences)) > 0
