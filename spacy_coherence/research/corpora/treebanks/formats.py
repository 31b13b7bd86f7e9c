"""Telling a treebank's format and encoding from its content."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from ....support.errors import CoherenceError
from .article import Article
from .conllu import read_conllu
from .export_xml import read_export_xml
from .negra import read_negra
from .pcc import is_pcc, read_pcc

_FORMATS = (
    (re.compile(r"<exml-doc\b"), read_export_xml),
    (re.compile(r"^#(?:FORMAT [34]|BOT |BOS )", re.MULTILINE), read_negra),
    (re.compile(r"^# (?:newdoc|sent_id)|^1(?:-2)?(?:\t[^\t\n]*){9}", re.MULTILINE), read_conllu),
)


def read_treebank(path: Path) -> Iterator[Article]:
    """Stream the articles of a TüBa-D/Z file, or of the Potsdam Commentary Corpus's folder."""
    if is_pcc(path):
        yield from read_pcc(path)
        return
    try:
        with path.open(encoding=_encoding(path)) as file:
            opening = file.read(1 << 16)
            reader = next((reader for pattern, reader in _FORMATS if pattern.search(opening)), None)
            if reader is None:
                raise CoherenceError(
                    f"{path} is in no known treebank format. Give NEGRA export 3 or 4, "
                    "ExportXML v2 or CoNLL-U."
                )
            file.seek(0)
            yield from reader(path, file)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CoherenceError(f"Cannot read {path}: {reason}. Give the treebank's file.") from error


def _encoding(path: Path) -> str:
    """Late releases are UTF-8 and early ones Latin-1. The first umlaut may come late."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        if file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return "utf-16"
        try:
            while chunk := file.read(1 << 20):
                decoder.decode(chunk)
        except UnicodeDecodeError:
            return "latin-1"
    return "utf-8-sig"
