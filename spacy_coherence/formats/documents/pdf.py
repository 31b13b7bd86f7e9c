"""The lines of a PDF, with their places and sizes."""

import logging
import math
import re
from collections.abc import Iterator
from typing import Any, BinaryIO
from unicodedata import normalize

from ...support.errors import Refusal
from ...support.extras import import_extra
from ...text.directives import unread
from ..record import LONGEST_TEXT, TOO_LONG
from .blocks import Block, verbatim
from .columns import in_reading_order
from .typesetting import Line, blocks_of

_NOTE_MARK = re.compile(r"\s*[\d*†]{1,3}\)?\s*")
_LINE_NUMBER = re.compile(r"\s*\d{1,4}\s*")
_LONGEST_STAMP = 200  # characters that a scanner prints on its picture of a page
_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SCANNED = "it has no text, so it may be scanned. Run text recognition (OCR) on it first"


def read_pdf(file: BinaryIO) -> list[Block]:
    pypdf = import_extra("pypdf", "Reading PDF", "formats")
    # It logs each flaw that it works around.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = pypdf.PdfReader(file)
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("encrypted", "it is encrypted. Save it without a password")
    pages, scans, length = [], [], 0
    for number, page in enumerate(reader.pages, 1):
        pieces, pictured = _content(page, number)
        pages.append(_lines(pieces))
        on_page = sum(len(line.text) for line in pages[-1])
        length += on_page
        if length > 2 * LONGEST_TEXT:
            raise Refusal("too_long", TOO_LONG)
        if (on_page < 20 and len(page.images)) or (on_page < _LONGEST_STAMP and pictured > 0.7):
            scans.append(number)
            pages[-1] = []
    if not any(pages):
        raise Refusal("scanned", _SCANNED)
    blocks = blocks_of(pages)
    if scans:
        before = sum(block.pieces[0].origin < scans[0] for block in blocks)
        blocks.insert(before, verbatim(unread("pages", ", ".join(map(str, scans)))))
    return blocks


def _lines(pieces: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for piece in in_reading_order(list(_printed_once(_without_line_numbers(pieces)))):
        last = lines[-1] if lines else None
        if last is None or abs(piece.y - last.y) > 0.6 * max(piece.size, last.size):
            lines += [piece] if piece.text.strip() else []
        elif piece.y > last.y + 1 and piece.size < last.size and _NOTE_MARK.fullmatch(piece.text):
            lines[-1] = last._replace(text=last.text + " " * piece.text.endswith(" "))
        else:
            main = piece if len(piece.text.strip()) > len(last.text.strip()) else last
            is_bold = last.is_bold and (piece.is_bold or not piece.text.strip())
            lines[-1] = main._replace(text=last.text + piece.text, x=last.x, is_bold=is_bold)
    return [line._replace(text=" ".join(line.text.split())) for line in lines]


def _without_line_numbers(pieces: list[Line]) -> list[Line]:
    """They stand left of all the page's words."""
    words = [p for p in pieces if p.text.strip() and not _LINE_NUMBER.fullmatch(p.text)]
    margin = min((piece.x - piece.size / 2 for piece in words), default=0)
    # The library may put a piece whose place it has lost at 0.
    return [piece for piece in pieces if not (0 < piece.x < margin and piece.text.strip())]


def _printed_once(pieces: list[Line]) -> Iterator[Line]:
    """Some programs make bold type by printing the same words again, a hair's breadth away."""
    last: dict[str, Line] = {}
    for piece in pieces:
        words = piece.text.strip()
        same = last.get(words)
        distance = math.dist((same.x, same.y), (piece.x, piece.y)) if same else math.inf
        # The library may give the pieces of one line the same place.
        if not (words and distance < 0.1 * piece.size and (distance or len(words) > 9)):
            last[words] = piece
            yield piece


def _content(page: Any, number: int) -> tuple[list[Line], float]:
    """The page's pieces of text, and the share of it that pictures cover."""
    found: list[tuple[Any, ...]] = []
    areas: list[float] = []

    def on_operator(operator: bytes, _: Any, matrix: list[float], __: Any) -> None:
        if operator in (b"Do", b"INLINE IMAGE"):
            areas.append(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))

    page.extract_text(
        visitor_text=lambda *arguments: found.append(arguments), visitor_operand_before=on_operator
    )
    area = abs(float(page.mediabox.width * page.mediabox.height)) or 1
    return list(_pieces(found, page, number)), sum(areas) / area


def _pieces(found: list[tuple[Any, ...]], page: Any, number: int) -> Iterator[Line]:
    bottom, height = float(page.mediabox.bottom), float(page.mediabox.height) or 1
    for text, (a, b, c, d, e, f), (_, _, skew, scale, x, y), font, size in found:
        x, y = x * a + y * c + e, x * b + y * d + f - bottom
        size = abs(size) * math.hypot(skew * a + scale * c, skew * b + scale * d)
        is_bold = "bold" in str((font or {}).get("/BaseFont", "")).lower()
        for index, part in enumerate(text.strip("\n").split("\n") if text else ()):
            below = y - 1.2 * size * index
            words = part.translate(_LIGATURES)
            yield Line(words, x, below, round(size, 1), is_bold, below / height, number)
