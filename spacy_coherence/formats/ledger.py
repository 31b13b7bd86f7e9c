"""Which files of an input folder are earlier outputs.

Scores say which file they are of. But a filter's output looks just like its input, so a hidden
file says what was written into a folder that was read.
"""

import csv
import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from ..support.files import replacing
from .file_names import format_of

LEDGER = ".spacy-coherence-outputs"
_JSON_SOURCE = re.compile(r'"source": ("(?:[^"\\]|\\.)*+"), "line": \w+, "format": \d')


def remember(output: Path) -> None:
    output = output.resolve()
    entries = _entries(output.parent) | {output.name: _digest(output)}
    with replacing(output.parent / LEDGER) as draft:
        draft.write_text(json.dumps(entries))


def outputs_in(folder: Path) -> set[str]:
    """The names of the outputs that have not changed since they were written."""
    return {
        name
        for name, digest in _entries(folder).items()
        if (folder / name).is_file() and _digest(folder / name) == digest
    }


def source_of(path: Path) -> str | None:
    """The name of the first file that was scored, if `path` holds scores as plain JSON or CSV."""
    format = format_of(path)
    if format not in ("json", "jsonl", "csv", "tsv"):
        return None
    with suppress(OSError, ValueError, csv.Error), path.open(encoding="utf-8", newline="") as file:
        head = file.read(1 << 16)
        if match := _JSON_SOURCE.search(head):
            return Path(json.loads(match[1])).name
        rows = csv.DictReader(head.splitlines(True), delimiter="\t" if format == "tsv" else ",")
        if {"source", "weakest_sentence"} <= set(rows.fieldnames or ()):
            return Path(next(rows, {}).get("source") or "").name
    return None


def _entries(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / LEDGER).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
