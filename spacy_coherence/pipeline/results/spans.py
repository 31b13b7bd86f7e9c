"""Span groups that stay on their words when a later component retokenises the Doc."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup


def span_at(doc: Doc, start_char: int, end_char: int, **labels: Any) -> Span:
    span = doc.char_span(start_char, end_char, alignment_mode="expand", **labels)
    if span is None:
        raise IndexError(f"No tokens at characters {start_char} to {end_char}.")
    return span


class AnchoredSpans(SpanGroup):
    def __init__(
        self, doc: Doc, name: str, spans: Sequence[Span], attrs: dict | None = None
    ) -> None:
        super().__init__(doc, name=name, spans=spans, attrs=attrs or {})
        self._n_tokens = len(doc)
        anchors = [(span.start_char, span.end_char, span.label, span.id) for span in spans]
        self._anchors = np.array(anchors, dtype=np.uint64)

    def __getitem__(self, index: int) -> Span:
        if not self._has_moved():
            return super().__getitem__(index)
        start, end, label, span_id = self._anchors[index].tolist()
        return span_at(self.doc, start, end, label=label, span_id=span_id)

    def __iter__(self) -> Iterator[Span]:
        get = self.__getitem__ if self._has_moved() else super().__getitem__
        return map(get, range(len(self)))

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        return self._plain().copy(doc)

    def to_bytes(self) -> bytes:
        return self._plain().to_bytes()

    def _has_moved(self) -> bool:
        return len(self.doc) != self._n_tokens and len(self) == len(self._anchors)

    def _plain(self) -> SpanGroup:
        return SpanGroup(self.doc, name=self.name, attrs=self.attrs, spans=list(self))
