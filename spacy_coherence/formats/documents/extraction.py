"""From a document to the text that is scored."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...support.errors import Refusal
from ..record import Note, Record
from .blocks import Block
from .styles import with_listings
from .transcript import Transcript


def extract(format: str, content: Any, name: str) -> Record:
    """`content` is the text of a web page, or any other document as an open file."""
    transcript = Transcript(_blocks(format, content))
    if not transcript.text:
        raise Refusal("no_text", "its body has no text. Copy the text into a plain text file")
    record = Record(name, text=transcript.text, is_extracted=True, format=format)
    record.notes = list(_notes(transcript))
    if format == "pdf":
        starts = {s.piece.origin: s.start for s in reversed(transcript.stretches) if s.piece.origin}
        record.pages = sorted((start, page) for page, start in starts.items())
    return record


def _notes(transcript: Transcript) -> Iterator[Note]:
    anchors = {s.piece.origin: s.start for s in transcript.stretches if s.piece.role == "anchor"}
    for end, (name, blocks, origin) in transcript.asides:
        own, offset = Transcript(with_listings(blocks)), anchors.get(origin, end)
        if own.text:
            yield Note(name, offset, own.text)
        yield from (inner._replace(offset=offset) for inner in _notes(own))


def _blocks(format: str, content: Any) -> Iterable[Block]:
    """Each format's library is imported when it is needed, to keep the start quick."""
    if format == "html":
        from .web import read_page

        return read_page(content)
    if format == "docx":
        from .word import read_word
        from .word_package import Package

        return read_word(Package(content))
    if format == "odt":
        from .opendocument import read_opendocument

        return read_opendocument(content)
    from .pdf import read_pdf

    return read_pdf(content)
