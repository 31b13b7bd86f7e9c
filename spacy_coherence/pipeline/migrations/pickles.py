"""A pickle names the module of its class, and earlier releases had theirs elsewhere."""

import sys
from types import ModuleType

_FORMER_MODULES = (
    "errors",
    "models.terms",
    "pipeline.clause_order",
    "pipeline.grids",
    "pipeline.result",
    "pipeline.sentence_order",
    "pipeline.suggestions",
    "repair.clause_order",
    "repair.sentence_order",
    "results.coherence",
    "results.finding",
    "results.grids",
    "results.suggestion",
)


def stand_in_for_former_modules(package: ModuleType) -> None:
    """The package itself has all their public names."""
    for name in _FORMER_MODULES:
        sys.modules[f"{package.__name__}.{name}"] = package
