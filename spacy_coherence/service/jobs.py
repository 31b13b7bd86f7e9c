"""What the routes ask of the pipeline. Each gives plain data, and no Doc outlives its job."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from spacy.language import Language

from ..pipeline.coherence import component_of
from ..repair.sentence_order import order
from ..repair.suggestions import suggest
from ..results.coherence import Coherence, result_of
from ..support.errors import CoherenceError
from .incremental import IncrementalPipeline
from .limits import MOST_SENTENCES

_FIRST_TEXT = "Die Stadt baut ein Bad. Es kostet viel. Deshalb prüft sie den Plan."
_MOST_CACHED_WORDS = 5000


class Jobs:
    def __init__(self, nlp: Language) -> None:
        self._nlp, self._analyse, self._component = nlp, IncrementalPipeline(nlp), component_of(nlp)
        # Weights load at first use, and what they add to the vocabulary must outlast the zones.
        result_of(nlp(_FIRST_TEXT)).suggestions(nlp)
        self._caches = _function_caches()

    def score(
        self, text: str, messages: str | None = None, min_confidence: float | None = None
    ) -> dict[str, Any]:
        with self._result(text, messages, min_confidence) as result:
            return result.to_dict()

    def suggest(
        self,
        is_wanted: Callable[[], bool],
        text: str,
        messages: str | None = None,
        min_confidence: float | None = None,
    ) -> list[dict[str, Any]]:
        with self._result(text, messages, min_confidence) as result:
            return [
                {
                    "kind": found.kind,
                    "start": found.span.start_char,
                    "end": found.span.end_char,
                    "gain": found.gain,
                    "message": found.message,
                    "edits": [{"start": a, "end": b, "text": new} for a, b, new in found._edits],
                }
                for found in suggest(result, self._nlp, is_wanted)
            ]

    def order(self, given: str | list[str], k: int, search: str) -> list[dict[str, Any]]:
        if isinstance(given, str):
            with self._result(given) as result:
                given = [span.text for span in result.sentences]
        if len(given) > MOST_SENTENCES:
            raise CoherenceError(
                f"There are {len(given)} sentences, and the server orders up to {MOST_SENTENCES}. "
                "Order fewer, or use `spacy-coherence order`."
            )
        with self._forgetting_words():
            return list(map(asdict, order(self._nlp, given, k, search)))

    @contextmanager
    def _result(
        self, text: str, messages: str | None = None, min_confidence: float | None = None
    ) -> Iterator[Coherence]:
        component = self._component
        defaults = component.messages, component.min_confidence
        component.messages = messages or component.messages
        if min_confidence is not None:
            component.min_confidence = min_confidence
        try:
            with self._forgetting_words():
                yield result_of(self._analyse(text))
        finally:
            component.messages, component.min_confidence = defaults

    @contextmanager
    def _forgetting_words(self) -> Iterator[None]:
        """The vocabulary would keep each word for ever, and the caches are sized for corpora."""
        with self._nlp.memory_zone():
            yield
        for cache in self._caches:
            if cache.cache_info().currsize > _MOST_CACHED_WORDS:
                cache.cache_clear()


def _function_caches() -> set[Any]:
    modules = [m for name, m in list(sys.modules.items()) if name.startswith("spacy_coherence.")]
    return {value for m in modules for value in vars(m).values() if hasattr(value, "cache_clear")}
