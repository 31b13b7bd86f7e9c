"""Putting a whole pipeline together."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from thinc.api import Config

from ..errors import CoherenceError
from . import factories  # noqa: F401
from .base import BASE_PIPELINES, load_base
from .coherence import component_of
from .front import with_tidying
from .standalone import encoder_in

_OURS = {"de": ("topo_fields", "entity_merger", "coherence"), "en": ("entity_merger", "coherence")}
ENCODER = "distilbert/distilbert-base-german-cased"
_TAGGER = {"@architectures": "spacy_coherence.FieldTransformer.v1", "name": ENCODER, "layers": 4}
_DE_TRF = {
    "topo_fields": {"model": _TAGGER, "shipped_weights": "de_trf"},
    "coherence": {"shipped_weights": "de_trf"},
}
# The encodings of a batch of Docs wait in memory between the tagger and `coherence`.
_TRANSFORMER_BATCH = 32


def load(
    name: str | Path = "de",
    *,
    proofread: bool = False,
    config: Mapping[str, Mapping[str, Any]] | None = None,
) -> Language:
    """Load a pipeline that scores coherence.

    name: "de" for German with the shipped weights, "de_trf" for the same with a transformer, "en"
        for English without weights, a folder that `train` wrote, or an installed package.
    proofread: add the checks that need a language model, from the extra `trf`.
    config: settings by component, such as `{"coherence": {"extension": "cohesion"}}`.
    """
    config = dict(config or {})
    if unknown := set(config) - set(_OURS["de"]):
        raise CoherenceError(
            f"There is no component {sorted(unknown)[0]!r}. Configure: {', '.join(_OURS['de'])}."
        )
    if proofread:
        config["coherence"] = {**config.get("coherence", {}), "proofread": True}
    if name == "de_trf":
        nlp = _extend(load_base(BASE_PIPELINES["de"]), Config(_DE_TRF).merge(config))
    elif isinstance(name, str) and name in BASE_PIPELINES:
        nlp = _extend(load_base(BASE_PIPELINES[name]), config)
    elif Path(name, "config.cfg").is_file() or (
        isinstance(name, str) and spacy.util.is_package(name)
    ):
        overrides = {
            f"components.{c}.{key}": value for c in config for key, value in config[c].items()
        }
        try:
            nlp = spacy.load(name, config=overrides)
        except CoherenceError:
            raise
        except (OSError, ValueError, EOFError, AttributeError) as error:
            raise CoherenceError(
                f"The pipeline {name} cannot be loaded ({error}). Train or install it again."
            ) from error
    else:
        raise CoherenceError(
            f"There is no pipeline '{name}'. Give 'de', 'de_trf', 'en', an installed package, "
            "or a folder that `spacy-coherence train` wrote."
        )
    component_of(nlp)
    return nlp


def _extend(nlp: Language, config: Mapping[str, Mapping[str, Any]]) -> Language:
    """Put our front before a base pipeline, and our components after it."""
    nlp.tokenizer = with_tidying(nlp.tokenizer)
    nlp.config["nlp"]["tokenizer"] = {"@tokenizers": "spacy_coherence.TidyTokenizer.v1"}
    nlp.add_pipe("coherence_tidy", first=True)
    nlp.add_pipe("coherence_restore")
    for name in _OURS[str(nlp.lang)]:
        defaults = {"representation": "subj/obj"} if (nlp.lang, name) == ("en", "coherence") else {}
        nlp.add_pipe(name, config={**defaults, **config.get(name, {})})
    if encoder_in(nlp):
        nlp.batch_size = nlp.config["nlp"]["batch_size"] = _TRANSFORMER_BATCH
    return nlp


def save(nlp: Language, folder: Path) -> None:
    """Write a pipeline that holds its own weights, whatever later releases ship."""
    nlp.to_disk(folder)
    config = nlp.config.copy()
    for settings in config["components"].values():
        if "shipped_weights" in settings:
            settings["shipped_weights"] = False
    config.to_disk(folder / "config.cfg")
