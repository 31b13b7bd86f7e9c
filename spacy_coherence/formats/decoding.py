"""Users' bytes as text."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from charset_normalizer import CharsetMatch, from_bytes
from charset_normalizer.utils import any_specified_encoding

from ..support.errors import CoherenceError, Refusal
from .record import LONGEST_ROW, LONGEST_TEXT, TOO_LONG
from .unpacking import ALLOWANCE

OPENING = 1 << 18
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Files that declare one of these are as often in Windows-1252, which is how browsers read them.
_SAYS_NOTHING = (None, "ascii", "latin_1", *_UNICODE)
_UNDECODED = re.compile("[\udc80-\udcff]")


def recognise(data: bytes, declared: str | None = None) -> CharsetMatch:
    """`str()` of the result is the text."""
    match = from_bytes(
        data,
        cp_isolation=_UNICODE
        + (["cp1252", "mac_roman"] if declared in _SAYS_NOTHING else [str(declared)]),
        # Low enough that UTF-8 with a stray byte does not pass as Windows-1252.
        threshold=0.1,
        # With several samples the last may be a few marks, which look like no text at all.
        steps=1,
        chunk_size=1 << 15,
        # No guess at the language, which takes short Windows texts for Mac ones.
        language_threshold=1.1,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal("binary", "it is a binary file, or mixes encodings. Save it as text in UTF-8")
    return match


def whole_text(stream: BinaryIO) -> str:
    return str(recognise(_at_most(stream, 4 * (LONGEST_TEXT + 1), TOO_LONG)))


def whole_page(stream: BinaryIO) -> str:
    """A web page may name its encoding."""
    data = _at_most(stream, ALLOWANCE, f"it has more than {ALLOWANCE // 10**6} MB. Split it")
    return str(recognise(data, any_specified_encoding(data)))


def _at_most(stream: BinaryIO, size: int, refusal: str) -> bytes:
    data = stream.read(size + 1)
    if len(data) > size:
        raise Refusal("too_long", refusal)
    return data


def whole_characters(head: bytes) -> bytes:
    """The opening of a longer file, cut where no encoding is inside a character."""
    if len(head) < OPENING:
        return head
    ends = (end for end in range(len(head), 0, -4) if head[end - 2 : end].isascii())
    return head[: next(ends, len(head))]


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
