"""The blocks of a Word file, as it reads with all tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...text.directives import unread
from .blocks import Block, Piece, table_blocks, verbatim
from .styles import PLAIN, Look, Styles, is_typewriter, note, text_box, with_listings
from .word_package import Element, Package, find, is_on, tag_of, value

_LEFT_OUT = ("del", "moveFrom", "pPr", "rPr", "rt", "sdtPr", "Fallback")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_PICTURES = ("drawing", "pict", "object", "AlternateContent")
# The instructions of Word's own fields, and of Citavi, EndNote, Mendeley and Zotero.
_CITATION = re.compile(r"\s*(CITATION|ADDIN (ZOTERO_ITEM|CSL_CITATION|EN\.CITE|CitaviPlace))", re.I)
_BIBLIOGRAPHY = re.compile(r"\s*(BIBLIOGRAPHY|ADDIN (\w+ )?(\w*BIBL|EN\.REFLIST))", re.I)
_INDEX = re.compile(r"\s*(TOC|INDEX)\b")
_LINK = re.compile(r"\s*(HYPERLINK|FORMTEXT)\b")
_DEEPEST_FIELD = 50

_Notes = dict[tuple[str, str | None], Element]  # by kind and id


@dataclass
class _Field:
    """`first` is where its result begins among the paragraph's pieces."""

    instruction: str = ""
    first: int | None = None


def read_word(package: Package) -> Iterator[Block]:
    styles, default = Styles(), None
    root = package.part("styles")
    for style in () if root is None else root.iterchildren("{*}style"):
        key = value(style, name="styleId") or ""
        look = _paragraph_look(style).over(_run_look(find(style, "rPr")))
        styles.define(key, value(style, "name") or "", look, value(style, "basedOn"))
        if value(style, name="type") == "paragraph" and value(style, name="default") in (
            "1",
            "true",
        ):
            default = key
    notes = {
        (kind, value(element, name="id")): element
        for kind in _NOTES.values()
        if (part := package.part(f"{kind}s")) is not None
        for element in part.iterchildren(f"{{*}}{kind}")
    }
    return with_listings(_Reader(styles, default, notes).document(package.document))


