"""Where a reader finds a place of a document that has no lines: by its page or its heading."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

from ..text.layout import find_blocks
from .record import Record

_NUMBERED = re.compile(r"\d+(?:\.\d+)*\.? ")


class Places:
    def __init__(self, record: Record) -> None:
        self._record = record

    def of(self, offset: int) -> dict[str, Any]:
        """A record of a table stands on its line, and its column counts within its text."""
        record = self._record
        if record.line is not None:
            return {"file": record.source, "line": record.line, "column": offset + 1}
        place = record.locate(offset)._asdict()
        if record.format is None:
            return place
        return place | {"heading": _at(self._headings, offset), "page": _at(record.pages, offset)}

    @cached_property
    def _headings(self) -> list[tuple[int, str]]:
        """Any short line passes for a heading, so those count that are marked or numbered."""
        text = self._record.text
        lines = [(b.start, text[b.start : b.end]) for b in find_blocks(text) if b.is_heading]
        sure = [
            (at, line) for at, line in lines if text.endswith("# ", 0, at) or _NUMBERED.match(line)
        ]
        return [(at, " ".join(line.split())) for at, line in (sure if len(sure) > 1 else lines)]


def _at(starts: Any, offset: int) -> Any:
    index = bisect_right(starts, offset, key=lambda entry: entry[0])
    return starts[index - 1][1] if index else None
