"""From a writer's file to the editor's text, and back."""

import io
import re
from collections import Counter
from pathlib import PurePath
from typing import Literal

from ....formats.decoding import encoding_of, whole_text
from ....formats.documents.word_edits import UnplacedEdits, edited_word
from ....formats.file_names import suffixes_of
from ....formats.record import Record
from ....support.errors import Refusal

Kind = Literal["word", "text"]

_LINE_END = re.compile(r"\r\n?|\n")


class UnsavedEdits(Refusal):
    """`ranges` are the places in the text that the file cannot take."""

    def __init__(self, code: str, ranges: list[tuple[int, int]]) -> None:
        super().__init__(code, "Some edits cannot go back into the file.")
        self.ranges = ranges


def opened(record: Record, data: bytes) -> dict[str, str]:
    """`kind` says what Save will give, and `name` under which name.

    `trailer` is the note on its markup that a reader puts after a text. It is checked with the
    text, and neither shown nor saved.
    """
    name, text = record.source, record.text
    is_whole_file = record.line is None and not suffixes_of(name)[1]
    if is_whole_file and not record.is_extracted:
        own = whole_text(io.BytesIO(data))
        if text.startswith(own):
            return {"kind": "text", "name": name, "text": own, "trailer": text[len(own) :]}
    if is_whole_file and record.format == "docx":
        return {"kind": "word", "name": name, "text": text, "trailer": ""}
    return {"kind": "other", "name": f"{PurePath(name).stem}.md", "text": text, "trailer": ""}


def saved(kind: Kind, original: bytes, text: str) -> bytes:
    if kind == "text":
        return _encoded_like(original, text)
    try:
        return edited_word(original, text)
    except UnplacedEdits as error:
        raise UnsavedEdits(error.code, error.ranges) from None


def _encoded_like(original: bytes, text: str) -> bytes:
    """With the file's encoding, byte order mark and commonest line end."""
    encoding = encoding_of(original)
    old = original.decode(encoding, "replace")
    if _LINE_END.sub("\n", old) == text:
        return original
    ends = Counter(_LINE_END.findall(old))
    lacking = {c for c in set(text) if not c.encode(encoding, "ignore")}
    if lacking:
        raise UnsavedEdits("unencodable", [(i, i + 1) for i, c in enumerate(text) if c in lacking])
    return text.replace("\n", max(ends, key=ends.__getitem__, default="\n")).encode(encoding)
