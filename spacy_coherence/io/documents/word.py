"""The prose of a Word file, as it reads with all tracked changes accepted."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, BinaryIO

import docx
from docx.oxml.ns import qn

from .blocks import Block, Kind, table_blocks

_LEFT_OUT = {
    *map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:drawing", "w:pict", "w:object", "w:rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent",
}
_CHARACTERS = {
    qn("w:tab"): " ",
    qn("w:ptab"): " ",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
# Word stores the names of its own styles in English, whatever its language.
_STYLES: dict[str, Kind | None] = {
    r"heading \d|title|subtitle": "heading",
    r"list (bullet|number)( \d)?": "item",
    r"html preformatted|source code": "code",
    r"toc \d|toc heading|index \d|table of figures|caption|bibliography": None,
}
_VALUE = qn("w:val")


def read_word(file: BinaryIO) -> Iterator[Block]:
    document = docx.Document(file)
    styles = {style.styleId: style for style in document.styles.element.style_lst}
    return _blocks(document.element.body, cache(partial(_kind_of_style, styles)))


def _blocks(parent: Any, kind_of_style: Callable[[str], Kind | None]) -> Iterator[Block]:
    carried: list[str] = []
    for element in _children(parent, "w:p", "w:tbl"):
        if element.tag == qn("w:tbl"):
            rows = (r for r in _children(element, "w:tr") if _find(r, "w:trPr/w:del") is None)
            yield from table_blocks(
                [[list(_blocks(c, kind_of_style)) for c in _children(r, "w:tc")] for r in rows]
            )
            continue
        carried += _pieces(element)
        # Where the mark at its end is deleted, a paragraph runs on into the next.
        if _find(element, "w:pPr/w:rPr/w:del") is None:
            kind = kind_of_style(element.style)
            if kind:
                own = _kind_of_format(element) if kind == "paragraph" else None
                yield Block(own or kind, "".join(carried))
            carried = []
    yield Block("paragraph", "".join(carried))


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """Also those inside content controls and other wrappers."""
    for child in parent:
        gallery = _find(child, "w:sdtPr/w:docPartObj/w:docPartGallery")
        if child.tag in map(qn, tags):
            yield child
        elif child.tag not in _LEFT_OUT and (
            gallery is None or gallery.get(_VALUE) != "Table of Contents"
        ):
            yield from _children(child, *tags)


def _pieces(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield " " if child.get(qn("w:type")) in ("page", "column") else _CHARACTERS[child.tag]
        elif child.tag not in _LEFT_OUT and not _is_hidden(child):
            yield from _pieces(child)


def _is_hidden(run: Any) -> bool:
    vanish = _find(run, "w:rPr/w:vanish")
    return vanish is not None and vanish.get(_VALUE) not in ("0", "false", "off")


def _kind_of_style(styles: dict[str, Any], identifier: str | None) -> Kind | None:
    """None for what is not prose."""
    seen = set()
    while identifier in styles and identifier not in seen:
        seen.add(identifier)
        style = styles[identifier]
        for pattern, kind in _STYLES.items():
            if re.fullmatch(pattern, (style.name_val or "").lower()):
                return kind
        if kind := _kind_of_format(style):
            return kind
        identifier = style.basedOn_val
    return "paragraph"


def _kind_of_format(element: Any) -> Kind | None:
    level = _find(element, "w:pPr/w:outlineLvl")
    if level is not None and level.get(_VALUE) != "9":
        return "heading"
    number = _find(element, "w:pPr/w:numPr/w:numId")
    return "item" if number is not None and number.get(_VALUE) != "0" else None


def _find(element: Any, path: str) -> Any:
    return element.find(_qualified(path))


@cache
def _qualified(path: str) -> str:
    return "/".join(map(qn, path.split("/")))
