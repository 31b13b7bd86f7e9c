"""`spacy-coherence check`: the findings of some files, as a linter gives them."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import spacy_coherence

from ..io.destinations import writing
from ..io.record import Record
from ..io.records import read_records
from ..io.terminal import say
from ..support.errors import CoherenceError
from .common import FilesArgument, ModelOption, TextColumnOption, complain, with_base
from .runs import named_or_piped

if TYPE_CHECKING:
    from spacy.language import Language

FOUND, FAILED = 1, 2
_LONGEST_QUOTE = 60


def check(
    files: FilesArgument = None,
    proofread: Annotated[
        bool, typer.Option("--proofread", help="Also ask a language model; needs the extra 'trf'.")
    ] = False,
    messages: Annotated[Literal["de", "en"], typer.Option(help="Their language.")] = "en",
    format: Literal["text", "json"] = "text",
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out findings below this.")
    ] = 0.5,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Find faults of reference and connection, and say how to mend them.

    The status is 0 without a finding, 1 with one, and 2 after an error.
    """
    settings = {"coherence": {"messages": messages, "min_confidence": min_confidence}}
    checking = _Checking(model, proofread, settings)
    try:
        records = read_records(named_or_piped(files), text_column)
        rows = (row for record in records for row in checking.rows(record))
        with writing(None) as stream:
            if format == "json":
                print(json.dumps(list(rows), ensure_ascii=False, indent=2), file=stream)
            else:
                for row in rows:
                    print(_line(row), file=stream, flush=True)
    except (CoherenceError, OSError) as error:
        complain(str(error))
        checking.status = FAILED
    raise typer.Exit(checking.status)


class _Checking:
    """The pipeline is loaded at the first text, so that a wrong path does not wait for it."""

    def __init__(self, model: str, proofread: bool, config: dict[str, Any]) -> None:
        self._load = lambda: spacy_coherence.load(model, proofread=proofread, config=config)
        self._nlp: Language | None = None
        self.status = 0

    def rows(self, record: Record) -> Iterator[dict[str, Any]]:
        from ..results.coherence import result_of

        if record.error:
            self._fail(record.complaint)
            return
        self._nlp = self._nlp or with_base(self._load)
        try:
            result = result_of(self._nlp(record.text))
        except CoherenceError as error:
            self._fail(f"{record.place}: {error}")
            return
        findings = result.findings
        for warning in result.warnings:
            say(f"warning: {record.place}: {warning.message}")
        for finding, plain in zip(findings, result.to_dict()["findings"], strict=True):
            self.status = max(self.status, FOUND)
            yield {**_place(record, plain["start"]), "text": finding.span.text, **plain}

    def _fail(self, message: str) -> None:
        complain(message)
        self.status = FAILED


def _place(record: Record, offset: int) -> dict[str, Any]:
    """A record of a table stands on its line, and its column counts within its text."""
    line, column = record.position(offset) if record.line is None else (record.line, offset + 1)
    return {"file": record.source, "line": line, "column": column}


def _line(row: dict[str, Any]) -> str:
    words = " ".join(row["text"].split())
    words = words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"
    fixes = " | ".join(f'"{replacement}"' for replacement in row["replacements"])
    change = f'["{words}"{" -> " * bool(fixes)}{fixes}]'
    return "{file}:{line}:{column}: {code} {message} ".format_map(row) + change
