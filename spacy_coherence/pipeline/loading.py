"""Putting a whole pipeline together."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..support.errors import CoherenceError
from . import factories  # noqa: F401
from .base import BASE_PIPELINES, load_base, own_base, speed_up
from .coherence import component_of
from .front import with_tidying
from .meta import shipped_figures, write_meta
from .standalone import encoder_in, names_of

_OURS = {"de": ("topo_fields", "entity_merger", "coherence"), "en": ("entity_merger", "coherence")}
_TOKENIZER = {"@tokenizers": "spacy_coherence.TidyTokenizer.v1"}
# The arrays of larger batches outgrow the processor's cache, and each needs fresh memory.
_BATCH_SIZE = 16


def load(
    name: str | Path = "de",
    *,
    base: str | Path | Language | None = None,
    proofread: bool = False,
    config: Mapping[str, Mapping[str, Any]] | None = None,
    disable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
) -> Language:
    """Load a pipeline that scores coherence.

    name: "de" for German with the shipped weights, "de_trf" for the same with the reader,
        "de_fast" for scores without a parser, "en" for English without weights, a folder that
        `train` wrote, or an installed package.
    base: the pipeline that "de", "de_trf" or "en" builds on, by name, folder or object.
    proofread: add the checks that need a language model, from the extra `proofread`.
    config: settings by component, such as `{"coherence": {"extension": "cohesion"}}`.
    disable, exclude: components to load but not run, and to leave out, as in `spacy.load`.
    """
    config, disable, exclude = dict(config or {}), _names(disable), _names(exclude)
    if unknown := set(config) - set(_OURS["de"]):
        raise CoherenceError(
            f"There is no component {sorted(unknown)[0]!r}. Configure: {', '.join(_OURS['de'])}."
        )
    if proofread:
        config["coherence"] = {**config.get("coherence", {}), "proofread": True}
    if name == "de_fast":
        nlp = _build_fast(base, config)
    elif name in ("de_trf", *BASE_PIPELINES):
        nlp = _build(str(name), base, config, exclude)
    elif base is not None:
        raise CoherenceError(
            f"'{name}' has its base already. Give base with 'de', 'de_trf' or 'en'."
        )
    else:
        nlp = _open(name, config, exclude)
    if not (exclude or names_of(nlp, "coherence_fast")):
        component_of(nlp)
    for component in nlp.component_names:
        if component in exclude:
            nlp.remove_pipe(component)
        elif component in disable:
            nlp.disable_pipe(component)
    return nlp if isinstance(base, Language) else speed_up(nlp)


def _names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _open(
    name: str | Path, config: Mapping[str, Mapping[str, Any]], exclude: list[str]
) -> Language:
    is_package = isinstance(name, str) and spacy.util.is_package(name)
    if not (is_package or Path(name, "config.cfg").is_file()):
        raise CoherenceError(
            f"There is no pipeline '{name}'. Give 'de', 'de_trf', 'de_fast', 'en', an installed "
            "package, or a folder that `spacy-coherence train` wrote."
        )
    overrides = {f"components.{c}.{key}": value for c in config for key, value in config[c].items()}
    try:
        return spacy.load(name, config=overrides, exclude=exclude)
    except CoherenceError:
        raise
    except (OSError, ValueError, EOFError, AttributeError) as error:
        raise CoherenceError(
            f"The pipeline {name} cannot be loaded ({error}). Train or install it again."
        ) from error


def _build_fast(base: object, config: Mapping[str, Mapping[str, Any]]) -> Language:
    settings = dict(config.get("coherence", {}))
    if settings.get("checks") is False:  # it has none anyway
        del settings["checks"]
    unknown = {*config} - {"coherence"} or {*settings} - {"extension", "shipped_weights"}
    if unknown or base is not None:
        raise CoherenceError(
            f"'de_fast' has no parser, and so no {min(unknown, default='base')}. "
            "Use spacy_coherence.load()."
        )
    nlp = spacy.blank("de", config={"nlp": {"tokenizer": _TOKENIZER}})
    nlp.add_pipe("coherence_fast", "coherence", config=settings)
    write_meta(nlp, "coherence_fast", "a blank German pipeline", {})
    return nlp


def _build(
    name: str,
    base: str | Path | Language | None,
    config: Mapping[str, Mapping[str, Any]],
    exclude: list[str],
) -> Language:
    lang = name.removesuffix("_trf")
    nlp = load_base(BASE_PIPELINES[lang]) if base is None else own_base(base)
    base_name = f"{nlp.lang}_{nlp.meta['name']}"
    if nlp.lang != lang:
        raise CoherenceError(f"The base is for '{nlp.lang}'. Give one for '{lang}'.")
    if taken := set(_OURS[lang]) & set(nlp.component_names):
        raise CoherenceError(
            f"The base has '{min(taken)}' already. Give one without our components."
        )
    reader = {"shipped_weights": "de_trf"} if name == "de_trf" else {}
    _extend(nlp, {**config, "coherence": {**reader, **config.get("coherence", {})}})
    if encoder_in(nlp) or base is None:
        nlp.batch_size = nlp.config["nlp"]["batch_size"] = _BATCH_SIZE
    if (base is not None or name == "de_trf") and "coherence" not in exclude:
        # Reading the weights now shows at once whether the vectors fit, and the extra is there.
        component_of(nlp)._load_pending()
    has_other_weights = any({"shipped_weights", "order_free"} & set(c) for c in config.values())
    is_measured = base_name == BASE_PIPELINES[lang] and not has_other_weights
    size = "trf" if name == "de_trf" else base_name.rpartition("_")[2]
    write_meta(nlp, f"coherence_{size}", base_name, shipped_figures(name) if is_measured else {})
    return nlp


def _extend(nlp: Language, config: Mapping[str, Mapping[str, Any]]) -> None:
    """Put our front before a base pipeline, and our components after it."""
    # Ours takes over the rules of spaCy's tokenizer. One of another kind stays.
    if type(nlp.tokenizer) is Tokenizer:
        nlp.tokenizer = with_tidying(nlp.tokenizer)
        nlp.config["nlp"]["tokenizer"] = dict(_TOKENIZER)
    nlp.add_pipe("coherence_tidy", first=True, config={"mark_sentences": nlp.lang == "de"})
    nlp.add_pipe("coherence_restore")
    for name in _OURS[str(nlp.lang)]:
        defaults = {"representation": "subj/obj"} if (nlp.lang, name) == ("en", "coherence") else {}
        nlp.add_pipe(name, config={**defaults, **config.get(name, {})})


def save(nlp: Language, folder: Path) -> None:
    """Write a pipeline that holds its own weights, whatever later releases ship."""
    nlp.to_disk(folder)
    config = nlp.config.copy()
    for settings in config["components"].values():
        if "shipped_weights" in settings:
            settings["shipped_weights"] = False
    config.to_disk(folder / "config.cfg")
