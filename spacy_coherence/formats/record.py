"""One text of a user's file."""

import csv
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..support.messages import MESSAGES

LONGEST_TEXT = 1_000_000
TOO_LONG = f"the text has more than {LONGEST_TEXT:,} characters. Split it, for instance by chapter"
# A text, with escapes and its other columns.
LONGEST_ROW = 32 * LONGEST_TEXT


def allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW))


class Header(NamedTuple):
    """The head of a table. `raw` and `delimiter` are those of a CSV or TSV file."""

    names: list[str]
    raw: str = ""
    delimiter: str = ""

    def matches(self, other: "Header | None") -> bool:
        """Whether rows under the other header can stand under this one as they are."""
        return other is not None and (other.names, other.delimiter) == (self.names, self.delimiter)


class Location(NamedTuple):
    """The line and the column count from 1."""

    file: str
    line: int
    column: int


class Note(NamedTuple):
    """A footnote or a text box, which is a text of its own. It hangs on `offset` of the body."""

    name: str
    offset: int
    text: str


def note_title(name: str, language: str) -> str:
    kind = name.rstrip("0123456789 ")
    return name.replace(kind, MESSAGES[language].NOTES.get(kind, kind))


@dataclass
class Record:
    """A text with the other columns of its row, or the reason why there is no text.

    line: None for a whole file. Otherwise the number of its `unit`: a line, a row or an item.
    raw: the row as a JSONL, CSV or TSV file has it.
    is_extracted: the text was taken out of a document, so its offsets are not the file's.
    size: about how many bytes of the file it stands for.
    format: that of an extracted document, by its content.
    error_code: that of the `Refusal` behind the error, if it was one.
    pages: for a PDF, the offset at which each page begins, and its number.
    origins: for a text from several files, the offset and the location of each piece.
    path: that of its file, by which its settings are found.
    """

    source: str
    line: int | None = None
    text: str = ""
    columns: Mapping[str, Any] = field(default_factory=dict)
    error: str | None = None
    unit: str = "line"
    raw: str | None = None
    header: Header | None = None
    is_extracted: bool = False
    size: float = 0
    origins: Sequence[tuple[int, Location]] = ()
    format: str | None = None
    error_code: str | None = None
    pages: Sequence[tuple[int, int]] = ()
    notes: Sequence[Note] = ()
    path: Path = Path()

    @property
    def place(self) -> str:
        return self.source if self.line is None else f"{self.source}, {self.unit} {self.line}"

    @property
    def complaint(self) -> str:
        return f"{self.place}: {self.error}."

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of a character of the text, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def locate(self, offset: int) -> Location:
        """Where a character of the text stands, in this file or in one that it includes."""
        line, column = self.position(offset)
        if not self.origins:
            return Location(self.source, line, column)
        start, origin = self.origins[bisect_right(self.origins, offset, key=lambda o: o[0]) - 1]
        lines = line - self.position(start)[0]
        return Location(
            origin.file, origin.line + lines, column if lines else origin.column + offset - start
        )

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]
