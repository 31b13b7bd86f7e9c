"""What the styles and fonts of a word processor say about a text."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...text.blocks import Kind
from ...text.directives import unread
from ...text.lines import SUPERSCRIPTS
from .blocks import Aside, Block, Piece, verbatim, within_limit

# Word and LibreOffice store their own styles' names in English. Templates add German ones.
_NAMES: dict[str, Kind | Literal["index"]] = {
    r"(toc|index|contents|figure index|table index) (\d+|heading)|table of figures": "index",
    r"(.* )?heading( \d+)?|title|subtitle": "heading",
    r".*(bibliogra(ph|f)|literaturverz|quellenverz).*|literatur|references?": "reference",
    r"(.* )?caption|.*beschriftung|bildunterschrift|figure|illustration": "caption",
    r"author|date": "front",
    r"list (bullet|number)( \d)?": "item",
    r"(.* )?(preformatted( text)?|vorformatiert|(quell|programm|source)?code( ?block)?)": "code",
    r"listing|quelltext": "code",
    r"(intense |block ?)?quote|quotations|block text|(lang|block)?zitat": "quotation",
}
_TYPEWRITER = re.compile(
    r"courier|consol|mono(?!type)|menlo|monaco|typewriter|\bcode\b|^cmtt", re.IGNORECASE
)
_RAISED = str.maketrans("0123456789+-−", SUPERSCRIPTS + "⁺⁻⁻")
_SCORED = ("prose", "item", "quotation")
_LONG_BOX = 30  # words


class Look(NamedTuple):
    """What a style, or formatting by hand, sets. None leaves it to the style beneath."""

    kind: Kind | Literal["index"] | None = None
    level: int | None = None
    is_hidden: bool | None = None
    is_raised: bool | None = None
    is_typewriter: bool | None = None
    is_struck: bool | None = None

    @property
    def is_read(self) -> bool:
        return not (self.is_hidden or self.is_struck)

    def over(self, beneath: "Look") -> "Look":
        if self == PLAIN:
            return beneath
        return Look._make(b if a is None else a for a, b in zip(self, beneath, strict=True))

    def piece(self, text: str, origin: object = None) -> Piece:
        shown = raised(text) if self.is_raised else text
        return Piece(shown, "code" if self.is_typewriter else "text", origin)


PLAIN = Look()


class Styles:
    """The looks of a document's styles, each with what it inherits."""

    def __init__(self) -> None:
        self._own: dict[str | None, tuple[Look, str | None]] = {}
        self._whole: dict[str | None, Look] = {}

    def define(self, key: str, name: str, look: Look, parent: str | None) -> None:
        name = name.lower()
        kind = next((_NAMES[pattern] for pattern in _NAMES if re.fullmatch(pattern, name)), None)
        level = int(name[-1]) if kind == "heading" and name[-1] in "123456789" else None
        self._own[key] = Look(kind, level).over(look), parent

    def __getitem__(self, key: str | None) -> Look:
        line: dict[str | None, Look] = {}
        step = key
        while step in self._own and step not in line and step not in self._whole:
            line[step], step = self._own[step]
        look = self._whole.get(step, PLAIN)
        for name, own in reversed(line.items()):
            look = self._whole[name] = own.over(look)
        return look


def raised(text: str) -> str:
    """Of the same length, so that places stay true."""
    return text.translate(_RAISED)


def is_typewriter(font: str | None) -> bool | None:
    return None if font is None else bool(_TYPEWRITER.search(font))


def with_listings(blocks: Iterable[Block]) -> Iterator[Block]:
    """A typewriter font marks code, unless the whole manuscript is set in one."""
    blocks = list(within_limit(blocks))
    pieces = [piece for block in blocks if block.kind in _SCORED for piece in block.pieces]
    is_manuscript = _share_of_code(pieces) > 0.5
    for block in blocks:
        if is_manuscript or block.kind not in _SCORED:
            plain = [p._replace(role="text") if p.role == "code" else p for p in block.pieces]
            yield block._replace(pieces=plain)
        else:
            yield block._replace(kind="code") if _share_of_code(block.pieces) > 0.9 else block


def _share_of_code(pieces: list[Piece]) -> float:
    code = sum(len(piece.text.strip()) for piece in pieces if piece.role == "code")
    return code and code / sum(len(piece.text.strip()) for piece in pieces)


def note(name: str, blocks: Iterable[Block], origin: object = None) -> Block:
    return Block("prose", [], aside=Aside(name, list(blocks), origin))


def text_box(blocks: Iterable[Block], origin: object = None) -> list[Block]:
    """Most hold a label. Where one holds prose, the text says that its score lacks that."""
    blocks = list(blocks)
    box = note("text box", blocks, origin)
    words = [word for block in blocks if block.kind in _SCORED for word in block.text.split()]
    if len(words) < _LONG_BOX or not any(word.endswith(".") for word in words):
        return [box]
    opening = re.findall(r"\w+", " ".join(words[:6]))
    return [box, verbatim(unread("box", f"„{' '.join(opening)} …“"))]
