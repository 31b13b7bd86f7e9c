"""What the steps of `project.yml` share: the project's folders, and the weights trained so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language

from ...formats.terminal import say
from ...pipeline.coherence import component_of
from ...pipeline.loading import load
from ...pipeline.stored import WEIGHTS_FILE
from ...support import weights
from ...support.checkpoints import Checkpoints, fingerprint, resumable
from ...support.files import replacing
from ..training.parsed_corpora import Reader, reader

ASSETS, CORPUS, METRICS = Path("assets"), Path("corpus/parsed"), Path("metrics")
SOURCES = ASSETS / "sources.json"
WEIGHTS, TRF_WEIGHTS = Path("training/weights"), Path("training/trf")
TOPICS = WEIGHTS / "topics.zip"
# By the name of each shipped file, the one that its step writes.
TRAINED = {
    "topo_fields": WEIGHTS / "topo_fields/model-last/topo_fields" / WEIGHTS_FILE,
    "pronouns": WEIGHTS / "pronouns.zip",
    "coherence": WEIGHTS / "coherence.zip",
    "constituents": WEIGHTS / "constituents.zip",
    "findings": WEIGHTS / "findings.zip",
    "documents": WEIGHTS / "documents.zip",
    "fast": WEIGHTS / "fast.zip",
    "reader": TRF_WEIGHTS / "reader.zip",
    "coherence_trf": TRF_WEIGHTS / "coherence_trf.zip",
}
SCORING = ("topo_fields", "pronouns", "coherence")  # what the default's score rests on
_COMPONENTS = {"topo_fields": "topo_fields", "pronouns": "entity_merger"}

Limit = Annotated[int, typer.Option(help="The most passages of each corpus; 0 for all.")]


def pipeline_with(*names: str, model: str = "de") -> Language:
    """`model` with those weights of `TRAINED`. All others are the shipped ones."""
    nlp = load(model)
    for name in (name for name in names if is_trained(TRAINED[name])):
        nlp.meta["performance"] = {}
        if name == "constituents":
            component_of(nlp)._constituents.read(TRAINED[name])
        elif name == "findings":
            component_of(nlp)._checker.read(TRAINED[name])
        else:
            component: Any = nlp.get_pipe(_COMPONENTS.get(name, "coherence"))
            component.use_weights(weights.read_bytes(TRAINED[name]))
            # Whatever scores a text needs these too.
            if name not in _COMPONENTS and is_trained(TRAINED["documents"]):
                component._documents.read(TRAINED["documents"])
    return nlp


def is_trained(path: Path) -> bool:
    if not path.exists():
        say(f"There is no {path}. The shipped weights take its place.")
    return path.exists()


@contextmanager
def training_on(
    nlp: Language, output: Path, inputs: Sequence[object], limit: int, processes: int
) -> Iterator[tuple[Reader, Checkpoints]]:
    """The corpora with the fields of `nlp`, and the checkpoints of the step that writes `output`.
    `inputs` are the other files and settings that it depends on."""
    tagger = nlp.get_pipe("topo_fields").to_bytes()  # type: ignore[attr-defined]
    texts = fingerprint([tagger, CORPUS])
    cache = Checkpoints.open(Path("training/tagged"), [texts], processes)
    with resumable(output, [texts, limit, *inputs], processes) as checkpoints:
        yield reader(nlp, CORPUS, limit, cache), checkpoints


def write_weights(state: weights.State, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(weights.dumps(state))
