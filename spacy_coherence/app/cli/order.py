"""`spacy-coherence order`."""

from dataclasses import asdict
from itertools import pairwise
from typing import Annotated, Literal

import typer
from spacy.language import Language

import spacy_coherence

from ...formats.destinations import PLAIN, output_format, sparing, writing
from ...formats.records import read_document
from ...formats.tables.json_values import to_json
from .common import FileArgument, ModelOption, OutputOption, TextColumnOption, with_base

_FORMATS = {".json": "json"} | dict.fromkeys((*PLAIN, ".md"), "text")


def order(
    file: FileArgument,
    k: Annotated[int, typer.Option("-k", "--k", help="How many orders to give.")] = 1,
    search: Literal["auto", "astar", "beam", "greedy"] = "auto",
    beam: int = 100,
    format: Annotated[
        Literal["text", "json"] | None,
        typer.Option(help="By default, what the suffix of --output says, or text."),
    ] = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Put the sentences of a file in their most coherent order.

    The file has a sentence on each line, or running text.
    """
    is_json = output_format(output, _FORMATS, format) == "json"
    with sparing([file], output):
        text = read_document(file, text_column=text_column).text
        nlp = with_base(lambda: spacy_coherence.load(model))
        orders = spacy_coherence.order(nlp, _sentences(nlp, text), k, search, beam)
        with writing(output) as stream:
            if is_json:
                print(to_json(list(map(asdict, orders))), file=stream)
            else:
                print("\n\n".join("\n".join(found.sentences) for found in orders), file=stream)


def _sentences(nlp: Language, text: str) -> list[str]:
    from ...pipeline.results.coherence import result_of
    from ...research.corpora.passage import ENDS_SENTENCE
    from ...text.boundaries import split_sentences
    from ...text.layout import find_blocks

    lines = [text[start:end] for block in find_blocks(text) for start, end in block.lines]
    runs_on = any(len(split_sentences(line)) > 1 for line in lines)
    is_wrapped = any(not ENDS_SENTENCE.search(a) and b[0].islower() for a, b in pairwise(lines))
    finished = sum(bool(ENDS_SENTENCE.search(line)) for line in lines)
    if not (runs_on or is_wrapped) and (finished == 0 or finished == len(lines)):
        return lines
    headings = [text[block.start : block.end] for block in find_blocks(text) if block.is_heading]
    return headings + [" ".join(span.text.split()) for span in result_of(nlp(text)).sentences]
