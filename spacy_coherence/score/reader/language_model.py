"""The masked language model as it was published, which fills a gap."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import runtime
from .runtime import Loaded, Source

_GRAPH = "gaps-1.onnx"  # a new name for each change to the conversion
_REMEMBERED = 8192
# The chance of a word that the model can only write in several pieces.
UNKNOWN = -30.0


class Gap(NamedTuple):
    """The words around a gap, and how many word pieces of each side are read."""

    before: Sequence[str]
    after: Sequence[str]
    reach: tuple[int, int] = (80, 32)


class LanguageModel:
    """Each text is read alone: in a batch, the rounding would depend on the others."""

    def __init__(self, *source: str) -> None:
        runtime.require_packages("The proofreader")
        self.source = Source(*source)

    def fill(self, gap: Gap, words: Sequence[str]) -> np.ndarray:
        """Each word's log-chance in the gap, with a capital or without."""
        pieces, (left, right) = _loaded(self.source).pieces, gap.reach
        before, after = (pieces.of(" ".join(s)) for s in (gap.before[-left:], gap.after[:right]))
        return _fill(self.source, tuple(before[-left:]), tuple(after[:right]), tuple(words))


@lru_cache(maxsize=_REMEMBERED)
def _fill(
    source: Source, before: tuple[int, ...], after: tuple[int, ...], words: tuple[str, ...]
) -> np.ndarray:
    """Gaps are remembered, so that checking a text again after an edit costs little."""
    model = _loaded(source)
    text = [model.pieces.start, *before, model.pieces.mask, *after, model.pieces.end]
    ((chances,),) = model.run(text, [0] * len(text), [len(before) + 1])
    found = []
    for word in words:
        forms = {model.pieces.id_of(form) for form in (word.lower(), word.title())}
        rows = sorted(row for row in forms if row is not None)
        found.append(np.logaddexp.reduce(chances[rows]) if rows else UNKNOWN)
    return np.array(found, float)


def _loaded(source: Source) -> Loaded:
    return runtime.load(source, _GRAPH, partial(_convert, source))


def _convert(source: Source, file: Path) -> None:
    from .conversion import Graph

    graph = Graph(source)
    graph.save(file, graph.log_chances(graph.predicted(graph.layers()[-1])))
