"""The frame of a command, and how it ends on an error or a signal."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from ..support.errors import CoherenceError
from .terminal import say

ProcessesOption = Annotated[int, typer.Option(min=1, help="Work in this many processes.")]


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
