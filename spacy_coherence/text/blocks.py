"""What every reader of a text gives: blocks that know their kind and their place."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple
from zlib import crc32

from .directives import Directive
from .lines import Range

Kind = Literal[
    "prose",
    "item",
    "quotation",
    "heading",
    "code",
    "formula",
    "table",
    "caption",
    "reference",
    "front",
    "note",
]
SCORED: tuple[Kind, ...] = ("prose", "item", "quotation")
Edit = tuple[int, int, str]  # replace these characters by this text

_LETTERS = "BFGHKPQRTWZ"  # with these, no name is a word or a Roman numeral
MADE_UP_NAME = re.compile(rf"X[{_LETTERS}]{{3}}")


class Opaque(str):
    """The word that stands for a formula, a piece of code or the like in the tidy text."""

    __slots__ = ()


def opaque_name(source: str) -> Opaque:
    """Looks like an acronym, which a parser takes for a name. Equal sources get equal names."""
    number = crc32("".join(source.split()).encode(errors="replace"))
    base = len(_LETTERS)
    return Opaque("X" + "".join(_LETTERS[number // base**n % base] for n in range(3)))


def opaque_formula(formula: str) -> Opaque:
    return Opaque(formula) if formula.isdecimal() else opaque_name(formula)


def opaque_number(source: str) -> Opaque:
    return Opaque(crc32(source.encode(errors="replace")) % 98 + 2)


def opaque_code(code: str) -> Opaque:
    """A name such as `ArrayList` stays itself, and so one entity with that word in prose."""
    is_name = 2 < len(code) < 40 and code.isalnum() and code[0].isupper()
    return Opaque(code) if is_name else opaque_name(code)


class Block(NamedTuple):
    """`lines` are character ranges without line markup.

    Whatever is text but no sentence counts as a heading, such as the lines of an address.
    `edits` are those for the tidy copy that the reader has found already. A block that
    `opens_section` is no continuation of the one before, though no heading says so.
    """

    lines: list[Range]
    kind: Kind
    quote_depth: int = 0
    edits: Sequence[Edit] = ()
    opens_section: bool = False

    @property
    def start(self) -> int:
        return self.lines[0][0]

    @property
    def end(self) -> int:
        return self.lines[-1][1]

    @property
    def is_heading(self) -> bool:
        return self.kind == "heading"


class Layout(NamedTuple):
    """`blocks` are the scored ones and the headings, and `unscored` all others.

    `unclosed` is where a listing or comment begins that is never closed. `lost` has the words
    that the reader has neither read nor known to be no prose.
    """

    blocks: list[Block]
    unscored: list[Block]
    directives: list[Directive]
    unclosed: int | None
    lost: list[Range]
    is_latex: bool

    @classmethod
    def of(
        cls,
        blocks: list[Block],
        directives: list[Directive],
        unclosed: int | None,
        lost: list[Range],
        is_latex: bool,
    ) -> "Layout":
        read = [block for block in blocks if block.kind in SCORED or block.is_heading]
        others = [block for block in blocks if not (block.kind in SCORED or block.is_heading)]
        return cls(read, others, directives, unclosed, lost, is_latex)
