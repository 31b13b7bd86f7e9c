"""The `evaluate` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import spacy_coherence

from ..io.destinations import sparing, writing
from ..support.errors import CoherenceError
from .common import ModelOption, TextColumnOption, with_base


def evaluate(
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(help="Your texts, or parsed corpora such as corpus/wikinews/test."),
    ] = None,
    tasks: Annotated[
        str | None, typer.Option(help="Comma-separated; by default all that can run.")
    ] = None,
    models: Annotated[
        str | None,
        typer.Option(help="Comma-separated: score, or keys of `scores`; by default all."),
    ] = None,
    limit: Annotated[int, typer.Option(min=2, help="The most documents per corpus.")] = 250,
    output: Annotated[
        Path | None, typer.Option(metavar="STEM", help="Also write STEM.json and STEM.md.")
    ] = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    unseen: Annotated[
        Path | None,
        typer.Option(metavar="ASSETS", help="Take the project's unseen sources from this folder."),
    ] = None,
    part: Annotated[
        Literal["development", "test"], typer.Option(help="Of the unseen sources.")
    ] = "test",
    proofread: Annotated[
        bool, typer.Option("--proofread", help="Measure the findings with the proofreader.")
    ] = False,
) -> None:
    """Test a pipeline on real and damaged texts, beside untrained baselines."""
    from ..evaluation.protocols import evaluate_files, evaluate_unseen
    from ..evaluation.tables import table_files, write_tables

    if bool(corpora) == bool(unseen):
        raise CoherenceError("Give either your texts, or --unseen with the folder of the sources.")
    if unseen and _items(models) not in ([], ["score"]):
        raise CoherenceError("The unseen sources test the score alone. Leave out --models.")
    with sparing(corpora or [], *table_files(output)):
        nlp = with_base(lambda: spacy_coherence.load(model, proofread=proofread))
        if unseen:
            tables = evaluate_unseen(nlp, unseen, part, _items(tasks), limit)
        else:
            tables = evaluate_files(
                nlp, corpora or [], _items(tasks), _items(models), limit, text_column
            )
        with writing(None) as stream:
            stream.write(write_tables(tables, None))
        # Last, so that a wrong path does not cost the results of a long run.
        write_tables(tables, output)


def _items(listed: str | None) -> list[str]:
    return [item.strip() for item in listed.split(",")] if listed else []
