"""`spacy-coherence check`: the findings of some files, as a linter gives them."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...formats.command import complain
from ...formats.destinations import PLAIN, writing
from ...formats.file_names import DOCUMENTS, format_of, suffixes_of
from ...formats.folders import STDIN
from ...formats.places import Places
from ...formats.record import Record
from ...formats.records import read_document, read_files
from ...formats.settings import SettingsFinder
from ...formats.terminal import say, visible
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from ...support.files import replacing
from .common import (
    FORMAT,
    ConfidenceOption,
    ConfigOption,
    FilesArgument,
    IgnoreOption,
    MessagesOption,
    ModelOption,
    ProofreadOption,
    SelectOption,
    TextColumnOption,
)
from .drafts import Drafts, is_partly_unread
from .finding_rows import Row, comments_for, lines_for, where
from .runs import named_or_piped

if TYPE_CHECKING:
    from ...pipeline.results.coherence import Coherence

FOUND, FAILED = 1, 2
_WORD = {suffix: format for suffix, format in DOCUMENTS.items() if format == "docx"}
_FORMATS = _WORD | {".json": "json"} | dict.fromkeys(PLAIN, "text")


def check(
    files: FilesArgument = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    config: ConfigOption = None,
    proofread: ProofreadOption = False,
    messages: MessagesOption = None,
    format: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    output: Annotated[
        Path | None,
        typer.Option(help="A .docx for a Word file with comments, or a file for the list."),
    ] = None,
    min_confidence: ConfidenceOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Find faults of reference and connection, and say how to mend them.

    The status is 0 without a finding, 1 with one, and 2 after an error or if a part was not read.
    """
    try:
        settings = SettingsFinder(
            config, select or (), ignore or (), messages=messages, min_confidence=min_confidence
        )
        drafts, names = Drafts(settings, model, proofread), named_or_piped(files)
        is_word = format_of(output or "") == "docx"
        chosen = checked_output(names, output, _FORMATS, None if is_word else format)
        if output and is_word:
            has_found = _write([_comment(drafts, names, output)], None, format)
        else:
            records = read_files(drafts.files(names), text_column)
            texts = (_rows(drafts, record, drafts.result(record)) for record in records)
            has_found = _write(texts, output, chosen)
    except (CoherenceError, OSError) as error:
        complain(str(error))
        raise typer.Exit(FAILED) from error
    raise typer.Exit(FAILED if drafts.has_failed else FOUND * has_found)


def _write(texts: Iterable[list[Row]], output: Path | None, format: str | None) -> bool:
    """Whether there was a finding."""
    has_found = False
    with writing(output) as stream:
        if format == "json":
            rows = [row for rows in texts for row in rows]
            print(json.dumps(rows, ensure_ascii=False, indent=2), file=stream)
            return bool(rows)
        for rows in texts:
            has_found |= bool(rows)
            for line in lines_for(rows):
                print(visible(line), file=stream, flush=True)
    return has_found


def _rows(drafts: Drafts, record: Record, result: "Coherence | None") -> list[Row]:
    if result is None:
        return []
    places = Places(record)
    drafts.has_failed |= is_partly_unread(record, result)
    for warning in (w for w in result.warnings if w.code != "text_box"):  # boxes are checked
        place = record.place
        if warning.span is not None and record.line is None and record.format != "pdf":
            place = where(places.of(warning.span.start_char))
        say(f"warning: {place}: {warning.message}")
    return drafts.rows(record, result)


def _comment(drafts: Drafts, names: list[str], output: Path) -> list[Row]:
    from ...formats.documents.word_comments import commented_word

    (path, *others) = map(Path, names)
    if others or path.is_dir():
        raise CoherenceError(f"{output} takes the comments on one Word file. Name only that.")
    suffix = suffixes_of(path)[0]
    if suffix in _WORD and suffix != suffixes_of(output)[0]:
        raise CoherenceError(f"Word would not open {output}. End the name in {suffix}.")
    if str(path) == STDIN or path.is_file():
        data = sys.stdin.buffer.read() if str(path) == STDIN else path.read_bytes()
    else:
        raise CoherenceError(f"{path}: it is no file. Check the path.")
    record = replace(read_document(path, data), path=path)
    if record.format != "docx":
        raise CoherenceError(
            f"{path} is no Word file, and takes no comments. Save it as .docx, or use `report`."
        )
    result = drafts.result(record)
    if result is None:
        raise typer.Exit(FAILED)
    rows = _rows(drafts, record, result)
    with replacing(output) as draft:
        draft.write_bytes(commented_word(data, comments_for(rows, result)))
    say(f"{output}: {len(rows)} finding{'s' * (len(rows) != 1)} as comments")
    return rows
