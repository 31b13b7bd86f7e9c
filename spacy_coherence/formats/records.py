"""Users' texts from files, folders and standard input, whatever their format."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ..support.errors import CoherenceError, Refusal
from ..text.dialects import declaration, is_latex
from ..text.directives import unread
from .decoding import OPENING, encoding_of, open_text, whole_page, whole_text
from .documents.extraction import extract
from .file_names import DOCUMENTS, OTHER_MARKUP, SAVE_AS, TABLES, format_of, suffixes_of
from .folders import STDIN, Excludes, files_in, name_of
from .includes import with_includes
from .record import LONGEST_TEXT, TOO_LONG, Record
from .tables.delimited import is_delimited, read_delimited
from .tables.json_values import is_json, read_json
from .tables.parquet import read_parquet
from .tables.workbook import read_workbook
from .unpacking import ALLOWANCE, checked_members, peek, seekable, unpacked

_BINARY = {b"%PDF-": "pdf", b"PAR1": "parquet", b"PK\x03\x04": "zip"}
_REFUSED = {
    b"\xd0\xcf\x11\xe0": "it is an old Word or Excel file, or has a password. "
    "Save it as .docx or .xlsx, without one",
    b"{\\rtf": "it is in Rich Text Format. Save it as .docx",
}
_ZIPPED = {"word/": "docx", "xl/": "xlsx", "content.xml": "odt"}
_HTML = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html)\b", re.IGNORECASE)


def read_records(paths: Iterable[str | Path], text_column: str | None = None) -> Iterator[Record]:
    """In the order given. What cannot be read becomes a record with an error."""
    return read_files(list_files(paths), text_column)


def list_files(paths: Iterable[str | Path], excludes: Excludes | None = None) -> list[Path]:
    """A folder with nothing to read stays in the list, to be reported in its turn."""
    files = []
    for path in map(Path, paths):
        found = files_in(path, excludes=excludes)
        is_excluded = not found and excludes and files_in(path, is_quiet=True)
        files += found if found or is_excluded else [path]
    return files


def read_files(files: Iterable[Path], text_column: str | None) -> Iterator[Record]:
    for path in files:
        name = name_of(path)
        if name == STDIN:
            yield from read_stream(sys.stdin.buffer, "standard input", text_column)
        elif path.is_dir() and os.access(path, os.R_OK):
            suffixes = ", ".join([*DOCUMENTS, *TABLES])
            yield Record(name, error=f"the folder has no file ending in {suffixes}")
        else:
            try:
                with path.open("rb") as stream:
                    is_tex = format_of(name) == "latex"
                    for record in read_stream(stream, name, text_column):
                        record.path = path
                        yield with_includes(record, path) if is_tex else record
            except OSError as error:
                yield Record(name, error=f"cannot be read: {error.strerror}. Check the path")


def read_stream(stream: BinaryIO, name: str, text_column: str | None) -> Iterator[Record]:
    position = 0
    try:
        for record in _records(unpacked(stream), name, text_column):
            if not record.size and stream.seekable():
                record.size = max(stream.tell() - position, 0)
                position += record.size
            if len(record.text) > LONGEST_TEXT:
                record.text, record.error, record.error_code = "", TOO_LONG, "too_long"
            yield record
    except CoherenceError as error:
        yield Record(name, error=str(error).rstrip("."), error_code=getattr(error, "code", None))
    except UnicodeError:
        message = "it is cut short, or mixes encodings. Save it as UTF-8"
        yield Record(name, error=message, error_code="damaged")


def read_texts(paths: Iterable[str | Path], text_column: str | None = None) -> Iterator[str]:
    """For commands that need all of their input: the first bad record ends them."""
    return (_sound(record).text for record in read_records(paths, text_column))


def read_document(
    name: str | Path, data: bytes | None = None, text_column: str | None = None
) -> Record:
    """The one text of a file, or of the bytes of a file of that name."""
    records = (
        read_records([name], text_column)
        if data is None
        else read_stream(io.BytesIO(data), str(name), text_column)
    )
    found = list(map(_sound, islice(records, 2)))
    if len(found) != 1:
        message = f"{name} does not hold exactly one text. Give a single document."
        raise Refusal("several_texts" if found else "no_text", message)
    return found[0]


def _sound(record: Record) -> Record:
    if record.error_code:
        raise Refusal(record.error_code, record.complaint)
    if record.error:
        raise CoherenceError(record.complaint)
    return record


def _records(stream: BinaryIO, name: str, text_column: str | None) -> Iterator[Record]:
    """The content has the last word on the format, since files get renamed."""
    head, stream = peek(stream, OPENING)
    for signature, refusal in _REFUSED.items():
        if head.startswith(signature):
            raise Refusal("old_format", refusal)
    if better := SAVE_AS.get(suffixes_of(name)[0]):
        raise Refusal("old_format", f"this format is not read. Save it as {better}")
    format = next((_BINARY[s] for s in _BINARY if head.startswith(s)), format_of(name))
    if format in ("zip", "docx", "odt", "xlsx", "pdf", "parquet"):
        with seekable(stream) as file:
            yield from _binary_records(file, name, format, text_column or "text")
        return
    encoding = encoding_of(head)
    opening = head.decode(encoding, "ignore")
    if format in (None, "text"):
        format = _guess_format(opening, text_column)
    if format in TABLES.values():
        read = read_json if format in ("json", "jsonl") else read_delimited
        yield from read(open_text(stream, encoding), opening, name, text_column or "text")
    elif format == "html":
        yield extract("html", whole_page(stream), name)
    else:
        yield Record(name, text=_named_markup(whole_text(stream), name))


def _named_markup(text: str, name: str) -> str:
    """With a last line that says what the file's name does, where the text would not show it."""
    if markup := OTHER_MARKUP.get(suffixes_of(name)[0]):
        return f"{text}\n\n{unread('markup', markup)}"
    format = format_of(name)
    if format in ("latex", "markdown") and is_latex(text) != (format == "latex") and text.strip():
        return text + declaration(format == "latex")
    return text


def _guess_format(opening: str, text_column: str | None) -> str:
    if is_json(opening):
        return "json"
    if _HTML.match(opening):
        return "html"
    return "csv" if is_delimited(opening, text_column) else "text"


def _binary_records(file: BinaryIO, name: str, format: str, column: str) -> Iterator[Record]:
    try:
        if format not in ("pdf", "parquet"):
            format = _zipped_format(file)
        if format == "parquet":
            yield from read_parquet(file, name, column)
        elif format == "xlsx":
            yield from read_workbook(file, name, column)
        else:
            yield extract(format, file, name)
    except (CoherenceError, MemoryError):
        raise
    except Exception as error:
        # On a damaged file, these libraries raise anything from KeyError to OSError.
        cause = str(error)[:100].strip(" .") or type(error).__name__
        raise Refusal(
            "damaged",
            f"it is damaged, cut short or not what its name says ({cause}). Save or fetch it again",
        ) from error


def _zipped_format(file: BinaryIO) -> str:
    sizes = checked_members(file)
    format = next((_ZIPPED[p] for p in _ZIPPED if any(n.startswith(p) for n in sizes)), None)
    if format is None:
        raise Refusal("archive", "it is a zip archive, and no document. Unpack it")
    markup = sum(size for member, size in sizes.items() if member.endswith((".xml", ".rels")))
    if format != "xlsx" and markup > ALLOWANCE:
        raise Refusal(
            "too_long", f"its text unpacks to more than {ALLOWANCE // 10**6} MB. Split it"
        )
    return format