class _Reader:
    """A field may run over many paragraphs, so the open ones are kept here."""

    def __init__(self, styles: Styles, default: str | None, notes: _Notes) -> None:
        self._styles, self._default, self._notes = styles, default, notes
        self._counts = Counter[str]()
        self._fields: list[_Field] = []
        self._pieces: list[Piece] = []
        self._asides: list[Block] = []
        self._by_field = PLAIN

    def document(self, root: Element) -> Iterator[Block]:
        yield from self.blocks(root)
        for field in self._fields:
            # One that is never closed has taken the rest of the text with it.
            if (
                field.first is None
                or _INDEX.match(field.instruction)
                or _BIBLIOGRAPHY.match(field.instruction)
            ):
                yield verbatim(unread("part", f"{{ {field.instruction[:30].strip()} }} …"))

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in _children(parent, "p", "tbl", "altChunk"):
            if tag_of(element) == "p":
                yield from self._paragraph(element)
                continue
            yield from self._finish(PLAIN)
            if tag_of(element) == "tbl":
                rows = (row for row in _children(element, "tr") if find(row, "trPr/del") is None)
                cells = [[list(self.blocks(c)) for c in _children(row, "tc")] for row in rows]
                yield from table_blocks(cells)
            else:
                yield verbatim(unread("part", "altChunk"))
        yield from self._finish(PLAIN)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        style = self._styles[value(paragraph, "pPr/pStyle") or self._default]
        self._inline(paragraph, style)
        is_drop_cap = value(paragraph, "pPr/framePr", "dropCap") in ("drop", "margin")
        # Where the mark at its end is deleted, a paragraph runs on into the next.
        if not is_drop_cap and find(paragraph, "pPr/rPr/del") is None:
            is_styled = style.kind not in (None, "prose")
            yield from self._finish(style if is_styled else _paragraph_look(paragraph).over(style))

    def _finish(self, look: Look) -> Iterator[Block]:
        kind = look.kind if look.kind == "heading" else self._by_field.kind or look.kind
        blocks = [] if kind == "index" else [Block(kind or "prose", self._pieces, look.level or 1)]
        blocks += self._asides
        self._pieces, self._asides, self._by_field = [], [], PLAIN
        for field in self._fields:
            field.first = field.first and 0
        yield from blocks

    def _inline(self, parent: Element, look: Look) -> None:
        for child in parent:
            tag = tag_of(child)
            if tag == "r":
                self._run(child, look)
            elif tag in ("oMath", "oMathPara"):
                formula = "".join(child.itertext("{*}t", with_tail=False))
                self._pieces.append(Piece(formula, "formula", child))
            elif tag == "fldSimple":
                self._fields.append(_Field(value(child, name="instr") or "", len(self._pieces)))
                self._inline(child, look)
                self._close_field()
            elif _is_shown(child):
                self._inline(child, look)

    def _run(self, run: Element, look: Look) -> None:
        if (properties := find(run, "rPr")) is not None:
            look = _run_look(properties).over(self._styles[value(properties, "rStyle")].over(look))
        for child in run:
            tag = tag_of(child)
            if tag in ("fldChar", "instrText"):
                self._field_mark(child)
            elif not look.is_read or tag == "rPr":
                continue
            elif tag == "t":
                self._text(look.piece(child.text or "", child))
            elif tag in _CHARACTERS:
                is_flow = value(child, name="type") in ("page", "column")
                self._text(Piece(" " if is_flow else _CHARACTERS[tag], "text", child))
            elif formula := _formula_in(child):
                self._pieces.append(Piece(formula, "formula", child))
            elif tag in _NOTES or tag in _PICTURES:
                self._pieces.append(Piece("", "anchor", child))
                self._asides += self._hanging_on(child)
            elif tag == "ruby":
                self._inline(child, look)

    def _hanging_on(self, anchor: Element) -> Iterator[Block]:
        reader = _Reader(self._styles, self._default, self._notes)
        for box in _children(anchor, "txbxContent"):
            yield from text_box(reader.blocks(box), anchor)
        if kind := _NOTES.get(tag_of(anchor)):
            self._counts[kind] += 1
            # It is taken out, since a note may refer to itself.
            content = self._notes.pop((kind, value(anchor, name="id")), None)
            if content is not None:
                yield note(f"{kind} {self._counts[kind]}", reader.blocks(content), anchor)

    def _text(self, piece: Piece) -> None:
        for field in self._fields:
            if field.first is None:
                return
            if _BIBLIOGRAPHY.match(field.instruction):
                self._by_field = Look("reference")
            elif _INDEX.match(field.instruction):
                return
            elif not _LINK.match(field.instruction):
                piece = piece._replace(role="field")
        self._pieces.append(piece)

    def _field_mark(self, mark: Element) -> None:
        step = value(mark, name="fldCharType")
        if step == "begin":
            if len(self._fields) > _DEEPEST_FIELD:
                raise ValueError("its fields are never closed")
            self._fields.append(_Field())
        elif step == "end":
            self._close_field()
        elif self._fields and step == "separate":
            self._fields[-1].first = len(self._pieces)
        elif self._fields and len(self._fields[-1].instruction) < 100:
            self._fields[-1].instruction += mark.text or ""

    def _close_field(self) -> None:
        field = self._fields.pop() if self._fields else _Field()
        if field.first is not None and _CITATION.match(field.instruction):
            result = self._pieces[field.first :]
            # Any other may be a part of its sentence: "Meier (2010) zeigt", "In [3] steht".
            if re.fullmatch(r"\s*\(.*\)\s*", "".join(piece.text for piece in result)):
                self._pieces[field.first :] = [
                    piece._replace(role="citation") if piece.text else piece for piece in result
                ]


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """Also those inside content controls and other wrappers."""
    for child in parent:
        if tag_of(child) in tags:
            yield child
        elif _is_shown(child):
            yield from _children(child, *tags)


def _is_shown(wrapper: Element) -> bool:
    if tag_of(wrapper) != "sdt":
        return tag_of(wrapper) not in _LEFT_OUT
    is_contents = value(wrapper, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
    return not (is_contents or is_on(value(wrapper, "sdtPr/showingPlcHdr")))


def _formula_in(element: Element) -> str | None:
    """A letter of the font Symbol, or an object of the old equation editor."""
    if tag_of(element) == "sym" and value(element, name="font") == "Symbol":
        return f"Symbol {value(element, name='char')}"
    embedded = find(element, "OLEObject")
    if embedded is not None and embedded.get("ProgID", "").startswith("Equation"):
        return f"Equation {embedded.get('ObjectID', '')}"
    return None


def _paragraph_look(element: Element) -> Look:
    level, number = value(element, "pPr/outlineLvl"), value(element, "pPr/numPr/numId")
    if level in tuple("012345678"):
        return Look("heading", int(level or 0) + 1)
    if number not in (None, "0"):
        return Look("item")
    return Look("prose") if level == "9" else PLAIN


def _run_look(properties: Element | None) -> Look:
    if properties is None:
        return PLAIN
    position = value(properties, "vertAlign")
    font = value(properties, "rFonts", "asciiTheme") or value(properties, "rFonts", "ascii")
    return Look(
        is_hidden=is_on(value(properties, "vanish")),
        is_raised=None if position is None else position == "superscript",
        is_typewriter=is_typewriter(font or None),
        is_struck=is_on(value(properties, "dstrike")) or is_on(value(properties, "strike")),
    )
