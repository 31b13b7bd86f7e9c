"""What the commands share: options, and loading a pipeline."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer
from spacy.language import Language

import spacy_coherence

from ...pipeline.base import MissingBaseError
from ...pipeline.fetching import fetch_base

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
ConfidenceOption = Annotated[
    float | None, typer.Option(min=0, max=1, help="Leave out findings that are less sure.")
]
ProofreadOption = Annotated[
    bool,
    typer.Option("--proofread", help="Also ask a language model; needs the extra 'proofread'."),
]
FORMAT = typer.Option(help="By default, what the suffix of --output says, or else the first.")
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on shards on Dask. The outputs are then folders."),
]
WaitOption = Annotated[
    float, typer.Option(metavar="SECONDS", min=0, help="How long Dask may be without workers.")
]


def with_base(action: Callable[[], T]) -> T:
    """Run an action that loads a pipeline, fetching the base if that is missing."""
    try:
        return action()
    except MissingBaseError as error:
        fetch_base(error.name)
        return action()


def load_pipeline(model: str, **options: Any) -> Language:
    return with_base(lambda: spacy_coherence.load(model, **options))
