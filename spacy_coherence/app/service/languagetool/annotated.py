"""A text as LanguageTool's clients send it, and the way back to their offsets."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException


class Part(NamedTuple):
    sent: str
    read: str
    is_markup: bool


class AnnotatedText:
    """`text` is what is checked: without markup, or with what that is to be read as."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = [part for part in parts if part.sent or part.read]
        self.text = "".join(part.read for part in self._parts)
        self._starts = [0, *accumulate(len(part.read) for part in self._parts)]
        self._units = [0, *accumulate(utf16_length(part.sent) for part in self._parts)]

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "AnnotatedText":
        if ("text" in fields) == ("data" in fields):
            raise HTTPException(400, "Give either the 'text' or the 'data' parameter.")
        if "text" in fields:
            return cls([_part(fields)])
        try:
            data = json.loads(fields["data"])
            return cls(map(_part, data.get("annotation", [data])))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise HTTPException(
                400,
                """'data' must be JSON like {"annotation": [{"text": "…"}, {"markup": "…"}]}.""",
            ) from None

    def units(self, start: int, end: int) -> tuple[int, int]:
        """A range of `text` in UTF-16 units of what was sent, markup included."""
        first, last = self._index(start), self._index(end - 1)
        return (
            self._units[first] if self._parts[first].is_markup else self._unit(first, start),
            self._units[last + 1] if self._parts[last].is_markup else self._unit(last, end),
        )

    def has_markup(self, start: int, end: int) -> bool:
        return any(part.is_markup for part in self._within(start, end))

    def stood_for(self, start: int, end: int) -> list[str]:
        """The markup that is read as words. A client may give all formulas the same word."""
        parts = self._within(start, end)
        return [p.sent for p in parts if p.is_markup and any(map(str.isalnum, p.read))]

    def _within(self, start: int, end: int) -> list[Part]:
        return self._parts[self._index(start) : self._index(end - 1) + 1]

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _unit(self, index: int, offset: int) -> int:
        passed = self._parts[index].read[: offset - self._starts[index]]
        return self._units[index] + utf16_length(passed)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _part(item: Mapping[str, Any]) -> Part:
    if "text" in item:
        return Part(item["text"], item["text"], is_markup=False)
    return Part(item["markup"], item.get("interpretAs") or "", is_markup=True)
