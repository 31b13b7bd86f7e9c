"""Writing records with columns of ours, in each format of tables."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from ..support.errors import CoherenceError
from ..support.files import check_replaceable, replacing
from .destinations import output_format, spare_inputs, writing
from .folders import STDIN
from .record import Record
from .spool import spooling
from .tables import parquet, workbook
from .tables.columns import beside
from .tables.json_values import to_json, to_text
from .tables.parquet_writing import ParquetRows
from .unpacking import check_packing

# Takes a record and our columns for it. Without any, a row is written as it was read.
Write = Callable[[Record, Mapping[str, Any]], None]
# Where this is among our columns, CSV is streamed, and it gets the fields that come too late.
OTHER = "other"

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)*")


def checked_output(
    inputs: Sequence[str | Path],
    path: Path | None,
    formats: Mapping[str, str],
    chosen: str | None = None,
    is_known_again: bool = False,
) -> str:
    """The format to write. A wrong path or a missing library fails here, before the work."""
    format = output_format(path, formats, chosen)
    if path and str(path) != STDIN:
        check_replaceable(path)
    check_packing(path or "")
    if format in ("xlsx", "parquet"):
        (workbook if format == "xlsx" else parquet).library()
    spare_inputs(inputs, path, is_known_again)
    return format


def row_writer(
    path: Path | None, format: str, like: Record | None, ours: Mapping[str, type]
) -> AbstractContextManager[Write]:
    """`like` is a record of the input, which gives an output without rows its columns."""
    if format in ("json", "jsonl"):
        return _json(path, is_list=format == "json")
    if format in ("csv", "tsv"):
        delimiter = "\t" if format == "tsv" else ","
        return _streamed(path, delimiter) if OTHER in ours else _delimited(path, format, like, ours)
    assert path is not None
    return (_workbook if format == "xlsx" else _parquet)(path, like, ours)


def _row(record: Record, ours: Mapping[str, Any]) -> dict[str, Any]:
    names = beside(record.columns, ours)
    return {**dict(zip(names, record.columns.values(), strict=True)), **ours}


def _names(like: Record | None, ours: Mapping[str, type]) -> dict[str, None]:
    return dict.fromkeys(beside(like.columns if like else (), ours))


@contextmanager
def _json(path: Path | None, is_list: bool) -> Iterator[Write]:
    separator = "[\n"

    def write(record: Record, ours: Mapping[str, Any]) -> None:
        nonlocal separator
        line = (None if ours or record.header else record.raw) or to_json(_row(record, ours))
        if is_list:
            file.write(separator + line.strip())
            separator = ",\n"
        else:
            file.write(_ended(line, "\n"))
        if path is None:
            file.flush()

    with writing(path) as file:
        yield write
        if is_list:
            file.write("[]\n" if separator == "[\n" else "\n]\n")


@contextmanager
def _streamed(path: Path | None, delimiter: str) -> Iterator[Write]:
    header: list[str] = []

    def write(record: Record, ours: Mapping[str, Any]) -> None:
        row = _row(record, ours)
        if not header:
            header.extend(row)
            _write_cells(file, header, delimiter)
        row[OTHER] = {name: value for name, value in row.items() if name not in header} or None
        _write_cells(file, [row.get(name) for name in header], delimiter)
        if path is None:
            file.flush()

    with writing(path) as file:
        yield write


@contextmanager
def _delimited(
    path: Path | None, format: str, like: Record | None, ours: Mapping[str, type]
) -> Iterator[Write]:
    names = _names(like, ours)
    header = like.header if like else None
    is_verbatim = bool(header and header.raw and (header.delimiter == "\t") == (format == "tsv"))

    def write(record: Record, added: Mapping[str, Any]) -> None:
        nonlocal is_verbatim
        row = _row(record, added)
        names.update(dict.fromkeys(name for name in row if name not in ours))
        is_verbatim &= not added and _head_of(record) == _head_of(like)
        spool.append((row, record.raw if is_verbatim else None))

    with writing(path) as file, spooling(path) as spool:
        yield write
        if header and is_verbatim and not ours:
            end = "\r\n" if header.raw.endswith("\r\n") else "\n"
            file.writelines(_ended(r, end) for r in chain([header.raw], (r for _, r in spool)))
        elif columns := [*names, *ours]:
            for cells in chain([columns], ([row.get(c) for c in columns] for row, _ in spool)):
                _write_cells(file, cells, "\t" if format == "tsv" else ",")


@contextmanager
def _workbook(path: Path, like: Record | None, ours: Mapping[str, type]) -> Iterator[Write]:
    names = _names(like, ours)

    def write(record: Record, added: Mapping[str, Any]) -> None:
        row = _row(record, added)
        longest = max((len(to_text(value)) for value in row.values()), default=0)
        if longest > workbook.LONGEST_CELL or spool.count + 2 > workbook.MOST_ROWS:
            raise CoherenceError(
                f"{record.place} does not fit into {path}: a sheet has at most "
                f"{workbook.MOST_ROWS:,} rows, and a cell {workbook.LONGEST_CELL:,} characters. "
                "Write .csv, .jsonl or .parquet."
            )
        names.update(dict.fromkeys(name for name in row if name not in ours))
        spool.append(row)

    with replacing(path) as draft, spooling(draft) as spool:
        yield write
        columns = [*names, *ours]
        rows = ([row.get(name) for name in columns] for row in spool)
        workbook.write_workbook(chain([columns], rows), draft)


@contextmanager
def _parquet(path: Path, like: Record | None, ours: Mapping[str, type]) -> Iterator[Write]:
    with replacing(path) as draft, spooling(draft) as spool:
        rows = ParquetRows(spool, like, ours)
        yield rows.add
        rows.write(draft)


def _head_of(record: Record | None) -> tuple[list[str], str] | None:
    return (record.header.names, record.header.delimiter) if record and record.header else None


def _ended(line: str, end: str) -> str:
    return line if line.endswith(("\n", "\r")) else line + end


def _write_cells(file: TextIO, values: list[Any], delimiter: str) -> None:
    csv.writer(file, delimiter=delimiter, lineterminator="\r\n").writerow(map(_cell, values))


def _cell(value: Any) -> Any:
    """A spreadsheet would run a text that begins like a formula."""
    if value is None or isinstance(value, int | float | Decimal):
        return value
    text = to_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
