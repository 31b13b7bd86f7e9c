"""The component factories.

spaCy imports this module for every user in the environment, so it stays light: each factory
imports its component only when it is called.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from weakref import WeakSet

from spacy.language import Language
from thinc.api import Model

from ..support.errors import CoherenceError
from .meta import note_licence
from .migrations.configs import upgrade_checks, upgrade_tagger_weights

# Suggestions are checked with the pipeline that scored the text, which a Doc does not know.
LIVE_PIPELINES: WeakSet[Language] = WeakSet()

_FIELD_NETWORK = {
    "@architectures": "spacy_coherence.FieldNetwork.v1",
    "width": 64,
    "depth": 4,
    "rows": 12000,
}


@Language.factory(
    "topo_fields",
    assigns=["doc.spans", "token._.field", "token._.fields"],
    requires=["token.tag", "token.morph", "token.lemma", "token.dep"],
    default_config={
        "model": _FIELD_NETWORK,
        "spans_key": "fields",
        "extension": "field",
        "shipped_weights": True,
        "scorer": {"@scorers": "spacy_coherence.field_scorer.v1"},
    },
    default_score_weights={
        "fields_f": 1.0,
        "fields_p": 0.0,
        "fields_r": 0.0,
        "fields_per_type": None,
    },
)
def make_topo_fields(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    extension: str,
    shipped_weights: bool | str,
    scorer: Callable | None,
) -> Any:
    from .tagger import TopoFields

    shipped_weights = upgrade_tagger_weights(shipped_weights)
    if shipped_weights:
        note_licence(nlp)
    return TopoFields(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        extension=extension,
        shipped_weights=_shipped_file("topo_fields", shipped_weights),
        scorer=scorer,
    )


@Language.factory(
    "entity_merger",
    assigns=["doc.spans", "doc._.merger_chains"],
    requires=["token.tag", "token.morph", "token.lemma", "token.dep"],
    default_config={
        "spans_key": "mentions",
        "fields_key": "fields",
        "order_free": False,
        "shipped_weights": True,
    },
    default_score_weights={"merger_f": None, "merger_p": None, "merger_r": None},
)
def make_entity_merger(
    nlp: Language,
    name: str,
    spans_key: str,
    fields_key: str,
    order_free: bool,
    shipped_weights: bool,
) -> Any:
    from .merger import EntityMerger

    if shipped_weights:
        note_licence(nlp)
    return EntityMerger(
        name,
        spans_key=spans_key,
        fields_key=fields_key,
        order_free=order_free,
        shipped_weights=shipped_weights and nlp.lang == "de",
    )


@Language.factory(
    "coherence",
    assigns=["doc._.coherence"],
    requires=["doc.spans", "doc._.merger_chains"],
    default_config={
        "extension": "coherence",
        "representation": "topf/pp",
        "fields_key": "fields",
        "mentions_key": "mentions",
        "shipped_weights": True,
        "messages": "en",
        "min_confidence": 0.5,
        "checks": True,
        "proofread": False,
        "select": [],
        "ignore": [],
        "ignore_words": [],
    },
    default_score_weights={"coherence_shuffle_acc": 0.0},
)
def make_coherence(
    nlp: Language,
    name: str,
    extension: str,
    representation: str,
    fields_key: str,
    mentions_key: str,
    shipped_weights: bool | str,
    messages: str,
    min_confidence: float,
    checks: bool,
    proofread: bool,
    select: Sequence[str],
    ignore: Sequence[str],
    ignore_words: Sequence[str],
) -> Any:
    from .coherence import CoherenceComponent

    LIVE_PIPELINES.add(nlp)
    note_licence(nlp)  # the checks' weights are the shipped ones in any case
    return CoherenceComponent(
        nlp.vocab,
        name,
        extension=extension,
        representation=representation,
        fields_key=fields_key,
        mentions_key=mentions_key,
        shipped_weights=_shipped_file("coherence", nlp.lang == "de" and shipped_weights),
        messages=messages,
        min_confidence=min_confidence,
        checks=checks,
        proofread=proofread,
        ignore_words=ignore_words,
        nlp=nlp,
        **upgrade_checks({"select": select, "ignore": ignore}),
    )


@Language.factory(
    "coherence_fast",
    assigns=["doc._.coherence"],
    default_config={"extension": "coherence", "shipped_weights": True},
)
def make_fast_coherence(nlp: Language, name: str, extension: str, shipped_weights: bool) -> Any:
    from .fast import FastCoherence

    if shipped_weights:
        note_licence(nlp)
    return FastCoherence(nlp.vocab, name, extension=extension, shipped_weights=shipped_weights)


# Off by default, so that a pipeline saved without this setting parses as it did.
@Language.factory("coherence_tidy", default_config={"mark_sentences": False})
def make_tidy(nlp: Language, name: str, mark_sentences: bool) -> Callable:
    from .front import tidy_copy

    return partial(tidy_copy, mark_sentences=mark_sentences)


@Language.factory("coherence_restore")
def make_restore(nlp: Language, name: str) -> Callable:
    from .front import restore_original

    return restore_original


def _shipped_file(component: str, setting: bool | str) -> str | None:
    if setting not in (True, False, "de_trf"):
        raise CoherenceError(f"shipped_weights must be true, false or 'de_trf', not {setting!r}.")
    return f"{component}{'_trf' * (setting == 'de_trf')}.zip" if setting else None
