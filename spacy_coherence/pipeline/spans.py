"""Span groups that stay on their words when a later component retokenises the Doc."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup


def span_at(doc: Doc, start_char: int, end_char: int, **labels: Any) -> Span:
    span = doc.char_span(start_char, end_char, alignment_mode="expand", **labels)
    if span is None:
        raise IndexError(f"No tokens at characters {start_char} to {end_char}.")
    return span


def anchored(span: Span) -> Span:
    """A stored span keeps its character offsets through retokenising, but not its token indices."""
    return span_at(span.doc, span.start_char, span.end_char, label=span.label, span_id=span.id)


class AnchoredSpans(SpanGroup):
    def __init__(
        self, doc: Doc, name: str, spans: Iterable[Span], attrs: dict | None = None
    ) -> None:
        super().__init__(doc, name=name, spans=spans, attrs=attrs or {})
        self._n_tokens = len(doc)

    def __getitem__(self, index: int) -> Span:
        span = super().__getitem__(index)
        return span if len(span.doc) == self._n_tokens else anchored(span)

    def __iter__(self) -> Iterator[Span]:
        return map(self.__getitem__, range(len(self)))

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        return self._plain().copy(doc)

    def to_bytes(self) -> bytes:
        return self._plain().to_bytes()

    def _plain(self) -> SpanGroup:
        return SpanGroup(self.doc, name=self.name, attrs=self.attrs, spans=list(self))
