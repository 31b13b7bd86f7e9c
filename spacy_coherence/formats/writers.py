"""Writing records with columns of ours, in each format of tables."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from ..support.files import check_replaceable, replacing
from .destinations import output_format, spare_inputs, writing
from .folders import STDIN
from .record import Header, Record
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
    if format == "parquet":
        assert path is not None
        return _parquet(path, like, ours)
    return _streamed(path, format) if OTHER in ours else _table(path, format, like, ours)


def _row(record: Record, ours: Mapping[str, Any]) -> dict[str, Any]:
    names = beside(record.columns, ours)
    return {**dict(zip(names, record.columns.values(), strict=True)), **ours}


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
def _streamed(path: Path | None, format: str) -> Iterator[Write]:
    header: list[str] = []

    def write(record: Record, ours: Mapping[str, Any]) -> None:
        row = _row(record, ours)
        if not header:
            header.extend(row)
            _write_cells(file, header, format)
        row[OTHER] = {name: value for name, value in row.items() if name not in header} or None
        _write_cells(file, [row.get(name) for name in header], format)
        if path is None:
            file.flush()

    with writing(path) as file:
        yield write


@contextmanager
def _table(
    path: Path | None, format: str, like: Record | None, ours: Mapping[str, type]
) -> Iterator[Write]:
    """CSV, TSV or a workbook. Rows that all stood under one header keep their lines if they can."""
    names = dict.fromkeys(beside(like.columns if like else (), ours))
    header = (like and like.header) or Header([])
    is_verbatim = bool(header.raw) and format == ("tsv" if header.delimiter == "\t" else "csv")

    def write(record: Record, added: Mapping[str, Any]) -> None:
        nonlocal is_verbatim
        row = _row(record, added)
        if format == "xlsx":
            workbook.check_room(record.place, row.values(), spool.count + 2)
        names.update(dict.fromkeys(name for name in row if name not in ours))
        is_verbatim &= not ours and header.matches(record.header)
        spool.append((row, record.raw if is_verbatim else None))

    opened: Any = replacing(path) if path and format == "xlsx" else writing(path)
    with opened as output, spooling(path) as spool:
        yield write
        columns = [*names, *ours]
        rows = chain([columns], ([row.get(name) for name in columns] for row, _ in spool))
        if format == "xlsx":
            workbook.write_workbook(rows, output)
        elif is_verbatim and not ours:
            end = "\r\n" if header.raw.endswith("\r\n") else "\n"
            output.writelines(_ended(r, end) for r in chain([header.raw], (r for _, r in spool)))
        elif columns:
            for cells in rows:
                _write_cells(output, cells, format)


@contextmanager
def _parquet(path: Path, like: Record | None, ours: Mapping[str, type]) -> Iterator[Write]:
    with replacing(path) as draft, spooling(draft) as spool:
        rows = ParquetRows(spool, like, ours)
        yield rows.add
        rows.write(draft)


def _ended(line: str, end: str) -> str:
    return line if line.endswith(("\n", "\r")) else line + end


def _write_cells(file: TextIO, values: list[Any], format: str) -> None:
    delimiter = "\t" if format == "tsv" else ","
    csv.writer(file, delimiter=delimiter, lineterminator="\r\n").writerow(map(_cell, values))


def _cell(value: Any) -> Any:
    """A spreadsheet would run a text that begins like a formula."""
    if value is None or isinstance(value, int | float | Decimal):
        return value
    text = to_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
