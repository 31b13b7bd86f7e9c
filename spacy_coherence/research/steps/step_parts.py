"""What several steps of `project.yml` need."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from ...formats.terminal import say
from ...pipeline.coherence import component_of
from ...pipeline.loading import load
from ...pipeline.standalone import encoder_in
from ...support import weights
from ...support.checkpoints import Checkpoints, fingerprint, resumable
from ...support.files import replacing
from ..corpora.catalogue import CORPORA
from ..training.parsed_corpora import Reader, reader

Limit = Annotated[int, typer.Option(help="The most passages of each corpus; 0 for all.")]


def pipeline_with(
    tagger: Path | None = None,
    pronouns: Path | None = None,
    scorer: Path | None = None,
    constituents: Path | None = None,
    checks: Path | None = None,
    model: str = "de",
) -> Language:
    """`model` with these weights. The tagger is a folder that `spacy train` wrote. For a part
    that is not given, or not trained yet, the shipped weights are read at their first use."""
    if tagger and is_trained(tagger):
        trained = spacy.util.load_config(tagger / "config.cfg", interpolate=True)
        settings = {
            "model": trained["components"]["topo_fields"]["model"],
            "shipped_weights": False,
        }
        nlp = load(config={"topo_fields": settings})
        nlp.get_pipe("topo_fields").from_disk(tagger / "topo_fields")  # type: ignore[attr-defined]
    else:
        nlp = load(model)
    for name, file in (("entity_merger", pronouns), ("coherence", scorer)):
        if file and is_trained(file):
            nlp.get_pipe(name).from_bytes(weights.read_bytes(file))  # type: ignore[attr-defined]
            nlp.meta["performance"] = {}
    if constituents and is_trained(constituents):
        component_of(nlp)._constituents.read(constituents)
    if checks and is_trained(checks):
        component_of(nlp)._checker.read(checks)
    return nlp


def is_trained(path: Path) -> bool:
    if not path.exists():
        say(f"There is no {path}. The shipped weights take its place.")
    return path.exists()


@contextmanager
def training_on(
    nlp: Language, corpus: Path, output: Path, inputs: Sequence[object], limit: int, processes: int
) -> Iterator[tuple[Reader, Checkpoints]]:
    """The corpora with the fields of `nlp`, and the checkpoints of the step that writes `output`.
    `inputs` are the other files and settings that it depends on."""
    tagger = nlp.get_pipe("topo_fields").to_bytes()  # type: ignore[attr-defined]
    texts = fingerprint([tagger, *(corpus / name for name in CORPORA)])
    if encoder := encoder_in(nlp):
        encoder.cache_in(corpus / "encodings")
    cache = None if encoder else Checkpoints.open(output.parent / "tagged", [texts], processes)
    with resumable(output, [texts, limit, *inputs], processes) as checkpoints:
        yield reader(nlp, corpus, limit, cache), checkpoints


def measuring(
    nlp: Language, output: Path, inputs: Sequence[object], processes: int
) -> AbstractContextManager[Checkpoints]:
    """The checkpoints of a step that measures `nlp`. A transformer has threads of its own."""
    pipeline = nlp.to_bytes(exclude=["vocab", "tokenizer"])
    return resumable(output, [pipeline, *inputs], 1 if encoder_in(nlp) else processes)


def write_weights(state: weights.State, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(weights.dumps(state))
