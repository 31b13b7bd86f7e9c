"""Measure, explain and repair the coherence of German text.

The names in `__all__` are the public interface. Everything in the subpackages is private.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

# First, since it must decide on torch before spaCy is imported.
from .support import startup as _startup  # noqa: F401

# isort: split
from .pipeline import factories as _factories  # noqa: F401
from .results.extensions import register_result as _register_result
from .support.errors import CoherenceError

if TYPE_CHECKING:
    from .batch.cluster import score_shards
    from .batch.filtering import reason_to_reject
    from .models.registry import register_model
    from .models.representations import register_representation
    from .models.terms import Terms
    from .ordering.idl import Expression, concat, interleave, lock, one_of
    from .pipeline.loading import load
    from .repair.clause_order import ClauseOrder, order_constituents
    from .repair.sentence_order import Insertion, Order, insert, order
    from .report.conllu import to_conllu
    from .report.page import render
    from .results.coherence import Coherence, Link, Note, Paragraph
    from .results.finding import Finding
    from .results.grids import Entity, Grid, Mention
    from .results.suggestion import Suggestion
    from .training.adaptation import train

__version__ = "0.3.0"

__all__ = [
    "ClauseOrder",
    "Coherence",
    "CoherenceError",
    "Entity",
    "Expression",
    "Finding",
    "Grid",
    "Insertion",
    "Link",
    "Mention",
    "Note",
    "Order",
    "Paragraph",
    "Suggestion",
    "Terms",
    "concat",
    "insert",
    "interleave",
    "load",
    "lock",
    "one_of",
    "order",
    "order_constituents",
    "reason_to_reject",
    "register_model",
    "register_representation",
    "render",
    "score_shards",
    "to_conllu",
    "train",
]

# spaCy imports this package for every user in the environment, so the rest waits until it is used.
_HOMES = {
    "batch.cluster": ("score_shards",),
    "batch.filtering": ("reason_to_reject",),
    "models.registry": ("register_model",),
    "models.representations": ("register_representation",),
    "models.terms": ("Terms",),
    "ordering.idl": ("Expression", "concat", "interleave", "lock", "one_of"),
    "repair.clause_order": ("ClauseOrder", "order_constituents"),
    "results.finding": ("Finding",),
    "results.grids": ("Entity", "Grid", "Mention"),
    "pipeline.loading": ("load",),
    "results.coherence": ("Coherence", "Link", "Note", "Paragraph"),
    "repair.sentence_order": ("Insertion", "Order", "insert", "order"),
    "results.suggestion": ("Suggestion",),
    "report.conllu": ("to_conllu",),
    "report.page": ("render",),
    "training.adaptation": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


# Pickles name the module of their class. These are gone, and this one has all their public names.
for _former in ("clause_order", "grids", "result", "sentence_order", "suggestions"):
    sys.modules[f"{__name__}.pipeline.{_former}"] = sys.modules[__name__]

_register_result("coherence", strict=False)
