"""Lists of drafts and of faults, and their two halves."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

from ....formats.record import Record
from ....formats.records import read_records
from ....support.errors import CoherenceError


def half_of(source: str) -> str:
    """All that comes from one repository or document is on one side."""
    return "test" if crc32(source.encode()) % 2 else "development"


def read_lines(file: Path, keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, each of which must have the `keys`."""
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        try:
            row = json.loads(line) if line.strip() else None
        except ValueError as error:
            raise CoherenceError(f"{file}, line {number}, is no JSON ({error}).") from error
        if row is None:
            continue
        if not isinstance(row, dict) or set(keys) - row.keys():
            raise CoherenceError(f"{file}, line {number}, needs the keys {', '.join(keys)}.")
        yield row


def folder_of(listing: Path) -> Path:
    mirror = listing.parent / "mirror"
    return mirror if mirror.is_dir() else listing.with_suffix("")


def read_drafts(listing: Path, part: str) -> list[Record]:
    files = [
        folder_of(listing) / draft["repo"] / draft["path"]
        for draft in read_lines(listing, ("repo", "path"))
        if part in ("all", half_of(draft["repo"]))
    ]
    if not files:
        raise CoherenceError(f"{listing} has no draft in the part '{part}'. Try --part all.")
    records = [record for file in files for record in read_records([file], None)]
    for record in records:
        if record.error:
            raise CoherenceError(record.complaint)
    return records
