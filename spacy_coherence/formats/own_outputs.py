"""Telling this program's scores and pages from a user's texts, by their content."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path

from .file_names import format_of
from .record import LONGEST_ROW, allow_long_cells

_GENERATOR = b'<meta name="generator" content="spacy-coherence">'
_JSON_SOURCE = re.compile(r'"source": ("(?:[^"\\]|\\.)*+"), "line": \w+, "format": \d')


def is_our_page(path: Path) -> bool:
    if format_of(path) == "html" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return _GENERATOR in file.read(1000)
    return False


def source_of(path: Path) -> str | None:
    """The name of the first file that was scored, if `path` holds scores as plain JSON or CSV."""
    format = format_of(path)
    if format not in ("json", "jsonl", "csv", "tsv"):
        return None
    with suppress(OSError, ValueError, csv.Error), path.open(encoding="utf-8", newline="") as file:
        lines = iter(lambda: file.readline(LONGEST_ROW), "")
        if format in ("json", "jsonl"):
            match = _JSON_SOURCE.search(next(lines, "") + next(lines, ""))
            source = match and json.loads(match[1])
        else:
            allow_long_cells()
            rows = csv.reader(lines, delimiter="\t" if format == "tsv" else ",")
            names = next(rows, [])
            cells = next(rows, []) if "weakest_sentence" in names else []
            source = dict(zip(names, cells, strict=False)).get("source")
        return source and Path(source.partition(", sheet ")[0]).name
    return None
