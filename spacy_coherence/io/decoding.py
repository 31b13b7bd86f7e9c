"""Users' bytes as text: UTF-8, UTF-16 or Windows-1252, told apart without a whole pass."""

import codecs
import io
import re
from typing import BinaryIO, TextIO

from ..errors import CoherenceError

_OPENING = 1 << 14
_SIGNATURES = (
    b"%PDF",
    b"PK\x03\x04",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
    b"PAR1",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")


def open_text(stream: BinaryIO) -> tuple[str, TextIO]:
    """The text's opening, and a stream of all of it. Pass what is read from that to `mend`."""
    head = stream.read(_OPENING)
    encoding = _encoding(head)
    opening = head.decode(encoding, "replace")
    is_garbled = (
        opening.count("\ufffd") > len(opening) / 4 + 2
        or len(_CONTROL.findall(opening)) > len(opening) / 50
    )
    if head.startswith(_SIGNATURES) or "\0" in opening[:200] or is_garbled:
        raise CoherenceError("it is a binary file, not text. Save it as plain text, JSONL or CSV.")
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    return opening, io.TextIOWrapper(
        io.BufferedReader(_Rejoined(head, stream)), encoding, errors, newline=""
    )


def mend(text: str) -> str:
    """Read as Windows-1252 a text that turned out not to be UTF-8."""
    undecoded = len(_UNDECODED.findall(text))
    if not undecoded:
        return text
    # By chance, a few pairs of Windows-1252 letters are valid UTF-8, such as "ß“".
    if any(letter in "äöüÄÖÜß„“–" for letter in _DECODED.findall(text)):
        raise CoherenceError("it mixes UTF-8 with another encoding. Save it as UTF-8")
    try:
        return text.encode("utf-8", "surrogateescape").decode("cp1252")
    except UnicodeError as error:
        raise CoherenceError("it is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8") from error


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) * 0.35 and min(even, odd) < len(head) * 0.02:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


class _Rejoined(io.RawIOBase):
    """A stream that cannot seek, with its opening put back."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
