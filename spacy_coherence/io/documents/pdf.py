"""The lines of a PDF, with their places and sizes."""

import logging
import math
import re
from collections.abc import Iterator
from typing import Any, BinaryIO
from unicodedata import normalize

from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ..folders import list_unread
from ..record import LONGEST_TEXT, TOO_LONG
from .blocks import Block
from .typesetting import Line, blocks_of

_NOTE_MARK = re.compile(r"\s*[\d*†]{1,3}\)?\s*")
_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_RECOGNISE = "Run text recognition (OCR) on it first"


def read_pdf(file: BinaryIO, name: str) -> list[Block]:
    pypdf = import_extra("pypdf", "Reading PDF", "formats")
    # It logs each flaw that it works around.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = pypdf.PdfReader(file)
    if reader.is_encrypted and not reader.decrypt(""):
        raise CoherenceError("it is encrypted. Save it without a password")
    pages, scans, length = [], [], 0
    for number, page in enumerate(reader.pages, 1):
        pages.append(_lines(page))
        on_page = sum(len(line.text) for line in pages[-1])
        length += on_page
        if length > 2 * LONGEST_TEXT:
            raise CoherenceError(TOO_LONG)
        if on_page < 20 and len(page.images):
            scans.append(number)
    if not length or len(scans) == len(pages):
        raise CoherenceError(f"it has no text, so it may be scanned. {_RECOGNISE}")
    if scans:
        pictures = f"page {', '.join(map(str, scans))} of {name}"
        list_unread(pictures, f"a picture without text. {_RECOGNISE}")
    return blocks_of(pages)


def _lines(page: Any) -> list[Line]:
    lines: list[Line] = []
    for piece in _pieces(page):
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


def _pieces(page: Any) -> Iterator[Line]:
    found: list[tuple[Any, ...]] = []
    page.extract_text(visitor_text=lambda *arguments: found.append(arguments))
    bottom, height = float(page.mediabox.bottom), float(page.mediabox.height) or 1
    for text, (a, b, c, d, e, f), (_, _, skew, scale, x, y), font, size in found:
        x, y = x * a + y * c + e, x * b + y * d + f - bottom
        size = abs(size) * math.hypot(skew * a + scale * c, skew * b + scale * d)
        is_bold = "bold" in str((font or {}).get("/BaseFont", "")).lower()
        for index, part in enumerate(text.strip("\n").split("\n") if text else ()):
            below = y - 1.2 * size * index
            yield Line(
                part.translate(_LIGATURES), x, below, round(size, 1), is_bold, below / height
            )
