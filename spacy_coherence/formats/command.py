"""The frame of a command, and how it ends on an error or a signal."""

import signal
import sys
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
    # As an exception, the signal lets drafts be removed and workers be stopped.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except (CoherenceError, OSError) as error:
        complain(str(error))
        sys.exit(1)
    finally:
        signal.signal(signal.SIGTERM, previous)


def complain(message: str) -> None:
    say(f"error: {message}")
