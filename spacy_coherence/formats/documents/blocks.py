"""The parts of a document, as each reader gives them."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ...support.errors import Refusal
from ...text.blocks import Kind
from ..record import LONGEST_TEXT, TOO_LONG

# field: text that the word processor fills in. anchor: no text, but a footnote mark or a picture.
# markup: Markdown that is written as it is.
Role = Literal["text", "field", "code", "formula", "citation", "anchor", "markup"]

_LONGEST_DATUM = 200


class Piece(NamedTuple):
    """`origin` is its place in the file: an element of a Word file, or the page of a PDF.

    `shift` is where it begins in that element's text.
    """

    text: str
    role: Role = "text"
    origin: Any = None
    shift: int = 0


class Block(NamedTuple):
    """`level` is that of a heading. A block with an `aside` has no text, and marks its place."""

    kind: Kind
    pieces: list[Piece]
    level: int = 1
    aside: "Aside | None" = None

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


class Aside(NamedTuple):
    """A note or a text box. `origin` is that of the piece that it hangs on."""

    name: str
    blocks: list[Block]
    origin: Any = None


def verbatim(markdown: str) -> Block:
    return Block("prose", [Piece(markdown, "markup")])


def within_limit(blocks: Iterable[Block]) -> Iterator[Block]:
    """Those that have text. Reading stops as soon as there is too much of it."""
    length = 0
    for block in blocks:
        size = len(" ".join(block.text.split()))
        length += size
        if length > LONGEST_TEXT:
            raise Refusal("too_long", TOO_LONG)
        if size or block.aside:
            yield block


def table_blocks(rows: list[list[list[Block]]]) -> list[Block]:
    """A table of data is one block. One that only lays out prose gives its cells' blocks."""
    asides = [block for row in rows for cell in row for block in cell if block.aside]
    rows = [[[block for block in cell if block.text.strip()] for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    cells = [cell for row in rows for cell in row]
    lengths = [sum(len(block.text) for block in cell) for cell in cells]
    is_grid = len(rows) > 1 and any(sum(map(bool, row)) > 1 for row in rows)
    if not is_grid or sum(n for n in lengths if n > _LONGEST_DATUM) > sum(lengths) / 2:
        return [block for cell in cells for block in cell] + asides
    lines = [[" ".join(" ".join(b.text for b in cell).split()) for cell in row] for row in rows]
    width = max(map(len, lines))
    lines[:1] = [lines[0] + [""] * (width - len(lines[0])), ["---"] * width]
    table = ("| " + " | ".join(cell.replace("|", "/") for cell in line) + " |" for line in lines)
    return [Block("table", [Piece("\n".join(table), "markup")]), *asides]
