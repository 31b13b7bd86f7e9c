"""The `spacy-coherence` command."""

import json
import sys
from dataclasses import asdict
from itertools import islice, pairwise
from pathlib import Path
from typing import Annotated, Literal

import typer
from spacy.language import Language

import spacy_coherence

from ..corpora.passage import ENDS_SENTENCE
from ..errors import CoherenceError
from ..io.records import read_texts
from ..results.coherence import result_of
from ..text.boundaries import split_sentences
from ..text.layout import find_blocks
from .common import (
    ModelOption,
    TextColumnOption,
    new_app,
    refuse_overwriting,
    run,
    with_base,
    writing,
)
from .evaluate import evaluate
from .score import score

app = new_app("Measure, explain and repair the coherence of German text.")
app.command()(score)

FileArgument = Annotated[str, typer.Argument(help="A text file, or '-' for standard input.")]


@app.command()
def order(
    file: FileArgument,
    k: Annotated[int, typer.Option("-k", "--k", help="How many orders to give.")] = 1,
    search: Literal["auto", "astar", "beam", "greedy"] = "auto",
    beam: int = 100,
    format: Literal["text", "json"] = "text",
    output: Annotated[
        Path | None, typer.Option(help="Write here instead of to standard output.")
    ] = None,
    model: ModelOption = "de",
) -> None:
    """Put the sentences of a file in their most coherent order.

    The file has a sentence on each line, or running text.
    """
    refuse_overwriting([file], output)
    text = _one_text(file)
    nlp = with_base(lambda: spacy_coherence.load(model))
    orders = spacy_coherence.order(nlp, _sentences(nlp, text), k, search, beam)
    with writing(output) as stream:
        if format == "json":
            print(json.dumps(list(map(asdict, orders)), ensure_ascii=False), file=stream)
        else:
            print("\n\n".join("\n".join(found.sentences) for found in orders), file=stream)


@app.command()
def report(
    file: FileArgument,
    output: Annotated[
        Path | None, typer.Option(help="The HTML file; by default standard output.")
    ] = None,
    model: ModelOption = "de",
) -> None:
    """Write a page that shows a text's links, suggestions, fields and entity grid."""
    refuse_overwriting([file], output)
    text = _one_text(file)
    nlp = with_base(lambda: spacy_coherence.load(model))
    page = spacy_coherence.render(nlp(text))
    with writing(output) as stream:
        stream.write(page)


@app.command()
def train(
    corpus: Annotated[Path, typer.Argument(help="A folder of .txt files, or JSONL or CSV.")],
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


app.command()(evaluate)


@app.command()
def convert(
    file: Annotated[
        Path, typer.Argument(help="NEGRA export, ExportXML v2 or CoNLL-U; or the PCC's folder.")
    ],
    output: Annotated[Path, typer.Option(help="The .spacy file to write.")],
) -> None:
    """Convert a treebank to a DocBin, with one Doc per article."""
    from ..corpora.treebanks.conversion import convert_treebank

    refuse_overwriting([str(file)], output)
    print(convert_treebank(file, output), file=sys.stderr)


def _sentences(nlp: Language, text: str) -> list[str]:
    lines = [text[start:end] for block in find_blocks(text) for start, end in block.lines]
    runs_on = any(len(split_sentences(line)) > 1 for line in lines)
    is_wrapped = any(not ENDS_SENTENCE.search(a) and b[0].islower() for a, b in pairwise(lines))
    finished = sum(bool(ENDS_SENTENCE.search(line)) for line in lines)
    if not (runs_on or is_wrapped) and (finished == 0 or finished == len(lines)):
        return lines
    headings = [text[block.start : block.end] for block in find_blocks(text) if block.is_heading]
    return headings + [" ".join(span.text.split()) for span in result_of(nlp(text)).sentences]


def _one_text(file: str) -> str:
    texts = list(islice(read_texts([file]), 2))
    if len(texts) != 1:
        raise CoherenceError(
            f"{file} does not hold exactly one text. Give a plain text or Markdown file."
        )
    return texts[0]


def main() -> None:
    run(app)
