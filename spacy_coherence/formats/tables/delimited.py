"""Reading CSV and TSV."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from ...support.errors import CoherenceError
from ..decoding import check_line, lines_of
from ..record import LONGEST_ROW, Header, Record, allow_long_cells
from .columns import TITLE_ROWS, distinct, find_column

_DELIMITERS = ",;\t|"
# A lone column has no delimiter, so unquoted commas are part of its text.
NO_DELIMITER = "\x1f"


class _Found(NamedTuple):
    lines_above: int
    delimiter: str
    cells: list[str]


def is_delimited(opening: str, text_column: str | None) -> bool:
    """Whether a file whose name says nothing is a table, and no prose."""
    found = _find_header(opening, text_column or "text")
    if text_column and found:
        return found.lines_above == 0 or len(found.cells) > 1
    lines = [line for line in _first_lines(opening) if line.strip()]
    if text_column:
        # A table that lacks the column should get an error, not a score.
        counts = ({line.count(mark) for line in lines} for mark in "\t;")
        return len(lines) > 1 and any(len(count) == 1 and 0 not in count for count in counts)
    if found is None or found.lines_above or len(found.cells) < 2:
        return False
    widths = [len(row) for row in _loosely(lines, found.delimiter)]
    return found.delimiter == "\t" or widths.count(len(found.cells)) > 0.7 * len(widths)


def read_delimited(stream: TextIO, opening: str, name: str, column: str) -> Iterator[Record]:
    found = _find_header(opening, column)
    if found is None:
        first = "".join(_first_lines(opening.strip())[:1]).strip()[:120]
        raise CoherenceError(
            f"it has no column '{column}'. Name one with --text-column; the first row is {first!r}"
        )
    lines = lines_of(stream)
    above = "".join(islice(lines, found.lines_above))
    rows = _rows(lines, found.delimiter, len(found.cells))
    head, cells = next(rows)
    index = find_column(cells or [], column)
    if cells is None or index is None:
        raise CoherenceError(
            f"its header in line {found.lines_above + 1} is damaged. Check its quotes"
        )
    mark = "\ufeff" * (stream.encoding == "utf-8-sig")
    names = distinct(cell.strip() for cell in cells)
    header = Header(names, mark + above + "".join(head), found.delimiter)
    number = found.lines_above + len(head) + 1
    for row, cells in rows:
        record = Record(name, number, raw="".join(row), header=header)
        number += len(row)
        if cells is not None and not any(map(str.strip, cells)):
            continue
        try:
            check_line("".join(row))
            cells = _fitted(cells, header, index)
            record.text, record.columns = cells[index], dict(zip(names, cells, strict=False))
        except CoherenceError as error:
            record.error = str(error)
        yield record


def _fitted(cells: list[str] | None, header: Header, index: int) -> list[str]:
    width = len(header.names)
    if cells is None:
        raise CoherenceError(
            "its quotes do not pair up. Close each quoted cell, and double the quotes inside it"
        )
    if any(map(str.strip, cells[width:])) or len(cells) <= index:
        raise CoherenceError(
            f"{len(cells)} cells where the header has {width}. "
            f"Quote cells that hold {header.delimiter!r}"
        )
    return cells + [""] * (width - len(cells))


def _rows(
    lines: Iterator[str], delimiter: str, width: int
) -> Iterator[tuple[list[str], list[str] | None]]:
    """Each row's lines, and its cells if it has any. A stray quote costs one line at most."""
    returned: deque[str] = deque()

    def offered(taken: list[str]) -> Iterator[str]:
        size = 0
        while size <= LONGEST_ROW and (line := returned.pop() if returned else next(lines, "")):
            taken.append(line)
            size += len(line)
            yield line

    while True:
        taken: list[str] = []
        cells = _strictly(offered(taken), delimiter)
        if not taken:
            return
        # Prose has no tabs: lines that each have a row's worth are rows, whatever their quotes.
        are_rows = (
            delimiter == "\t"
            and len(taken) > 1
            and all(line.count("\t") == width - 1 for line in taken if line.strip())
        )
        if cells is not None and not are_rows:
            yield taken, cells
            continue
        # The line that ended the attempt may open a sound row. No other is read twice.
        returned.extend([taken.pop()] if len(taken) > 1 else [])
        for line in taken:
            yield [line], _strictly(iter([line]), delimiter) or _literally(line, delimiter, width)


def _strictly(lines: Iterator[str], delimiter: str) -> list[str] | None:
    try:
        return next(_reader(lines, delimiter, strict=True), None)
    except csv.Error:
        return None


def _literally(line: str, delimiter: str, width: int) -> list[str] | None:
    """The cells of a line whose quotes are part of its text, or have spaces after them."""
    line = line.rstrip("\r\n")
    if cells := _strictly(iter([line.rstrip(" ")]), delimiter):
        return cells
    cells = line.split(delimiter)
    are_paired = all(cell.count('"') % 2 == 0 for cell in cells)
    is_sound = delimiter == "\t" or (are_paired and len(cells) == width)
    return cells if is_sound or not line else None


def _loosely(lines: list[str], delimiter: str) -> list[list[str]]:
    return list(_reader(iter(lines), delimiter, strict=False))


def _reader(lines: Iterator[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    allow_long_cells()
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")


def _first_lines(opening: str) -> list[str]:
    return list(islice(io.StringIO(opening, newline=""), TITLE_ROWS))


def _find_header(opening: str, column: str) -> _Found | None:
    for index, line in enumerate(_first_lines(opening)):
        splits = [_Found(index, mark, _loosely([line], mark)[0]) for mark in _DELIMITERS]
        if splits := [split for split in splits if find_column(split.cells, column) is not None]:
            best = max(splits, key=lambda split: len(split.cells))
            return best if len(best.cells) > 1 else best._replace(delimiter=NO_DELIMITER)
    return None
