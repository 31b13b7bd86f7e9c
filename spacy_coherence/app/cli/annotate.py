"""`spacy-coherence annotate`."""

import typer

from ...formats.destinations import PLAIN, writing
from ...formats.records import read_files
from ...formats.settings import SettingsFinder
from ...formats.terminal import say
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from .common import FilesArgument, ModelOption, OutputOption, TextColumnOption
from .drafts import Drafts
from .runs import named_or_piped

_FORMATS = dict.fromkeys((".conllu", ".conll", *PLAIN), "conllu")


def annotate(
    files: FilesArgument = None,
    output: OutputOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Write the parse, the topological fields and the chains of texts as CoNLL-U."""
    from ...formats.conllu import document

    drafts, names = Drafts(SettingsFinder(), model), named_or_piped(files)
    checked_output(names, output, _FORMATS)
    with writing(output) as stream:
        is_empty = True
        for number, record in enumerate(read_files(drafts.files(names), text_column), 1):
            if (result := drafts.result(record)) is not None:
                stream.write(document(result, number, record.place))
                is_empty &= not result.sentences
                for warning in result.warnings:
                    say(f"warning: {record.place}: {warning.message}")
        if is_empty:
            raise CoherenceError("There is no sentence to annotate. Name a file with prose.")
    if drafts.has_failed:
        raise typer.Exit(1)
