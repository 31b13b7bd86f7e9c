"""Users' texts from files, folders and standard input: plain text, Markdown, JSONL and CSV."""

import csv
import io
import json
import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from ..errors import CoherenceError
from .decoding import mend, open_text

STDIN = "-"
LONGEST_TEXT = 1_000_000
TOO_LONG = f"the text has more than {LONGEST_TEXT:,} characters. Split it, for instance by chapter"
_KINDS = {
    ".txt": "text",
    ".md": "text",
    ".markdown": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
}
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 10


@dataclass
class Record:
    """A text with the other columns of its row, or the reason why there is no text."""

    source: str
    line: int | None = None
    text: str = ""
    columns: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    @property
    def place(self) -> str:
        return self.source if self.line is None else f"{self.source}, line {self.line}"

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of a character of the text, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]


def read_records(paths: Iterable[str | Path], text_column: str | None = None) -> Iterator[Record]:
    """In the order given. What cannot be read becomes a record with an error."""
    for path in paths:
        if str(path) == STDIN:
            yield from read_stream(sys.stdin.buffer, "standard input", text_column)
            continue
        files = files_in(Path(path), _KINDS)
        if not files:
            yield Record(str(path), error=f"the folder has no file ending in {', '.join(_KINDS)}")
        for file in files:
            name = os.fsencode(file).decode("utf-8", "replace")
            try:
                with file.open("rb") as stream:
                    yield from read_stream(stream, name, text_column)
            except OSError as error:
                yield Record(name, error=f"cannot be read: {error.strerror}. Check the path")


def files_in(path: Path, suffixes: Iterable[str]) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = (
        p for p in path.rglob("*") if not any(part[0] == "." for part in p.relative_to(path).parts)
    )
    return sorted(p for p in visible if p.suffix.lower() in suffixes and not p.is_dir())


def read_stream(stream: BinaryIO, name: str, text_column: str | None) -> Iterator[Record]:
    try:
        opening, text = open_text(stream)
        kind = _KINDS.get(Path(name).suffix.lower()) or _guess_kind(opening, text_column)
        if kind == "jsonl":
            yield from _jsonl(text, name, text_column or "text")
        elif kind == "csv":
            yield from _csv(text, opening, name, text_column or "text")
        else:
            # Enough to tell that a text is too long, without holding all of an endless one.
            yield Record(name, None, mend(text.read(LONGEST_TEXT + 1)))
    except CoherenceError as error:
        yield Record(name, error=str(error).rstrip("."))


def _guess_kind(opening: str, text_column: str | None) -> str:
    if opening.lstrip().startswith(('{"', "{ ", '[{"', "[\n", "{\n", "[\r", "{\r")):
        return "jsonl"
    header = _find_header(opening, text_column or "text")
    return "csv" if text_column or (header and header[0] == 0 and len(header[2]) > 1) else "text"


def _jsonl(stream: TextIO, name: str, column: str) -> Iterator[Record]:
    for number, line in enumerate(stream, 1):
        if line.strip():
            try:
                yield from_row(
                    json.loads(mend(line), parse_constant=lambda _: None), name, number, column
                )
            except CoherenceError as error:
                yield Record(name, number, error=str(error))
            except (ValueError, RecursionError) as error:
                problem = getattr(error, "msg", "too deep or too large")
                yield Record(
                    name, number, error=f"not valid JSON ({problem}). Put one object on each line"
                )


def from_row(row: Any, name: str, line: int, column: str) -> Record:
    if not isinstance(row, dict):
        return Record(name, line, error="not a JSON object. Put one object on each line")
    if not isinstance(row.get(column), str):
        problem = (
            "is not a string"
            if column in row
            else f"is missing. Name one of {list(row)[:10]} with --text-column"
        )
        return Record(name, line, columns=row, error=f"the field '{column}' {problem}")
    return Record(name, line, row[column], row)


