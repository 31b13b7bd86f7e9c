"""What several steps of `project.yml` need."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from ..pipeline.loading import load
from ..support import weights
from ..support.files import replacing

Limit = Annotated[int, typer.Option(help="The most passages of each corpus; 0 for all.")]


def with_tagger(tagger: Path) -> Language:
    """The default pipeline, with the tagger that `spacy train` wrote to a folder."""
    trained = spacy.util.load_config(tagger / "config.cfg", interpolate=True)
    model = trained["components"]["topo_fields"]["model"]
    nlp = load(config={"topo_fields": {"model": model, "shipped_weights": False}})
    nlp.get_pipe("topo_fields").from_disk(tagger / "topo_fields")  # type: ignore[attr-defined]
    return nlp


def write_weights(state: weights.State, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(weights.dumps(state))
