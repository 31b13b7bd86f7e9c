"""The weights of saved components."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...score.document import model as documents
from ...support import weights
from ...support.weights import State
from .contextual import CONTEXTUAL_V1
from .one_question import OneQuestion
from .pair_reader import PairReader

_SCALE_OF_FORMAT_1 = ("length_curve", "order_logit", "topic_logit")
# What the factors were tuned to before weights held these numbers. They never change.
_UNSTORED_TUNING = {
    "heading_discounts": [2, 4, 6, 4, 2],
    "chance_by_side": [0, 1e-13, 0.15, 0.55, 1],
    "links_for_full_chance": 6,
    "least_unity": 0.2,
    "repetition_power": 6,
}


def upgrade_weights(kind: str, state: State) -> State:
    """`kind` is a component's factory, or the name of a file beside its main weights."""
    for step in _STEPS.get(kind, ()) if state else ():
        state = step(state)
    return state


def read_weights(kind: str, file: Path) -> bytes:
    """A merger that was saved before it had weights has no folder, and keeps its rules."""
    if kind == "entity_merger" and not file.parent.exists():
        return weights.dumps({})
    return weights.read_bytes(file)


def stand_in_for(file: str) -> bytes | None:
    """For a file that a saved component lacks, unless the shipped one does. A pipeline from before
    the model of whole documents gets its boundaries, and keeps its own scores."""
    if file != documents.WEIGHTS:
        return None
    return weights.dumps(weights.read(weights.SHIPPED / file) | {"is_scored": False})


def _with_named_models(state: State) -> State:
    """Format 1 names neither its models, nor its feature sets, nor its scale."""
    ensemble = state["ensemble"]
    if "models" in ensemble:
        return state
    link = ensemble["link"]
    networks = [_with_named_features(stored) for stored in (link, *link.get("others", ()))]
    calibration = dict(state["calibration"])
    scale = {name: calibration.pop(name) for name in _SCALE_OF_FORMAT_1}
    return state | {
        "calibration": calibration | {"scale": scale, "scale_name": "one_question.v1"},
        "ensemble": {
            "link": {"contextual": None, "topics": None, **link, "networks": networks},
            "models": {key: [f"{key}.v1", model] for key, model in ensemble["others"].items()},
            "grid": ensemble["grid"],
        },
    }


def _with_named_features(network: State) -> State:
    settings = dict(network["settings"])
    settings["features"] = CONTEXTUAL_V1.name if settings.pop("contextual", False) else "link.v1"
    return {"settings": settings, "network": network["network"]}


def _with_rules(state: State) -> State:
    """Weights without topics are those of format 1, which had no resolver."""
    return {"expects_rules": state["ensemble"]["link"]["topics"] is None} | state


def _with_scale(state: State) -> State:
    """Format 1 keeps its own. The first factors had no fluency, and did not store their tuning."""
    calibration = state["calibration"]
    name, scale = calibration["scale_name"], calibration["scale"]
    if name == "factors.v1":
        scale = {"tuning": _UNSTORED_TUNING, "fluency": None} | scale
    elif name == "one_question.v1" and isinstance(scale, dict):
        scale = OneQuestion(**scale)
    return state | {"calibration": calibration | {"scale": scale}}


def _without_ablation(state: State) -> State:
    """A link network listed the groups of features that it was to ignore. No saved one had any."""
    link = state.get("ensemble", state)["link"]
    for network in link["networks"]:
        network["settings"].pop("without", None)
    return state


def _with_reader(state: State) -> State:
    """Format 2 has a model of pairs in the reader's place, and keeps it when it is trained on."""
    stored = state.get("reader") or state.get("pairs")
    return state | {"reader": PairReader(**stored) if stored and "head" in stored else stored}


def _with_context_flag(state: State) -> State:
    """The first taggers saw no features of a token's context."""
    return {"has_context": False} | state


# Oldest first.
_STEPS: dict[str, Sequence[Callable[[State], State]]] = {
    "topo_fields": [_with_context_flag],
    "coherence": [_with_named_models, _with_rules, _with_scale, _without_ablation, _with_reader],
    "coherence_fast": [_with_scale, _without_ablation],
}
