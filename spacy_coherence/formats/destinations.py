"""Where output goes: its format, and that it takes no input's place."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, cast

from ..support.errors import CoherenceError
from ..support.files import replacing
from .file_names import format_of, suffixes_of
from .folders import STDIN, files_in, is_stream
from .terminal import VisibleStream
from .unpacking import packing

PLAIN = ("", ".txt", ".text", ".log", ".out")
_BINARY = ("xlsx", "parquet", "docx", "odt", "pdf")


def output_format(path: Path | None, formats: Mapping[str, str], chosen: str | None = None) -> str:
    """`formats` are those that a command writes, by suffix. "" stands for none, too."""
    suffix, compression = suffixes_of(path or "")
    named = format_of(path or "")
    if chosen and (named not in _BINARY or named == chosen):
        format = chosen
    elif suffix in formats and not chosen:
        format = formats[suffix]
    else:
        suffixes = ", ".join(filter(None, formats))
        problem = f"cannot hold {chosen}" if chosen else "names no format that is written"
        raise CoherenceError(f"The suffix of {path} {problem}. End the name in one of {suffixes}.")
    if format in _BINARY and compression:
        raise CoherenceError(f"A {suffix} file is compressed already. Leave out {compression}.")
    return format


def refuse_overwriting(inputs: Iterable[str | Path], output: Path | None) -> None:
    """By whatever path or link, also inside an input folder or through a shell's redirection."""
    if output is not None and str(output) != STDIN and not output.exists():
        return
    for path in map(Path, inputs):
        if output is None or str(output) == STDIN:
            is_lost = is_stream(path, sys.stdout)
        elif str(path) == STDIN:
            is_lost = is_stream(output, sys.stdin)
        else:
            files = filter(Path.exists, files_in(path, is_quiet=True))
            is_lost = not output.is_char_device() and any(map(output.samefile, files))
            if (
                path.exists()
                and path.resolve().is_relative_to(output.resolve())
                and output.is_dir()
            ):
                raise CoherenceError(f"{output} holds the input {path}. Choose another --output.")
        if is_lost:
            raise CoherenceError(
                f"{output or path} is also the input, and would be lost. Choose another --output."
            )


def spare_inputs(
    inputs: Sequence[str | Path], output: Path | None, is_known_again: bool = False
) -> None:
    """Refuse an output that would replace an input, or become one in the next run.

    `is_known_again` says that a later run can tell the output by its content.
    """
    refuse_overwriting(inputs, output)
    if output is None or is_known_again or not format_of(output):
        return
    for folder in filter(Path.is_dir, map(Path, inputs)):
        if output.resolve().is_relative_to(folder.resolve()):
            raise CoherenceError(
                f"{output} lies in the input folder {folder}, where the next run would read it "
                "as a text. Choose an output outside that folder."
            )


@contextmanager
def writing(path: Path | None) -> Iterator[TextIO]:
    """UTF-8, to a file that appears when it is whole, or to standard output."""
    if path is None or os.fspath(path) == STDIN:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        # A pipe, too, often ends in a terminal.
        yield cast(TextIO, VisibleStream(sys.stdout))
        return
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        io.TextIOWrapper(
            packing(file, suffixes_of(path)[1]), "utf-8", "backslashreplace", newline=""
        ) as text,
    ):
        yield cast(TextIO, VisibleStream(text)) if file.isatty() else text
