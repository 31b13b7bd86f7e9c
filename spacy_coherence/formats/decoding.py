"""Users' bytes as text."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, TextIO

import chardet

from ..support.errors import CoherenceError, Refusal
from .record import LONGEST_ROW, LONGEST_TEXT, TOO_LONG
from .unpacking import ALLOWANCE

OPENING = 1 << 18
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OF_GERMAN = ("ascii", *_UNICODE, "cp1252", "mac-roman")
# Only a web page's declaration tells this one from Windows-1252.
_OF_PAGES = (*_OF_GERMAN, "iso8859-15")
_UNDECODED = re.compile("[\udc80-\udcff]")


def encoding_of(data: bytes, candidates: Sequence[str] = _OF_GERMAN) -> str:
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False
    )["encoding"]
    if encoding is None:
        raise Refusal("binary", "it is a binary file, not text. Save it as text in UTF-8")
    # More may follow, or be typed into it.
    return "utf-8" if encoding == "ascii" else encoding


def whole_text(stream: BinaryIO) -> str:
    data = _at_most(stream, 4 * (LONGEST_TEXT + 1), TOO_LONG)
    return data.decode(encoding_of(data), "replace")


def whole_page(stream: BinaryIO) -> str:
    data = _at_most(stream, ALLOWANCE, f"it has more than {ALLOWANCE // 10**6} MB. Split it")
    return data.decode(encoding_of(data, _OF_PAGES), "replace")


def _at_most(stream: BinaryIO, size: int, refusal: str) -> bytes:
    data = stream.read(size + 1)
    if len(data) > size:
        raise Refusal("too_long", refusal)
    return data


def open_text(stream: BinaryIO, encoding: str) -> TextIO:
    """What cannot be decoded is kept for `check_line` to report."""
    return io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")


def lines_of(stream: TextIO) -> Iterator[str]:
    """Each line with its end. Of an endless one, enough for `check_line` to refuse it."""
    while line := stream.readline(LONGEST_ROW + 1):
        rest = line
        while len(rest) > LONGEST_ROW and rest[-1] not in "\r\n":
            rest = stream.readline(LONGEST_ROW + 1)
        yield line


def check_line(line: str) -> None:
    if len(line) > LONGEST_ROW:
        raise CoherenceError(f"the row has more than {LONGEST_ROW:,} characters. Split it")
    if not line.isascii() and _UNDECODED.search(line):
        raise CoherenceError("its encoding is not that of the file's start. Save it all as UTF-8")
