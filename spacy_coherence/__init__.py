"""Measure, explain and repair the coherence of German text.

The names in `__all__` are the public interface. Everything in the subpackages is private.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .pipeline import factories as _factories  # noqa: F401
from .pipeline.migrations.pickles import stand_in_for_former_modules as _stand_in
from .pipeline.results.extensions import register_result as _register_result
from .support.errors import CoherenceError

if TYPE_CHECKING:
    from .app.batch.cluster import score_shards
    from .app.batch.filtering import reason_to_reject
    from .formats.conllu import to_conllu
    from .formats.report.page import render
    from .ordering.idl import Expression, concat, interleave, lock, one_of
    from .pipeline.loading import load
    from .pipeline.repair.clause_order import ClauseOrder, order_constituents
    from .pipeline.repair.sentence_order import Insertion, Order, insert, order
    from .pipeline.results.coherence import Coherence, Link, Note, Paragraph
    from .pipeline.results.finding import Finding
    from .pipeline.results.grids import Entity, Grid, Mention
    from .pipeline.results.segments import Segment
    from .pipeline.results.suggestion import Suggestion
    from .score.models.registry import register_model
    from .score.models.representations import register_representation
    from .score.models.terms import Terms
    from .training.adaptation import train

__version__ = "0.4.0"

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
    "Segment",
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
    "app.batch.cluster": ("score_shards",),
    "app.batch.filtering": ("reason_to_reject",),
    "score.models.registry": ("register_model",),
    "score.models.representations": ("register_representation",),
    "score.models.terms": ("Terms",),
    "ordering.idl": ("Expression", "concat", "interleave", "lock", "one_of"),
    "pipeline.repair.clause_order": ("ClauseOrder", "order_constituents"),
    "pipeline.results.finding": ("Finding",),
    "pipeline.results.grids": ("Entity", "Grid", "Mention"),
    "pipeline.loading": ("load",),
    "pipeline.results.coherence": ("Coherence", "Link", "Note", "Paragraph"),
    "pipeline.repair.sentence_order": ("Insertion", "Order", "insert", "order"),
    "pipeline.results.segments": ("Segment",),
    "pipeline.results.suggestion": ("Suggestion",),
    "formats.conllu": ("to_conllu",),
    "formats.report.page": ("render",),
    "training.adaptation": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


_stand_in(sys.modules[__name__])
_register_result("coherence", strict=False)
