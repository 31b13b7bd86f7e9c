"""`spacy-coherence score`."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..batch.cluster import score_shards
from ..batch.local import Scored, score_records, shared_pipeline
from ..errors import CoherenceError
from ..io.records import STDIN, read_records
from ..progress import progress
from .common import ModelOption, TextColumnOption, complain, refuse_overwriting, with_base, writing
from .output import WRITERS


def score(
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Files or folders; '-' or nothing for standard input."),
    ] = None,
    format: Annotated[
        Literal["table", "json", "jsonl", "csv"] | None,
        typer.Option(help="By default, what the suffix of --output says, or a table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write here instead of to standard output.")
    ] = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: Annotated[int, typer.Option(min=1, help="Score in this many processes.")] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Score JSONL or Parquet shards on Dask, into the folder --output.",
        ),
    ] = None,
) -> None:
    """Score texts: plain text, Markdown, JSONL or CSV. Exits with 1 if a record was bad."""
    if not files and sys.stdin.isatty():
        raise CoherenceError("There is nothing to score. Name a file or folder, or pipe text in.")
    files = files or [STDIN]
    refuse_overwriting(files, output)
    if scheduler is not None:
        failures = _on_cluster(files, output, scheduler, model, text_column)
    else:
        suffix = output.suffix[1:].lower() if output else ""
        failures = _locally(
            files,
            format or (suffix if suffix in WRITERS else "table"),
            output,
            model,
            text_column,
            processes,
        )
    raise typer.Exit(1 if failures else 0)


def _locally(
    files: list[str],
    format: str,
    output: Path | None,
    model: str,
    text_column: str | None,
    processes: int,
) -> int:
    failures = 0
    records = read_records(files, text_column)
    # Loading takes seconds, and a wrong path should not wait for it.
    for record in records:
        if not record.error:
            break
        complain(f"{record.place}: {record.error}.")
        failures += 1
    else:
        if not failures:
            with writing(output) as file:
                WRITERS[format]([], file)
        return failures
    with_base(lambda: shared_pipeline(model))

    def good() -> Iterator[Scored]:
        nonlocal failures
        results = score_records(chain([record], records), model, processes)
        is_quiet = output is None and sys.stdout.isatty()
        for scored, result in results if is_quiet else progress(results, "texts"):
            if scored.error:
                complain(f"{scored.place}: {scored.error}.")
                failures += 1
            else:
                yield scored, result

    scored = good()
    # With nothing to write, an existing output file stays as it is.
    if first := next(scored, None):
        with writing(output) as file:
            WRITERS[format](chain([first], scored), file)
    return failures


def _on_cluster(
    files: list[str], output: Path | None, scheduler: str, model: str, text_column: str | None
) -> int:
    if output is None:
        raise CoherenceError("--scheduler writes shards. Name a folder for them with --output.")
    summaries = score_shards(
        files, output, scheduler, model=model, text_column=text_column or "text"
    )
    for summary in summaries:
        for error in summary["errors"]:
            complain(error)
        state = "finished earlier" if summary["skipped"] else "scored"
        print(f"{summary['output']}: {summary['scored']} records {state}", file=sys.stderr)
    return sum(len(summary["errors"]) for summary in summaries)
