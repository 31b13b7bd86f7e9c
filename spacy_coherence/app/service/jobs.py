"""What the routes ask of the pipeline. Each gives plain data, and no Doc outlives its job."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from spacy.language import Language

from ...findings.registry import CHECKS
from ...formats.settings import applied
from ...pipeline.coherence import component_of
from ...pipeline.repair.sentence_order import order, sentences_in
from ...pipeline.repair.suggestions import suggest
from ...pipeline.results.coherence import Coherence, result_of
from ...support.errors import CoherenceError
from ...support.ops import no_collection
from .incremental import IncrementalPipeline
from .limits import MOST_SENTENCES

_FIRST_TEXT = "Die Stadt baut ein Bad. Es kostet viel. Deshalb prüft sie den Plan."
_MOST_CACHED_WORDS = 5000


class Jobs:
    def __init__(self, nlp: Language) -> None:
        self._nlp, self.analyse, component = nlp, IncrementalPipeline(nlp), component_of(nlp)
        self.selection, component.checks = component.selection, True
        self.name = f"{nlp.lang}_{nlp.meta['name']}"
        self.has_reader = bool(component._trained and component._trained.reader)
        # Weights load at first use, and what they add to the vocabulary must outlast the zones.
        result_of(nlp(_FIRST_TEXT)).suggestions(nlp)
        self._caches = _function_caches()

    @no_collection()
    def score(self, text: str, **settings: Any) -> dict[str, Any]:
        with self._result(text, **settings) as result:
            return result.to_dict()

    def suggest(
        self, is_wanted: Callable[[], bool], text: str, **settings: Any
    ) -> list[dict[str, Any]]:
        with self._result(text, **settings) as result:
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
            with self._forgetting_words():
                given = sentences_in(self._nlp, given)
        if len(given) > MOST_SENTENCES:
            raise CoherenceError(
                f"There are {len(given)} sentences, and the server orders up to {MOST_SENTENCES}. "
                "Order fewer, or use `spacy-coherence order`."
            )
        with self._forgetting_words():
            return list(map(asdict, order(self._nlp, given, k, search)))

    @contextmanager
    def _result(
        self, text: str, switches: Mapping[str, bool] | None = None, **settings: Any
    ) -> Iterator[Coherence]:
        """`switches` turn checks on or off, by their codes."""
        for key, is_on in (("select", True), ("ignore", False)):
            settings[key] = [code for code in CHECKS if (switches or {}).get(code) is is_on]
        with applied(self._nlp, settings), self._forgetting_words():
            yield result_of(self.analyse(text))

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
