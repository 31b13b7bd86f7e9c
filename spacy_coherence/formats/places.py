"""Where a reader finds a place of a document that has no lines: by its page or its heading."""

from bisect import bisect_right
from functools import cached_property
from typing import Any

from ..text.tidy import Tidied
from ..text.titles import outline_of
from .record import Record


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
        return place | {"heading": _at(self._headings, offset), "page": page_at(record, offset)}

    @cached_property
    def _headings(self) -> list[tuple[int, str]]:
        return [(title.block.start, title.text) for title in outline_of(Tidied(self._record.text))]


def page_at(record: Record, offset: int) -> int | None:
    """The marks of a heading stand before its words, and so before the first page's."""
    return _at(record.pages, max(offset, record.pages[0][0])) if record.pages else None


def _at(starts: Any, offset: int) -> Any:
    index = bisect_right(starts, offset, key=lambda entry: entry[0])
    return starts[index - 1][1] if index else None
