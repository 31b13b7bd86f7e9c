"""Excel workbooks, in and out."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ..folders import list_unread
from ..record import Header, Record
from .columns import TITLE_ROWS, distinct, find_column
from .json_values import to_text

LONGEST_CELL = 32_767
MOST_ROWS = 1_048_576
_NO_VALUE = "its text is a formula without a stored value. Open the file in Excel, and save it"
# What XML cannot hold is stored as _x001B_, and so is a text's own "_x".
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def library() -> Any:
    return import_extra("openpyxl", "The format .xlsx", "formats")


def read_workbook(file: BinaryIO, name: str, column: str) -> Iterator[Record]:
    """The rows of each visible sheet that has the column. A formula gives its last value."""
    # It warns of every feature that it does not keep, though nothing is written back.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = library().load_workbook(file, read_only=True, data_only=True)
    heads = {sheet: _find_header(sheet, column) for sheet in book.worksheets}
    found = {s: head for s, head in heads.items() if head and s.sheet_state == "visible"}
    if not found:
        raise CoherenceError(f"no sheet has a column '{column}'. Name one with --text-column")
    for sheet in book.worksheets:
        if sheet not in found and any(map(any, islice(_rows(sheet), TITLE_ROWS))):
            reason = "hidden" if heads[sheet] else f"no column '{column}'"
            list_unread(f"{name}, sheet {sheet.title}", reason)
    for sheet, (above, cells, index) in found.items():
        source = name if len(found) == 1 else f"{name}, sheet {sheet.title}"
        header = Header(distinct(cells))
        uncomputed = cache(partial(_uncomputed, file, sheet, index + 1))
        for number, row in enumerate(islice(_rows(sheet), above + 1, MOST_ROWS), above + 2):
            row += [None] * (len(cells) - len(row))
            error = _NO_VALUE if row[index] is None and number in uncomputed() else None
            if not error and all(value is None or not str(value).strip() for value in row):
                continue
            names = distinct(cells + [""] * (len(row) - len(cells)))
            text = "" if row[index] is None else to_text(row[index])
            columns = dict(zip(names, row, strict=True))
            yield Record(source, number, text, columns, error, unit="row", header=header)


def check_room(place: str, values: Iterable[Any], row: int) -> None:
    if row > MOST_ROWS or any(len(to_text(value)) > LONGEST_CELL for value in values):
        raise CoherenceError(
            f"{place} does not fit into a workbook: a sheet has at most {MOST_ROWS:,} rows, and a "
            f"cell {LONGEST_CELL:,} characters. Write .csv, .jsonl or .parquet."
        )


def write_workbook(rows: Iterable[Iterable[Any]], path: Path) -> None:
    book = library().Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    book.save(path)


def _rows(sheet: Any) -> Iterator[list[Any]]:
    # Some programs state a wrong size.
    sheet.reset_dimensions()
    for values in sheet.iter_rows(values_only=True):
        row = [
            _ESCAPED.sub(lambda match: chr(int(match[1], 16)), v) if isinstance(v, str) else v
            for v in values
        ]
        while row and row[-1] is None:
            row.pop()
        yield row


def _uncomputed(file: BinaryIO, sheet: Any, column: int) -> set[int]:
    """The rows where that column has a formula that no program has worked out."""

    def rows_with(kind: str, sheet: Any) -> set[int]:
        sheet.reset_dimensions()
        rows = islice(sheet.iter_rows(min_col=column, max_col=column), MOST_ROWS)
        return {number for number, (cell,) in enumerate(rows, 1) if cell.data_type == kind}

    formulas = rows_with("f", library().load_workbook(file, read_only=True)[sheet.title])
    # One that gives "" has no value either, but is stored as a string.
    return formulas and formulas - rows_with("str", sheet)


def _find_header(sheet: Any, column: str) -> tuple[int, list[str], int] | None:
    """The number of rows above the header, its cells, and the place of the column."""
    for above, row in enumerate(islice(_rows(sheet), TITLE_ROWS)):
        cells = ["" if value is None else to_text(value).strip() for value in row]
        if (index := find_column(cells, column)) is not None:
            return above, cells, index
    return None


def _cell(sheet: Any, value: Any) -> Any:
    # Excel keeps 15 digits of a number, and knows no time zones.
    is_number = isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15)
    is_time = isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
    if value is None or is_number or is_time:
        return value
    escaped = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", to_text(value))
    cell = library().cell.WriteOnlyCell(sheet, escaped)
    # Never a formula, whatever it begins with.
    cell.data_type = "s"
    return cell
