"""The blocks of an OpenDocument text, as it reads with all tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import BinaryIO, TypeAlias

from lxml import etree

from ...support.errors import CoherenceError, Refusal
from ...text.blocks import Kind
from .blocks import Block, Piece, table_blocks
from .styles import PLAIN, Look, Styles, is_typewriter, note, text_box, with_listings

Element: TypeAlias = etree._Element

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_WRAPPERS: dict[str, Kind | None] = {
    **dict.fromkeys(("section", "list-item", "list-header", "numbered-paragraph", "index-body")),
    "list": "item",
    "bibliography": "reference",
}
_SHAPES = ("frame", "custom-shape", "g")
_LEFT_OUT = ("annotation", "ruby-text", "hidden-text", "placeholder", *_SHAPES)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_ABOVE = re.compile(r"super|[1-9]")
_SPACE = re.compile(r"[ \t\r\n]+")


def read_opendocument(file: BinaryIO) -> Iterator[Block]:
    with zipfile.ZipFile(file) as archive:
        manifest = "META-INF/manifest.xml"
        if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
            raise Refusal("encrypted", "it is encrypted. Save it without a password")
        yield from with_listings(_Reader(archive).document())


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._names = archive, set(archive.namelist())
        self._styles = Styles()
        self._asides: list[Block] = []
        self._formulas: dict[str, str] = {}

    def document(self) -> Iterator[Block]:
        content = self._parse("content.xml")
        body = content.find("{*}body/{*}text")
        if body is None:
            raise CoherenceError("it is not a text document. Save it as .odt or .xlsx")
        # The automatic styles of styles.xml are for headers, and have the same names as the body's.
        for style in self._parse("styles.xml").iterfind("{*}styles/{*}style"):
            self._define(style)
        for style in content.iter(f"{_STYLE}style"):
            self._define(style)
        return self._blocks(body, "prose")

    def _parse(self, name: str) -> Element:
        if name not in self._names:
            return etree.Element("missing")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self._archive.read(name), parser)

    def _define(self, style: Element) -> None:
        key, parent = style.get(f"{_STYLE}name", ""), style.get(f"{_STYLE}parent-style-name")
        found = style.find(f"{_STYLE}text-properties")
        properties = {} if found is None else found.attrib
        display = properties.get(f"{_TEXT}display")
        position = properties.get(f"{_STYLE}text-position")
        line = properties.get(f"{_STYLE}text-line-through-style")
        look = Look(
            is_hidden=None if display is None else display == "none",
            is_raised=None if position is None else bool(_ABOVE.match(position)),
            is_typewriter=is_typewriter(properties.get(f"{_STYLE}font-name")),
            is_struck=None if line is None else line != "none",
        )
        self._styles.define(key, key.replace("_20_", " "), look, parent)

    def _blocks(self, parent: Element, usual: Kind) -> Iterator[Block]:
        for element in parent.iterchildren(etree.Element):
            tag = etree.QName(element).localname
            if tag in ("p", "h"):
                look = self._look(element, PLAIN)
                kind = "heading" if tag == "h" else look.kind or usual
                level = element.get(f"{_TEXT}outline-level", "")
                pieces = list(self._pieces(element, look))
                if kind != "index":
                    yield Block(kind, pieces, int(level) if level in tuple("123456789") else 1)
            elif tag == "table":
                rows = element.xpath("(* | */*)[local-name() = 'table-row']")
                yield from table_blocks([[list(self._blocks(c, usual)) for c in r] for r in rows])
            elif tag in _SHAPES:
                self._read_box(element)
            elif tag in _WRAPPERS and element.get(f"{_TEXT}display") != "none":
                yield from self._blocks(element, _WRAPPERS[tag] or usual)
            asides, self._asides = self._asides, []
            yield from asides

    def _look(self, element: Element, beneath: Look) -> Look:
        return self._styles[element.get(f"{_TEXT}style-name")].over(beneath)

    def _pieces(self, element: Element, look: Look) -> Iterator[Piece]:
        yield from _shown(_SPACE.sub(" ", element.text or ""), look)
        for child in element:
            tag = etree.QName(child).localname if isinstance(child.tag, str) else "annotation"
            if tag in _CHARACTERS:
                yield from _shown(_CHARACTERS[tag], look)
            elif tag in _SHAPES and look.is_read:
                yield Piece(self._formula(child), "formula")
                self._read_box(child)
            elif tag == "note":
                self._read_note(child, look)
            elif tag not in _LEFT_OUT:
                yield from self._pieces(child, self._look(child, look))
            yield from _shown(_SPACE.sub(" ", child.tail or ""), look)

    def _formula(self, frame: Element) -> str:
        """Empty for a picture, a chart, or whatever floats beside the text."""
        embedded = frame.find("{*}object")
        if embedded is None or frame.get(f"{_TEXT}anchor-type") != "as-char":
            return ""
        name = f"{embedded.get(_LINK, '').removeprefix('./')}/content.xml"
        if name not in self._formulas:
            root = self._parse(name)
            self._formulas[name] = root.findtext("{*}semantics/{*}annotation") or ""
        return self._formulas[name]

    def _read_box(self, shape: Element) -> None:
        box = next(shape.iterchildren("{*}text-box"), shape)
        self._asides += text_box(self._apart(box))

    def _read_note(self, element: Element, look: Look) -> None:
        kind = element.get(f"{_TEXT}note-class", "footnote")
        name = f"{kind} {element.findtext('{*}note-citation', '')}"
        for body in element.iterchildren("{*}note-body") if look.is_read else ():
            self._asides.append(note(name, self._apart(body)))

    def _apart(self, parent: Element) -> list[Block]:
        before, self._asides = self._asides, []
        blocks = list(self._blocks(parent, "prose"))
        self._asides = before
        return blocks


def _shown(text: str, look: Look) -> list[Piece]:
    return [look.piece(text)] if text and look.is_read else []
