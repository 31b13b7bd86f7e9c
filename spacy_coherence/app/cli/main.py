"""The `spacy-coherence` command."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import spacy_coherence

from ...formats.command import new_app, run
from ...formats.destinations import refuse_overwriting
from ...formats.records import read_texts
from .annotate import annotate
from .check import check
from .common import TextColumnOption, with_base
from .compare import compare
from .evaluate import evaluate
from .filter import filter_records
from .order import order
from .report import report
from .score import score
from .serve import serve
from .split import split

app = new_app("Measure, explain and repair the coherence of German text.")
app.command()(score)
app.command()(check)
app.command("filter")(filter_records)
app.command()(split)
app.command()(compare)
app.command()(order)
app.command()(evaluate)
app.command()(serve)
app.command()(report)
app.command()(annotate)


@app.command()
def train(
    corpus: Annotated[Path, typer.Argument(help="A folder of documents, or a file of records.")],
    output: Annotated[Path, typer.Option(help="The folder for the new pipeline.")],
    lang: Literal["de", "en"] = "de",
    model: Annotated[
        str | None, typer.Option(metavar="NAME_OR_DIR", help="Start from this pipeline.")
    ] = None,
    text_column: TextColumnOption = None,
    representation: Annotated[str | None, typer.Option(help="Of the grid that is ranked.")] = None,
    transition_length: int = 3,
    salience: Annotated[int, typer.Option(help="Keep entities with this many mentions apart.")] = 0,
) -> None:
    """Adapt all models to your own texts. They need no annotation."""
    refuse_overwriting([corpus], output)
    texts = list(read_texts([corpus], text_column))
    with_base(
        lambda: spacy_coherence.train(
            texts,
            output,
            lang=lang,
            model=model,
            representation=representation,
            transition_length=transition_length,
            salience=salience,
        )
    )


@app.command()
def convert(
    file: Annotated[
        Path, typer.Argument(help="NEGRA export, ExportXML v2 or CoNLL-U; or the PCC's folder.")
    ],
    output: Annotated[Path, typer.Option(help="The .spacy file to write.")],
) -> None:
    """Convert a treebank to a DocBin, with one Doc per article."""
    from ...research.corpora.treebanks.conversion import convert_treebank

    refuse_overwriting([str(file)], output)
    print(convert_treebank(file, output), file=sys.stderr)


def main() -> None:
    run(app)
