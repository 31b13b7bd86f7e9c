"""Reading JSON and JSONL, and writing strict JSON."""

import base64
import json
import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, TextIO

from ...support.errors import CoherenceError
from ..decoding import check_line, lines_of
from ..file_names import format_of
from ..record import LONGEST_ROW, Record
from .columns import MISSING, value_at

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OPENS_JSON = re.compile(
    rf'\s*+(?:(?:\[\s*+)?\{{\s*+{_STRING}\s*+:|\[\s*+{_STRING}\s*+(?:,\s*+"|\]\s*+$))'
)
_BETWEEN = re.compile(r"[\s,]*")
_INVALID = (ValueError, RecursionError, ArithmeticError)


def _number(literal: str) -> float | Decimal:
    """A float, unless that would change the number."""
    number = float(literal)
    is_same = repr(number) == literal or Decimal(repr(number)) == Decimal(literal)
    return number if is_same else Decimal(literal)


_DECODER = json.JSONDecoder(parse_float=_number, parse_constant=lambda _: None)


def is_json(opening: str) -> bool:
    return bool(_OPENS_JSON.match(opening))


def read_json(stream: TextIO, opening: str, name: str, column: str) -> Iterator[Record]:
    """One value on each line, a list of them, or values that each span several lines."""
    first, *rest = re.split(r"[\r\n]+", opening.strip(), maxsplit=1)
    is_named_jsonl = format_of(name) == "jsonl"
    if _is_value(first):
        has_lines = bool(rest) or (is_named_jsonl and first[0] != "[")
    else:
        has_lines = is_named_jsonl and first.strip() != "{" and not first.startswith("[")
    if has_lines:
        yield from _line_records(stream, name, column)
        return
    values = _values(stream, is_list=first.startswith("["))
    rows = values if first.startswith("[") else (r for v in values for r in _rows_in(v, column))
    for number, row in enumerate(rows, 1):
        yield _filled(Record(name, number, unit="item"), row, column)


def to_json(value: Any) -> str:
    """Strict JSON, in which numbers keep all their digits."""
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError):
        pass
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{to_json(str(k))}: {to_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_json, value)) + "]"
    if isinstance(value, Decimal | float):
        return str(value) if isinstance(value, Decimal) or math.isfinite(value) else "null"
    return to_json(to_text(value))


def to_text(value: Any) -> str:
    """A value of any column, for a format that has only strings."""
    if isinstance(value, Mapping | list | tuple):
        return to_json(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _is_value(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except _INVALID:
        return False
    return True


def _line_records(stream: TextIO, name: str, column: str) -> Iterator[Record]:
    for number, line in enumerate(lines_of(stream), 1):
        if line.isspace():
            continue
        # Files that were joined with `cat` have a byte-order mark at each seam.
        line = line.lstrip("\ufeff")
        record = Record(name, number, raw=line)
        try:
            check_line(line)
            _filled(record, _DECODER.decode(line), column)
        except CoherenceError as error:
            record.error = str(error)
        except _INVALID as error:
            record.error = f"not valid JSON ({_problem(error)}). Put one object on each line"
        yield record


def _values(stream: TextIO, is_list: bool) -> Iterator[Any]:
    """The items of a list, or values in a row, without holding more than one.

    Not with ijson, which refuses the NaN that Python writes, and has no limit on an item's size.
    """
    text, start, lines_before = stream.read(1 << 16), 0, 0
    if is_list:
        start = text.find("[") + 1
    while True:
        start = _BETWEEN.match(text, start).end()  # type: ignore[union-attr]
        if is_list and text.startswith("]", start):
            is_list, start = False, start + 1
            continue
        try:
            value, end = _DECODER.raw_decode(text, start)
        except _INVALID as error:
            rest = text[start:]
            more = stream.read(max(len(rest), 1 << 16)) if len(rest) <= LONGEST_ROW else ""
            if not (more or rest or is_list):
                return
            if not more:
                line = lines_before + getattr(error, "lineno", 1)
                problem = _problem(error if len(rest) <= LONGEST_ROW else ValueError())
                raise CoherenceError(
                    f"not valid JSON from line {line} on ({problem}). Mend it, or use JSONL"
                ) from error
            lines_before += text.count("\n", 0, start)
            text, start = rest + more, 0
        else:
            check_line(text[start:end])
            yield value
            start = end


def _rows_in(value: Any, column: str) -> list[Any]:
    """The rows of an object that wraps a list, or holds a table by columns as pandas writes it."""
    if not isinstance(value, dict):
        return [value]
    if column not in value:
        if value_at(value, column) is not MISSING:
            return [value]
        lists = (v for v in value.values() if isinstance(v, list) and v)
        tables = [v for v in lists if value_at(v[0], column) is not MISSING]
        return tables[0] if len(tables) == 1 else [value]
    if all(isinstance(cells, dict) for cells in value.values()):
        return [{name: cells.get(key) for name, cells in value.items()} for key in value[column]]
    if all(isinstance(v, list) for v in value.values()) and len(set(map(len, value.values()))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return [value]


def _filled(record: Record, row: Any, column: str) -> Record:
    if isinstance(row, str):
        record.raw = record.raw or to_json(row)
        row = {column: row}
    if not isinstance(row, dict):
        record.error = "not a JSON object or string. Give one for each text"
        return record
    record.columns = row
    if isinstance(text := value_at(row, column), str):
        record.text = text
    elif text is not MISSING:
        record.error = f"the field '{column}' is not a string"
    else:
        names = list(row)[:10]
        record.error = f"the field '{column}' is missing. Name one of {names} with --text-column"
    return record


def _problem(error: Exception) -> str:
    return getattr(error, "msg", "too deep or too large")
