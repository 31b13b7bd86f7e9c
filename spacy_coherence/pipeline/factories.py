"""The component factories.

spaCy imports this module for every user in the environment, so it stays light: each factory
imports its component only when it is called.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

_FIELD_NETWORK = {
    "@architectures": "spacy_coherence.FieldNetwork.v1",
    "width": 64,
    "depth": 4,
    "rows": 12000,
}


@Language.factory(
    "topo_fields",
    assigns=["doc.spans", "token._.field"],
    requires=["token.tag", "token.morph", "token.lemma", "token.dep"],
    default_config={
        "model": _FIELD_NETWORK,
        "spans_key": "fields",
        "extension": "field",
        "shipped_weights": True,
        "scorer": {"@scorers": "spacy_coherence.field_scorer.v1"},
    },
    default_score_weights={"fields_f": 1.0, "fields_p": 0.0, "fields_r": 0.0, "fields_per_type": None},
)
def make_topo_fields(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    extension: str,
    shipped_weights: bool,
    scorer: Callable | None,
) -> Any:
    from .tagger import TopoFields

    shipped = "topo_fields.zip" if shipped_weights else None
    return TopoFields(
        nlp.vocab, model, name, spans_key=spans_key, extension=extension, shipped_weights=shipped, scorer=scorer
    )
