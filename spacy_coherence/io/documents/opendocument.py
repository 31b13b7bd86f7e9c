"""The prose of an OpenDocument text, as it reads with all tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import BinaryIO, TypeAlias

from lxml import etree

from ...support.errors import CoherenceError
from .blocks import Block, Kind, table_blocks

Element: TypeAlias = etree._Element

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_WRAPPERS = ("section", "list", "list-item", "list-header", "numbered-paragraph")
_LEFT_OUT = ("note", "annotation", "frame", "custom-shape", "g", "ruby-text", "hidden-text")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_STYLES: dict[str, Kind | None] = {
    "Title": "heading",
    "Subtitle": "heading",
    "Preformatted_20_Text": "code",
    "Caption": None,
}
_SPACE = re.compile(r"[ \t\r\n]+")


def read_opendocument(file: BinaryIO) -> Iterator[Block]:
    with zipfile.ZipFile(file) as archive:
        manifest = "META-INF/manifest.xml"
        if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
            raise CoherenceError("it is encrypted. Save it without a password")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(archive.read("content.xml"), parser)
    body = root.find("{*}body/{*}text")
    if body is None:
        raise CoherenceError("it is not a text document. Save it as .odt or .xlsx")
    parents = {
        style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name")
        for style in root.iter(f"{_STYLE}style")
    }
    return _blocks(body, "paragraph", parents)


def _blocks(parent: Element, usual: Kind, parents: dict[str, str]) -> Iterator[Block]:
    for element in parent.iterchildren(etree.Element):
        tag = etree.QName(element).localname
        if tag in ("p", "h"):
            style = element.get(f"{_TEXT}style-name", "")
            kind = "heading" if tag == "h" else _STYLES.get(parents.get(style) or style, usual)
            yield from [Block(kind, "".join(_pieces(element)))] if kind else []
        elif tag == "table":
            rows = element.xpath("(* | */*)[local-name() = 'table-row']")
            yield from table_blocks([[list(_blocks(c, usual, parents)) for c in r] for r in rows])
        elif tag in _WRAPPERS and element.get(f"{_TEXT}display") != "none":
            yield from _blocks(element, "item" if tag == "list" else usual, parents)


def _pieces(element: Element) -> Iterator[str]:
    yield _SPACE.sub(" ", element.text or "")
    for child in element:
        tag = etree.QName(child).localname if isinstance(child.tag, str) else "note"
        if tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag not in _LEFT_OUT:
            yield from _pieces(child)
        yield _SPACE.sub(" ", child.tail or "")
