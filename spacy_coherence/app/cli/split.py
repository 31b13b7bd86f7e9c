"""`spacy-coherence split`."""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from ...formats.command import ProcessesOption
from ...formats.destinations import PLAIN
from ...formats.writers import checked_output
from .common import FilesArgument, ModelOption, OutputOption, TextColumnOption
from .runs import Run, named_or_piped

_FORMATS = {".json": "json"} | dict.fromkeys((".jsonl", *PLAIN), "jsonl")

SizeOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Of a chunk.")]


def split(
    files: FilesArgument = None,
    max_words: SizeOption = None,
    max_chars: SizeOption = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: ProcessesOption = 1,
) -> None:
    """Cut texts into chunks where their sections begin. Exits with 1 if a record was bad."""
    from ..batch.chunks import chunks_of, write_chunks

    files = named_or_piped(files)
    format = checked_output(files, output, _FORMATS)
    run = Run.of(files, text_column)
    view = partial(chunks_of, max_words=max_words, max_chars=max_chars)
    results = run.results(model, processes, is_printed=output is None, view=view, checks=False)
    with closing(results):
        write_chunks(results, output, format)
    run.end()
