"""What the configs for `spacy train` name, beside the tagger's corpus reader."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example

from ..formats.records import read_texts
from ..pipeline.base import BASE_PIPELINES
from ..pipeline.coherence import Fit
from ..pipeline.loading import load
from ..pipeline.meta import write_meta
from ..pipeline.standalone import names_of
from ..support.errors import CoherenceError
from .adaptation import adapt, grid_settings


def make_text_corpus(
    path: Path | None, text_column: str | None = None
) -> Callable[[Language], Iterable[Example]]:
    """Read DocBins, or texts from any file or folder that the commands read."""
    return partial(_read_examples, path, text_column)


def _read_examples(path: Path | None, text_column: str | None, nlp: Language) -> list[Example]:
    if path is None or not Path(path).exists():
        raise CoherenceError(f"There are no texts at {path}. Set --paths.train and --paths.dev.")
    if Path(path).suffix == ".spacy" or any(Path(path).rglob("*.spacy")):
        return list(Corpus(path)(nlp))
    return [Example(nlp.make_doc(t), nlp.make_doc(t)) for t in read_texts([path], text_column)]


def make_adaptation(
    representation: str | None = None, transition_length: int = 3, salience: int = 0
) -> Fit:
    """The fitting of `train`, with its settings for the entity grid's ranker."""

    def fit(nlp: Language, texts: list[str]) -> None:
        adapt(nlp, texts, grid_settings(nlp, representation, transition_length, salience))

    return fit


def make_filled_optimizer() -> Callable[[Language], None]:
    """`spacy debug data` builds the optimizer without filling in its variables."""

    def fill(nlp: Language) -> None:
        nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]

    return fill


def make_whole_pipeline(base: str | None = None) -> Callable[[Language], Language]:
    """Before saving, add what the trained components lack for raw text, and our meta."""

    def complete(trained: Language) -> Language:
        # spaCy notes a zero for each figure that the config leaves out.
        asked = trained.config["training"]["score_weights"]
        noted = trained.meta.get("performance", {})
        figures = {name: value for name, value in noted.items() if asked.get(name) is not None}
        whole = trained if names_of(trained, "coherence") else _around_tagger(trained, base)
        write_meta(whole, "coherence_trained", base or BASE_PIPELINES["de"], figures)
        return whole

    return complete


def _around_tagger(trained: Language, base: str | None) -> Language:
    (name,) = names_of(trained, "topo_fields")
    settings = dict(trained.config.interpolate()["components"][name])
    del settings["factory"]
    settings["shipped_weights"] = False
    reading = {"fields_key": settings["spans_key"]}
    config = {"topo_fields": settings, "entity_merger": reading, "coherence": reading}
    whole = load(base=None if base == BASE_PIPELINES["de"] else base, config=config)
    whole.get_pipe("topo_fields").from_bytes(trained.get_pipe(name).to_bytes())  # type: ignore[attr-defined]
    return whole
