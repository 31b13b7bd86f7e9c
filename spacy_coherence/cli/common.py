"""What the commands share: loading a pipeline, writing output, and ending on an error."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO, TypeVar

import typer

from ..errors import CoherenceError
from ..files import replacing
from ..pipeline.base import MissingBaseError
from .fetching import fetch_base

T = TypeVar("T")

ModelOption = Annotated[
    str,
    typer.Option(
        metavar="NAME_OR_DIR", help="'de', 'de_trf', 'en', a package, or a folder from `train`."
    ),
]
TextColumnOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The field or column of JSONL and CSV that holds the text.",
        show_default="text",
    ),
]


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


def run(app: typer.Typer) -> None:
    try:
        app()
    except (CoherenceError, OSError) as error:
        complain(str(error))
        sys.exit(1)


def complain(message: str) -> None:
    print(f"error: {' '.join(message.split())}", file=sys.stderr)


def with_base(action: Callable[[], T]) -> T:
    """Run an action that loads a pipeline, fetching the base if that is missing."""
    try:
        return action()
    except MissingBaseError as error:
        fetch_base(error.name)
        return action()


@contextmanager
def writing(path: Path | None) -> Iterator[TextIO]:
    if path is None or os.fspath(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield sys.stdout
        return
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file


def refuse_overwriting(inputs: list[str], output: Path | None) -> None:
    if (
        output
        and output.exists()
        and any(os.path.exists(name) and output.samefile(name) for name in inputs)
    ):
        raise CoherenceError(
            f"{output} is also the input, and would be lost. Choose another --output."
        )
