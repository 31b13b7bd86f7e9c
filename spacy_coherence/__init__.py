"""Measure, explain and repair the coherence of German text.

The names in `__all__` are the public interface. Everything in the subpackages is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import CoherenceError
from .pipeline import factories as _factories  # noqa: F401
from .pipeline.extensions import register_result as _register_result

if TYPE_CHECKING:
    from .cluster import score_shards
    from .ordering.idl import Expression, concat, interleave, lock, one_of
    from .pipeline.clause_order import ClauseOrder, order_constituents
    from .pipeline.grids import Entity, Grid, Mention
    from .pipeline.loading import load
    from .pipeline.result import Coherence, Link, Note, Paragraph
    from .pipeline.sentence_order import Insertion, Order, insert, order
    from .pipeline.suggestions import Suggestion
    from .report.page import render
    from .training.adaptation import train

__version__ = "0.1.0"

__all__ = [
    "ClauseOrder",
    "Coherence",
    "CoherenceError",
    "Entity",
    "Expression",
    "Grid",
    "Insertion",
    "Link",
    "Mention",
    "Note",
    "Order",
    "Paragraph",
    "Suggestion",
    "concat",
    "insert",
    "interleave",
    "load",
    "lock",
    "one_of",
    "order",
    "order_constituents",
    "render",
    "score_shards",
    "train",
]

# spaCy imports this package for every user in the environment, so the rest waits until it is used.
_HOMES = {
    "cluster": ("score_shards",),
    "ordering.idl": ("Expression", "concat", "interleave", "lock", "one_of"),
    "pipeline.clause_order": ("ClauseOrder", "order_constituents"),
    "pipeline.grids": ("Entity", "Grid", "Mention"),
    "pipeline.loading": ("load",),
    "pipeline.result": ("Coherence", "Link", "Note", "Paragraph"),
    "pipeline.sentence_order": ("Insertion", "Order", "insert", "order"),
    "pipeline.suggestions": ("Suggestion",),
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


_register_result("coherence", strict=False)
