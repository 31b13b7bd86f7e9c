"""The rows that `split` writes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...formats.places import page_at
from ...formats.record import Record
from ...formats.writers import row_writer
from ...pipeline.results.coherence import Coherence
from .local import Scored


def chunks_of(result: Coherence, max_words: int | None, max_chars: int | None) -> dict[str, Any]:
    chunks = [
        {
            "start": segment.span.start_char,
            "end": segment.span.start_char + len(text := segment.span.text_with_ws),
            "headings": segment.headings,
            "context": [span.text for span in segment.context],
            "text": text,
        }
        for segment in result.segments(max_words=max_words, max_chars=max_chars)
    ]
    return {"chunks": chunks}


def write_chunks(results: Iterable[Scored], path: Path | None, format: str) -> None:
    """Each chunk of a table's row has the row's other columns."""
    with row_writer(path, format, None, {}) as write:
        for record, result in results:
            others = {name: value for name, value in record.columns.items() if value != record.text}
            bare = replace(record, columns=others)
            for number, chunk in enumerate(result.get("chunks", ())):
                write(bare, {**_place(record, chunk["start"]), "chunk": number, **chunk})


def _place(record: Record, offset: int) -> dict[str, Any]:
    """The lines of an extracted text are not those of its file."""
    if record.line is None and not record.is_extracted:
        source, line, _ = record.locate(offset)
        return {"source": source, "line": line}
    page = {"page": page_at(record, offset)} if record.pages else {}
    return {"source": record.source, "line": record.line, **page}
