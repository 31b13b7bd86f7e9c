"""What the commands share: options, loading a pipeline, and ending on an error or a signal."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from ..io.terminal import say
from ..pipeline.base import MissingBaseError
from ..support.errors import CoherenceError
from .fetching import fetch_base

T = TypeVar("T")

ModelOption = Annotated[
    str,
    typer.Option(
        metavar="NAME_OR_DIR",
        help="'de', 'de_fast', 'de_trf', 'en', a package, or a folder from `train`.",
    ),
]
TextColumnOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The field or column that holds the text.", show_default="text"
    ),
]
FileArgument = Annotated[str, typer.Argument(help="A document, or '-' for standard input.")]
FilesArgument = Annotated[
    list[str] | None, typer.Argument(help="Files or folders; '-' or nothing for standard input.")
]
OutputOption = Annotated[
    Path | None, typer.Option(help="Write here instead of to standard output.")
]
SelectOption = Annotated[
    list[str] | None, typer.Option(metavar="CODES", help="Add checks that are off by default.")
]
IgnoreOption = Annotated[list[str] | None, typer.Option(metavar="CODES", help="Turn checks off.")]
ConfigOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The settings, instead of the nearest file.")
]
MessagesOption = Annotated[
    Literal["de", "en"] | None, typer.Option(help="Their language.", show_default="en")
]
ProcessesOption = Annotated[int, typer.Option(min=1, help="Work in this many processes.")]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on shards on Dask. The outputs are then folders."),
]
WaitOption = Annotated[
    float, typer.Option(metavar="SECONDS", min=0, help="How long Dask may be without workers.")
]


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


def run(app: typer.Typer) -> None:
    try:
        with _leaving_on_sigterm():
            app()
    except (CoherenceError, OSError) as error:
        complain(str(error))
        sys.exit(1)


def complain(message: str) -> None:
    say(f"error: {message}")


def with_base(action: Callable[[], T]) -> T:
    """Run an action that loads a pipeline, fetching the base if that is missing."""
    try:
        return action()
    except MissingBaseError as error:
        fetch_base(error.name)
        return action()


@contextmanager
def _leaving_on_sigterm() -> Iterator[None]:
    """As an exception, the signal lets drafts be removed and workers be stopped."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
