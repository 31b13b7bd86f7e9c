"""The Markdown that is scored for a document's blocks, and the way back from it into the file."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ...text.dialects import declaration, is_latex
from .blocks import Aside, Block, Piece, Role, within_limit

_PREFIXES = {"item": "- ", "quotation": "> "}
_DIVS = ("caption", "reference", "front")
_MARKS = {"code": ("`", "`"), "formula": ("$", "$"), "citation": ("[@", "]")}
_INSIDE_MARKS = {
    "code": str.maketrans("`", "'"),
    "formula": str.maketrans("$`", "＄'"),
    "citation": str.maketrans("[]$`", "()＄'"),
}
# A gap, or words. Whatever may need a backslash opens a token.
_TOKEN = re.compile(r"([ \t\r\f\n]+)|.[^ \t\r\f\n$`\[]*+(?: [^ \t\r\f\n$`\[]++)*+")
_WHOLE = re.compile(r"().+", re.DOTALL)
_OPENS_BLOCK = re.compile(r"#+ |```|~~~|:::|<[a-zA-Z!/?]|\[[^\]\n]{1,99}\]:")


class Stretch(NamedTuple):
    """`start` to `end` of the Markdown stands for `first` to `last` of the piece's text.

    Both are equally long, but for a gap, which has shrunk.
    """

    start: int
    end: int
    piece: Piece
    first: int
    last: int


class Transcript:
    """`stretches` are in order. What lies between them is markup, a table or a listing.

    `asides` are no part of the text. Each has the offset at which its paragraph ends.
    """

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.stretches: list[Stretch] = []
        self.asides: list[tuple[int, Aside]] = []
        self._parts: list[str] = []
        self._length = 0
        for kind, group in groupby(self._in_flow(within_limit(blocks)), lambda block: block.kind):
            self._add("\n\n" * bool(self._length))
            if kind == "code":
                self._add(_fenced("\n".join(block.text.strip("\n") for block in group)))
                continue
            self._add(f"::: {kind}\n" * (kind in _DIVS))
            for number, block in enumerate(group):
                self._add("\n\n" * bool(number))
                self._block(block)
            self._add("\n:::" * (kind in _DIVS))
        self.text = "".join(self._parts)
        if is_latex(self.text):
            self.text += declaration(False)

    def _in_flow(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if block.aside:
                self.asides.append((self._length, block.aside))
            else:
                yield block

    def _add(self, text: str, source: tuple[Piece, int, int] | None = None) -> None:
        if source:
            self.stretches.append(Stretch(self._length, self._length + len(text), *source))
        self._parts.append(text)
        self._length += len(text)

    def _block(self, block: Block) -> None:
        if all(piece.role == "formula" or not piece.text.strip() for piece in block.pieces):
            self._add(f"$${' '.join(block.text.translate(_INSIDE_MARKS['formula']).split())}$$")
            return
        is_heading = block.kind == "heading"
        self._add("#" * min(block.level, 6) + " " if is_heading else _PREFIXES.get(block.kind, ""))
        text, roles = block.text, {piece.role for piece in block.pieces}
        # A sign that stands alone pairs with no other, and needs no backslash.
        signs = [
            s for s, r in (("$", "formula"), ("`", "code")) if text.count(s) + (r in roles) > 1
        ]
        gap: list[tuple[Piece, int, int]] = []
        role: Role | None = None
        offset = 0
        for piece in _with_stops_apart(block.pieces):
            if piece.role == "anchor":
                self._add("", (piece, 0, 0))
            pattern = _WHOLE if piece.role == "markup" else _TOKEN
            for token in pattern.finditer(piece.text):
                if token[1]:
                    gap.append((piece, *token.span()))
                    continue
                opens_line = role is None
                if role is not None:
                    opens_line = self._between(block, role, piece.role, gap, token[0])
                at = offset + token.start()
                if piece.role in _MARKS:
                    self._add(_MARKS[piece.role][0] * (piece.role != role))
                elif piece.role != "markup" and (
                    text.startswith((*signs, "[@"), at)
                    or (opens_line and _OPENS_BLOCK.match(text, at))
                ):
                    self._add("\\")
                words = token[0].translate(_INSIDE_MARKS.get(piece.role, {}))
                self._add(words, (piece, *token.span()))
                role, gap = piece.role, []
            offset += len(piece.text)
        self._add(_MARKS[role][1] if role in _MARKS else "")

    def _between(
        self, block: Block, before: Role, after: Role, gap: list[tuple[Piece, int, int]], words: str
    ) -> bool:
        """Write what parts two tokens, and say whether the second opens a line."""
        is_inside = before == after and before in _MARKS
        touches = (before == "formula" and words[0].isalpha()) or (
            after == "formula" and self._parts[-1][-1:].isalpha()
        )
        if before in _MARKS and not is_inside:
            self._add(_MARKS[before][1])
        breaks = sum(piece.text.count("\n", first, last) for piece, first, last in gap)
        if is_inside or block.kind in ("heading", "item"):
            breaks = 0
        for number, source in enumerate(gap):
            self._add("" if number else "\n" * min(breaks, 2) or " ", source)
        # A formula brings its own margin, so writers leave out the space.
        self._add(" " * (touches and not gap and not is_inside))
        self._add(_PREFIXES.get(block.kind, "") * bool(breaks))
        return bool(breaks)


def _with_stops_apart(pieces: list[Piece]) -> Iterator[Piece]:
    """The full stop after code or a formula is often set as a part of it, but is the sentence's."""
    pieces = [piece for piece in pieces if piece.text or piece.role == "anchor"]
    for role, group in groupby(pieces, lambda piece: piece.role):
        *others, last = group
        end = len(last.text.rstrip(".,;: ")) if role in ("code", "formula") else len(last.text)
        yield from [*others, last._replace(text=last.text[:end])]
        if last.text[end:]:
            yield Piece(last.text[end:], "text" if role == "code" else "field", last.origin, end)


def _fenced(code: str) -> str:
    fence = "`" * max(map(len, re.findall("`+", code + " ``"))) + "`"
    return "\n".join([fence, code, fence])