def _csv(stream: TextIO, opening: str, name: str, column: str) -> Iterator[Record]:
    found = _find_header(opening, column)
    if found is None:
        first = opening.strip().partition("\n")[0].strip()[:120]
        raise CoherenceError(
            f"it has no column '{column}'. Name one with --text-column; the first row is {first!r}"
        )
    skipped, delimiter, _ = found
    for _ in range(skipped):
        stream.readline()
    csv.field_size_limit(max(csv.field_size_limit(), 64 * LONGEST_TEXT))
    rows = csv.reader(stream, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    try:
        header = _distinct([mend(cell).strip() for cell in next(rows)])
        column = next(cell for cell in sorted(header, key=column.__ne__) if _is_named(cell, column))
    except (csv.Error, StopIteration) as error:
        raise CoherenceError(
            f"its header in line {skipped + 1} is damaged. Check its quotes, and save it as UTF-8"
        ) from error
    while True:
        line = skipped + rows.line_num + 1
        try:
            row = list(map(mend, next(rows)))
        except StopIteration:
            return
        except (csv.Error, CoherenceError) as error:
            last = skipped + rows.line_num
            advice = f"up to line {last}. Close each quoted cell, and double the quotes inside it"
            yield Record(
                name,
                line,
                error=f"{error} {advice}" if isinstance(error, csv.Error) else str(error),
            )
            continue
        if any(row[len(header) :]) or (any(row) and len(row) <= header.index(column)):
            problem = (
                f"{len(row)} cells where the header has {len(header)}. "
                f"Quote cells that hold {delimiter!r}"
            )
            yield Record(name, line, error=problem)
        elif any(row):
            yield from_row(
                dict(zip(header, row + [""] * len(header), strict=False)), name, line, column
            )


def _find_header(opening: str, column: str) -> tuple[int, str, list[str]] | None:
    """How many lines stand above the header, its delimiter, and its cells."""
    lines = opening.replace("\r\n", "\n").replace("\r", "\n").split("\n")[:_TITLE_ROWS]
    for index, line in enumerate(lines):
        splits = [
            (d, next(csv.reader([line], delimiter=d, skipinitialspace=d != "\t"), []))
            for d in _DELIMITERS
        ]
        splits = [
            (d, cells) for d, cells in splits if any(_is_named(cell, column) for cell in cells)
        ]
        if splits:
            delimiter, cells = max(splits, key=lambda split: len(split[1]))
            # A lone column has no delimiter, so unquoted commas are part of its text.
            return index, delimiter if len(cells) > 1 else "\x1f", cells
    return None


def _is_named(cell: str, column: str) -> bool:
    # The opening was decoded before its encoding was certain.
    name, wanted = cell.strip().lower(), column.lower()
    return len(name) == len(wanted) and all(
        a in (b, "\ufffd") for a, b in zip(name, wanted, strict=True)
    )


def _distinct(header: list[str]) -> list[str]:
    return [
        cell if cell and cell not in header[:i] else f"{cell or 'column'}_{i + 1}"
        for i, cell in enumerate(header)
    ]


def read_texts(paths: Iterable[str | Path], text_column: str | None = None) -> Iterator[str]:
    """For commands that need all of their input: the first bad record ends them."""
    for record in read_records(paths, text_column):
        if record.error or len(record.text) > LONGEST_TEXT:
            raise CoherenceError(f"{record.place}: {record.error or TOO_LONG}.")
        yield record.text


def read_document(name: str | Path, data: bytes | None = None) -> Record:
    """The one text of a file, or of the bytes of a file of that name."""
    records = (
        read_records([name]) if data is None else read_stream(io.BytesIO(data), str(name), None)
    )
    found = list(islice(records, 2))
    if len(found) != 1:
        raise CoherenceError(f"{name} does not hold exactly one text. Give a single document.")
    if found[0].error or len(found[0].text) > LONGEST_TEXT:
        raise CoherenceError(f"{found[0].place}: {found[0].error or TOO_LONG}.")
    return found[0]
