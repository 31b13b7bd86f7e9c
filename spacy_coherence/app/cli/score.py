"""`spacy-coherence score`."""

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
    FORMAT,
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
    format: Annotated[Literal["table", "json", "jsonl", "csv", "tsv"] | None, FORMAT] = None,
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
        from ..batch.cluster import score_shards

        if output is None:
            raise CoherenceError("--scheduler writes shards. Name a folder for them with --output.")
        column = text_column or "text"
        shards = score_shards(files, output, scheduler, model=model, text_column=column, wait=wait)
        errors = [error for shard in shards for error in shard["errors"]]
        for error in errors:
            complain(error)
        raise typer.Exit(1 if errors else 0)
    is_as_named = format in (None, format_of(output or ""))
    is_known_again = is_as_named and Path(output or "").suffix in _KNOWN_AGAIN
    chosen = checked_output(files, output, _FORMATS, format, is_known_again)
    run = Run.of(files, text_column)
    from ..batch.scores import write_scores
    from .output import write_table

    with closing(run.results(model, processes, is_printed=output is None)) as results:
        if chosen == "table":
            with writing(output) as file:
                write_table((scored for scored in results if not scored[0].error), file)
        else:
            write_scores(results, output, chosen, run.first)
    run.end()
