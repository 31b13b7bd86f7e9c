"""`spacy-coherence score`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...formats.command import ProcessesOption, complain
from ...formats.destinations import PLAIN, writing
from ...formats.file_names import TABLES, format_of
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from .common import (
    FilesArgument,
    ModelOption,
    OutputOption,
    SchedulerOption,
    TextColumnOption,
    WaitOption,
)
from .runs import Run, named_or_piped

_FORMATS = TABLES | dict.fromkeys(PLAIN, "table")
_KNOWN_AGAIN = (".json", ".jsonl", ".ndjson", ".csv", ".tsv")


def score(
    files: FilesArgument = None,
    format: Annotated[
        Literal["table", "json", "jsonl", "csv", "tsv"] | None,
        typer.Option(help="By default, what the suffix of --output says, or a table."),
    ] = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: ProcessesOption = 1,
    scheduler: SchedulerOption = None,
    wait: WaitOption = 30,
) -> None:
    """Score documents, or the rows of tables. Exits with 1 if a record was bad."""
    files = named_or_piped(files)
    if scheduler is not None:
        raise typer.Exit(_on_cluster(files, output, scheduler, model, text_column, wait))
    is_as_named = format in (None, format_of(output or ""))
    is_known_again = is_as_named and Path(output or "").suffix in _KNOWN_AGAIN
    chosen = checked_output(files, output, _FORMATS, format, is_known_again)
    run = Run.of(files, text_column)
    if not run.is_hopeless:
        _write(run, model, processes, output, chosen)
    raise typer.Exit(1 if run.failures else 0)


def _write(run: Run, model: str, processes: int, output: Path | None, format: str) -> None:
    from ..batch.scores import write_scores
    from .output import write_table

    is_quiet = output is None and sys.stdout.isatty()
    with closing(run.results(model, processes, is_quiet=is_quiet)) as results:
        if format == "table":
            with writing(output) as file:
                write_table((scored for scored in results if not scored[0].error), file)
        else:
            write_scores(results, output, format, run.first)


def _on_cluster(
    files: list[str],
    output: Path | None,
    scheduler: str,
    model: str,
    text_column: str | None,
    wait: float,
) -> int:
    from ..batch.cluster import score_shards

    if output is None:
        raise CoherenceError("--scheduler writes shards. Name a folder for them with --output.")
    summaries = score_shards(
        files, output, scheduler, model=model, text_column=text_column or "text", wait=wait
    )
    errors = [error for summary in summaries for error in summary["errors"]]
    for error in errors:
        complain(error)
    return 1 if errors else 0
