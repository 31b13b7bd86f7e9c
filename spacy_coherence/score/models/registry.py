"""The contract for models that give terms, and the names under which weights store them."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from ...support.errors import CoherenceError
from ...support.weights import State
from .content import ContentModel
from .entity_transitions import EntityTransitionModel
from .ibm1 import Ibm1
from .link.order_features import ORDER_FEATURES
from .terms import Terms
from .utterance import Discourse

# These are keys of `scores`, or of the weights for ordering, without being such models.
_TAKEN = (
    "link",
    "precedence",
    "grid",
    "score",
    "order",
    "belonging",
    "unity",
    "variety",
    "fluency",
    "pairs",
    "pairs_precedence",
    "pairs_follows",
    "pairs_before",
    "pairs_opens",
    *ORDER_FEATURES,
)


class TermModel(Protocol):
    """Its class also has `fit(texts, **settings)` and `from_state(state)`, which give one."""

    def terms(self, utterances: Discourse, /) -> Terms: ...
    def to_state(self) -> State: ...


class Registered(NamedTuple):
    name: str
    model: Any
    settings: dict[str, Any]
    languages: Collection[str]

    @property
    def key(self) -> str:
        """In `scores`: the name without its version."""
        return self.name.rpartition(".")[0]


class Fitted(NamedTuple):
    name: str
    model: TermModel


MODELS: dict[str, Registered] = {}


def register_model(
    name: str, model: type, *, languages: Collection[str] = ("de", "en"), **settings: Any
) -> None:
    """Add a model, which `train` then fits and weighs beside the others.

    name: with a version, such as "length.v1". `scores` has it without.
    model: a class with `fit(texts, **settings)`, `terms(sentences)`, `to_state()` and
        `from_state(state)`.
    """
    entry = Registered(name, model, settings, languages)
    if not re.fullmatch(r"\w+\.v\d+", name) or entry.key in _TAKEN:
        raise CoherenceError(
            f"A model cannot be called '{name}'. Give a name with a version, such as 'length.v1', "
            f"other than {', '.join(_TAKEN)}."
        )
    missing = [m for m in ("fit", "terms", "to_state", "from_state") if not hasattr(model, m)]
    if missing:
        raise CoherenceError(f"The model '{name}' lacks {', '.join(missing)}. Define them.")
    # A notebook's cell that runs again defines its class anew.
    if name in MODELS and MODELS[name].model.__qualname__ != model.__qualname__:
        raise CoherenceError(f"There is a model '{name}' already. Choose another name or version.")
    MODELS[name] = entry


def fit_models(texts: Sequence[Discourse], **settings: dict[str, Any]) -> dict[str, Fitted]:
    """By key, the latest version of each model for the texts' language. So are the `settings`."""
    by_version = sorted(MODELS.values(), key=lambda entry: int(entry.name.rpartition(".v")[2]))
    latest = {e.key: e for e in by_version if texts[0][0].sentence.lang in e.languages}
    return {
        key: Fitted(entry.name, entry.model.fit(texts, **entry.settings | settings.get(key, {})))
        for key, entry in latest.items()
    }


def restore_model(name: str, state: State) -> Fitted:
    if name not in MODELS:
        raise CoherenceError(
            f"The weights hold the model '{name}', which is not registered. Call register_model() "
            "before loading them, as for training, or upgrade spacy-coherence."
        )
    return Fitted(name, MODELS[name].model.from_state(state))


register_model("ibm1.v1", Ibm1)
register_model("ibm1_inverse.v1", Ibm1, inverse=True)
register_model("content.v1", ContentModel)
register_model("entity_roles.v1", EntityTransitionModel, representation="subj/obj")
register_model(
    "entity_fields.v1", EntityTransitionModel, languages=("de",), representation="topf/pp"
)
