"""The model that `de_trf` had in format 2, which judges two sentences at a time.

Saved pipelines keep their scores by it. No weights can be turned into today's reader's.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from ...score.evidence import Evidence
from ...score.models.terms import Terms
from ...score.models.utterance import Discourse
from ...score.reader import runtime
from ...score.reader.bags import READ_WHOLE, pairs_to_read
from ...support.weights import State

# That the second sentence comes directly after the first, and that it comes anywhere after it.
_JUDGEMENTS = ("pairs_follows", "pairs_before")
# The word pieces that are read of a pair: how the first sentence opens and ends, and the second.
_OPENING, _ENDING, _SECOND = 14, 22, 28
_QUOTES = str.maketrans(dict.fromkeys("„“”«»", '"'))


@dataclass
class PairReader:
    name: str
    revision: str
    adapters: dict[str, np.ndarray]
    head: np.ndarray
    bias: np.ndarray

    def __post_init__(self) -> None:
        runtime.require_packages("The reader of 'de_trf'")

    def add_to(self, evidence: Evidence, utterances: Discourse) -> None:
        judged = self._judge(pairwise(evidence.sentences))
        for name, values in zip(_JUDGEMENTS, judged.T, strict=True):
            evidence.links[name], evidence.order[name] = values, float(values.mean())

    def terms(self, utterances: Discourse, follows: np.ndarray) -> dict[str, Terms]:
        n, texts = len(utterances), [utterance.text for utterance in utterances]
        is_read, judged = pairs_to_read(follows), np.zeros((n, n, len(_JUDGEMENTS)))
        judged[is_read] = self._judge((texts[i], texts[j]) for i, j in np.argwhere(is_read))
        precedes = judged[..., 1] - judged[..., 1].T
        return {
            "pairs": Terms.of(n, follows=judged[..., 0]),
            "pairs_precedence": Terms.of(n, before=precedes / min(n, READ_WHOLE)),
        }

    def to_state(self) -> State:
        return dict(vars(self))

    def _judge(self, pairs: Iterable[tuple[str, str]]) -> np.ndarray:
        model = runtime.load(runtime.Source(self.name, self.revision), "pairs.onnx", self._convert)

        def judged(pair: tuple[str, str]) -> np.ndarray:
            first, second = (model.pieces.of(text.translate(_QUOTES)) for text in pair)
            start, end = model.pieces.start, model.pieces.end
            first = [start, *first[:_OPENING], *first[_OPENING:][-_ENDING:], end]
            second = [*second[:_SECOND], end]
            segments = [0] * len(first) + [1] * len(second)
            (states,) = model.run(first + second, segments, [0, len(first)], **self.adapters)
            return states.ravel() @ self.head + self.bias

        return np.array(runtime.in_threads(judged, list(pairs)), float).reshape(-1, 2)

    def _convert(self, file: Path) -> None:
        from onnx import TensorProto, helper

        from ...score.reader.conversion import Graph

        adapters = self.adapters

        class UnmergedGraph(Graph):
            """Its adapters are inputs. Merged and rounded, they would give other scores."""

            def _dense(self, states: str, name: str) -> str:
                product = super()._dense(states, name)
                if f"{name}.up" not in adapters:
                    return product
                for part in (f"{name}.down", f"{name}.up"):
                    given = helper.make_tensor_value_info(part, TensorProto.FLOAT, [None, None])
                    self._inputs.append(given)
                    states = self._node("MatMul", states, part)
                return self._node("Add", product, states)

        graph = UnmergedGraph(runtime.Source(self.name, self.revision))
        graph.save(file, graph.layers()[-1])
