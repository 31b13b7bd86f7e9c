"""`spacy-coherence report`."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from ...formats.destinations import output_format, spare_inputs, writing
from ...formats.folders import STDIN, holds_our_pages, name_of
from ...formats.record import Record
from ...formats.records import read_files
from ...formats.settings import SettingsFinder
from ...formats.terminal import say
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from ...support.progress import progress
from .common import (
    ConfigOption,
    IgnoreOption,
    MessagesOption,
    ModelOption,
    SelectOption,
    TextColumnOption,
)
from .drafts import Drafts
from .finding_rows import remarks_on

_FORMATS = dict.fromkeys(("", ".html", ".htm"), "html")


def report(
    file: Annotated[
        str,
        typer.Argument(help="A document, a folder, a file of records, or '-' for standard input."),
    ],
    output: Annotated[
        Path | None, typer.Option(help="The HTML file; for one text by default standard output.")
    ] = None,
    messages: MessagesOption = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    config: ConfigOption = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
) -> None:
    """Write a page that shows a text's findings, links, fields and entity grid.

    For many texts, write a page with a row for each, which leads to its own.
    """
    from ...formats.report.page import page_of

    output_format(output, _FORMATS)
    drafts = Drafts(SettingsFinder(config, select or (), ignore or (), messages=messages), model)
    path = Path(file)
    files = drafts.files([file]) if path.is_dir() else [path]
    records = read_files(files, text_column)
    first = list(islice(records, 2))
    if not first:
        raise CoherenceError(f"{file} holds no text. Give a document.")
    if len(first) > 1 or files != [path]:
        records = chain(first, records)
        _overview(drafts, path, records, len(files) if len(files) > 1 else None, output)
    else:
        spare_inputs([file], output)
        if result := drafts.result(first[0]):
            name = None if file == STDIN else name_of(path.name)
            page = page_of(result, name, remarks=remarks_on(drafts.rows_of_notes(first[0]), result))
            with writing(output) as stream:
                stream.write(page)
    raise typer.Exit(int(drafts.has_failed))


def _overview(
    drafts: Drafts, path: Path, records: Iterable[Record], count: int | None, output: Path | None
) -> None:
    from ...formats.report.overview import Entry, entry_of, render_overview
    from ...formats.report.page import page_of
    from ...formats.report.wording import refusal_of

    if output is None or str(output) == STDIN:
        raise CoherenceError("Many texts give many pages. Name the first with --output all.html.")
    index = output if output.suffix else output / "index.html"
    pages = index.with_name(f"{index.stem}_pages")
    checked_output([path], index, _FORMATS, is_known_again=True)
    if pages.exists() and not holds_our_pages(pages):
        raise CoherenceError(
            f"{pages} would take the texts' pages, but is not ours. Choose another --output."
        )
    language = drafts.settings(path).component.get("messages", "en")
    folder, entries = name_of(path if path.is_dir() else path.parent), []
    for number, record in enumerate(progress(records, "checking", count), 1):
        name = record.place.removeprefix(folder + os.sep)
        if (result := drafts.result(record)) is None:
            entries.append(Entry(name, [refusal_of(record, language)], Counter()))
            continue
        page = pages / f"{number}-{re.sub(r'[^A-Za-z0-9]+', '-', name)[-80:].strip('-')}.html"
        rows = list(drafts.rows_of_notes(record))
        with writing(page) as stream:
            stream.write(page_of(result, name, f"../{index.name}", remarks_on(rows, result)))
        codes = (row["code"] for row in rows)
        entries.append(entry_of(result, name, f"{pages.name}/{page.name}", codes))
    with writing(index) as stream:
        stream.write(render_overview(name_of(Path(os.path.abspath(path)).name), entries, language))
    current = {index.parent / entry.link for entry in entries if entry.link}
    for stale in set(pages.glob("[0-9]*-*.html")) - current:
        stale.unlink()
    if pages.exists() and not any(pages.iterdir()):
        pages.rmdir()  # or the next run would take it for the user's
    say(f"{index}: {len(entries)} texts, with their pages in {pages}")
