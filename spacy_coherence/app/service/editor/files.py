"""From a writer's file to the editor's text, and back."""

import io
import re
from collections import Counter
from pathlib import PurePath
from typing import Literal

from ....formats.decoding import encoding_of, whole_text
from ....formats.documents.word_edits import edited_word
from ....formats.file_names import suffixes_of
from ....formats.record import Record
from ....support.errors import Refusal

Kind = Literal["word", "text"]

_LINE_END = re.compile(r"\r\n?|\n")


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
    return (_encoded_like if kind == "text" else edited_word)(original, text)


def _encoded_like(original: bytes, text: str) -> bytes:
    """With the file's encoding, byte order mark and commonest line end."""
    encoding = encoding_of(original)
    old = original.decode(encoding, "replace")
    if _LINE_END.sub("\n", old) == text:
        return original
    ends = Counter(_LINE_END.findall(old))
    lacking = {c for c in set(text) if not c.encode(encoding, "ignore")}
    if lacking:
        ranges = [(i, i + 1) for i, c in enumerate(text) if c in lacking]
        raise Refusal("unencodable", "The file's encoding lacks some characters.", ranges)
    return text.replace("\n", max(ends, key=ends.__getitem__, default="\n")).encode(encoding)
