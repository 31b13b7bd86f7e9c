"""`spacy-coherence order`."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

import spacy_coherence

from ...formats.destinations import PLAIN, writing
from ...formats.records import read_document
from ...formats.tables.json_values import to_json
from ...formats.writers import checked_output
from .common import FORMAT, ModelOption, OutputOption, TextColumnOption, load_pipeline

_FORMATS = {".json": "json"} | dict.fromkeys((*PLAIN, ".md"), "text")


def order(
    file: Annotated[str, typer.Argument(help="A document, or '-' for standard input.")],
    k: Annotated[int, typer.Option("-k", "--k", help="How many orders to give.")] = 1,
    search: Literal["auto", "astar", "beam", "greedy"] = "auto",
    beam: int = 100,
    format: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Put the sentences of a file in their most coherent order.

    The file has a sentence on each line, or running text.
    """
    from ...pipeline.repair.sentence_order import sentences_in

    is_json = checked_output([file], output, _FORMATS, format) == "json"
    text = read_document(file, text_column=text_column).text
    nlp = load_pipeline(model)
    orders = spacy_coherence.order(nlp, sentences_in(nlp, text), k, search, beam)
    with writing(output) as stream:
        if is_json:
            print(to_json(list(map(asdict, orders))), file=stream)
        else:
            print("\n\n".join("\n".join(found.sentences) for found in orders), file=stream)
