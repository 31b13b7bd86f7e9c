"""`spacy-coherence compare`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any, Literal

import typer

from ..io.destinations import PLAIN, output_format, sparing, writing
from ..io.records import list_files, read_files
from ..io.tables.columns import find_column
from ..io.tables.json_values import to_json
from ..io.terminal import visible
from ..io.writers import check_writable
from ..support.errors import CoherenceError
from .common import ModelOption, OutputOption, ProcessesOption, TextColumnOption
from .runs import Run

_FORMATS = {".json": "json"} | dict.fromkeys(PLAIN, "table")
_MOST_LISTED = 20

SetArgument = Annotated[str, typer.Argument(help="A file of records, or a folder.")]


def compare(
    a: SetArgument,
    b: SetArgument,
    pair_by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Pair rows by this column, or documents by 'name'."),
    ] = None,
    format: Annotated[
        Literal["table", "json"] | None,
        typer.Option(help="By default, what the suffix of --output says, or a table."),
    ] = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: ProcessesOption = 1,
) -> None:
    """Say whether the texts of A are more coherent than those of B."""
    chosen = output_format(output, _FORMATS, format)
    check_writable(output, chosen)
    with sparing([a, b], output):
        runs = [_start(name, text_column, pair_by) for name in (a, b)]
        from ..batch.comparison import collect, compare_sets, comparison_view

        sets = []
        for name, run in zip((a, b), runs, strict=True):
            with closing(run.results(model, processes, view=comparison_view)) as results:
                sets.append(collect(name, results, pair_by))
        found = compare_sets(sets[0], sets[1], is_paired=pair_by is not None)
        with writing(output) as file:
            print(
                to_json(found) if chosen == "json" else visible("\n".join(_table(found))), file=file
            )
    raise typer.Exit(1 if any(run.failures for run in runs) else 0)


def _start(name: str, text_column: str | None, pair_by: str | None) -> Run:
    files = list_files([name])
    run = Run(read_files(files, text_column), files)
    if run.is_hopeless:
        raise typer.Exit(1)
    names = list(run.first.columns) if run.first else []
    if run.first and pair_by and names and find_column(names, pair_by) is None:
        raise CoherenceError(
            f"{run.first.place} has no column '{pair_by}'. Name one of {names[:10]} with --pair-by."
        )
    return run


def _table(found: dict[str, Any]) -> Iterator[str]:
    a, b, (low, high) = found["a"], found["b"], found["interval"]
    yield f"A: {a['name']}\nB: {b['name']}\n"
    if found["p"] < 0.05:
        yield f"A is {'more' if found['difference'] > 0 else 'less'} coherent than B."
    else:
        yield "The texts do not show that one set is more coherent."
    p = "p < 0.001" if found["p"] < 0.001 else f"p = {found['p']:.3f}"
    pairs = f", {found['pairs']:,} pairs" if found["paired"] else ""
    yield (
        f"Difference {found['difference']:+.3f}, 95% interval {low:+.3f} to {high:+.3f}, "
        f"{p} ({found['test']}{pairs})"
    )
    yield from (f"warning: {warning['message']}" for warning in found["warnings"])
    yield f"\n{'':<28}{'A':>10}{'B':>10}"
    for label, key, style in (
        ("Texts", "texts", ","),
        ("Mean score", "score", ".3f"),
        ("Coverage", "coverage", ".0%"),
        ("Sentences a text", "sentences", ".1f"),
        ("Words a text", "words", ".1f"),
    ):
        yield f"{label:<28}{a[key]:>10{style}}{b[key]:>10{style}}"
    yield from _findings(a["findings"], b["findings"])
    if found["most_different"]:
        yield "\nThe texts that differ most"
    for pair in found["most_different"]:
        yield f"  {pair['difference']:+.2f}  {pair['key'] or ''}".rstrip()
        for label, text in (("A", pair["a"]), ("B", pair["b"])):
            yield f"    {label} {text['score']:.2f}  {text['place']}: {text['opening']}"
    for title, key, detail in (
        ("No partner", "unpaired", "key"),
        ("Left out", "left_out", "reason"),
    ):
        for label, rows in (("A", a[key]), ("B", b[key])):
            yield from [f"\n{title}: {len(rows):,} of {label}"] if rows else []
            yield from (
                f"  {row['place']}: {row[detail] or 'no key'}" for row in rows[:_MOST_LISTED]
            )
            yield from ["  … and more, which --format json lists"] * (len(rows) > _MOST_LISTED)


def _findings(a: dict[str, float] | None, b: dict[str, float] | None) -> Iterator[str]:
    if a is None or b is None:
        yield "This pipeline gives no findings. The default does."
        return
    yield f"{'Findings in 100 sentences':<28}{sum(a.values()):>10.1f}{sum(b.values()):>10.1f}"
    for code in sorted({*a, *b}):
        yield f"  {code:<26}{a.get(code, 0):>10.1f}{b.get(code, 0):>10.1f}"
