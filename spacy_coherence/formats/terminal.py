"""Keeping users' text from steering a terminal."""

import io
import re
import sys
from typing import TextIO

from tqdm import tqdm

# Control characters but tabs and line ends, and the marks that reorder what is shown.
_STEERING = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def visible(text: str) -> str:
    """With escapes as in JSON, so that JSON keeps its meaning."""
    return _STEERING.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(message: str) -> None:
    """One line on standard error, clear of any progress bar."""
    tqdm.write(visible(" ".join(message.split())), file=sys.stderr)


class VisibleStream(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(visible(text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """The stream is not ours to close."""
