"""`spacy-coherence compare`."""

from contextlib import closing
from typing import Annotated, Literal

import typer

from ...formats.command import ProcessesOption
from ...formats.destinations import PLAIN, writing
from ...formats.tables.columns import find_column
from ...formats.tables.json_values import to_json
from ...formats.terminal import visible
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from .common import FORMAT, ModelOption, OutputOption, TextColumnOption
from .comparison_table import table_of_many, table_of_two
from .runs import Run

_FORMATS = {".json": "json"} | dict.fromkeys(PLAIN, "table")


def compare(
    names: Annotated[
        list[str], typer.Argument(metavar="A B [C]...", help="Each a file of records, or a folder.")
    ],
    pair_by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Pair rows by this column, or documents by 'name'."),
    ] = None,
    format: Annotated[Literal["table", "json"] | None, FORMAT] = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: ProcessesOption = 1,
) -> None:
    """Say whether the texts of one set are more coherent than those of another."""
    if len(names) < 2:
        raise typer.BadParameter("Name at least two sets.")
    chosen = checked_output(names, output, _FORMATS, format)
    runs = [_start(name, text_column, pair_by) for name in names]
    from ..batch.comparison import collect, compare_many, compare_sets, comparison_view

    sets = []
    for name, run in zip(names, runs, strict=True):
        with closing(run.results(model, processes, view=comparison_view)) as results:
            sets.append(collect(name, results, pair_by))
    if len(sets) == 2:
        found, table = compare_sets(sets[0], sets[1], pair_by is not None), table_of_two
    else:
        found, table = compare_many(sets, pair_by is not None), table_of_many
    with writing(output) as file:
        text = to_json(found) if chosen == "json" else visible("\n".join(table(found)))
        print(text, file=file)
    raise typer.Exit(1 if any(run.failures for run in runs) else 0)


def _start(name: str, text_column: str | None, pair_by: str | None) -> Run:
    run = Run.of([name], text_column)
    names = list(run.first.columns) if run.first else []
    if run.first and pair_by and names and find_column(names, pair_by) is None:
        raise CoherenceError(
            f"{run.first.place} has no column '{pair_by}'. Name one of {names[:10]} with --pair-by."
        )
    return run
