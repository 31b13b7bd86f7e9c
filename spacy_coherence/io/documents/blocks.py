"""The parts of a document, and the Markdown that the layout reader gets for them."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...support.errors import CoherenceError
from ..record import LONGEST_TEXT, TOO_LONG

Kind = Literal["paragraph", "heading", "item", "code", "table"]

_SPACES = re.compile(r"[ \t\r\f]+")
_BLANK_LINES = re.compile(r"\n{3,}")
_LOOKS_LIKE_MARKUP = re.compile(r"^(?=#+ |```|~~~|<[a-zA-Z!/?]|\[[^\]\n]{1,99}\]:)", re.MULTILINE)
_LONGEST_DATUM = 200


class Block(NamedTuple):
    kind: Kind
    text: str


def as_markdown(blocks: Iterable[Block]) -> str:
    """Code and tables stay, so that the coverage counts them as it does in a Markdown file."""
    parts, length = [], 0
    for part in (_markdown(block) for block in blocks if block.text.strip()):
        parts.append(part)
        length += len(part)
        if length > LONGEST_TEXT:
            raise CoherenceError(TOO_LONG)
    return "\n\n".join(parts)


def table_blocks(rows: list[list[list[Block]]]) -> list[Block]:
    """A table of data is one block. One that only lays out prose gives its cells' blocks."""
    rows = [[[block for block in cell if block.text.strip()] for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    cells = [cell for row in rows for cell in row]
    lengths = [sum(len(block.text) for block in cell) for cell in cells]
    is_grid = len(rows) > 1 and any(sum(map(bool, row)) > 1 for row in rows)
    if not is_grid or sum(n for n in lengths if n > _LONGEST_DATUM) > sum(lengths) / 2:
        return [block for cell in cells for block in cell]
    lines = [[_one_line(" ".join(block.text for block in cell)) for cell in row] for row in rows]
    width = max(map(len, lines))
    lines[:1] = [lines[0] + [""] * (width - len(lines[0])), ["---"] * width]
    table = ("| " + " | ".join(cell.replace("|", "/") for cell in line) + " |" for line in lines)
    return [Block("table", "\n".join(table))]


def _markdown(block: Block) -> str:
    if block.kind == "table":
        return block.text
    if block.kind == "code":
        fence = "`" * max(map(len, re.findall("`+", block.text + " ``"))) + "`"
        return "\n".join([fence, block.text.strip("\n"), fence])
    if block.kind == "heading":
        return f"# {_one_line(block.text)}"
    if block.kind == "item":
        return "- " + _LOOKS_LIKE_MARKUP.sub(r"\\", _one_line(block.text))
    lines = "\n".join(line.strip() for line in _SPACES.sub(" ", block.text).split("\n"))
    return _LOOKS_LIKE_MARKUP.sub(r"\\", _BLANK_LINES.sub("\n\n", lines.strip()))


def _one_line(text: str) -> str:
    return _SPACES.sub(" ", text.replace("\n", " ")).strip()
