"""Scoring many records in input order, with flat memory, in one process or several."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from operator import methodcaller
from typing import Any

from spacy.language import Language

from ...formats.record import Record
from ...pipeline.loading import load
from ...pipeline.results.coherence import Coherence, result_of
from ...support.errors import CoherenceError
from ...support.pool import Lost, map_batches

# What is kept of a result. It goes from a worker to its parent, so it is plain data.
View = Callable[[Coherence], dict[str, Any]]
# The record, and the view of its result unless the record has an error.
Scored = tuple[Record, dict[str, Any]]

_WHOLE: View = methodcaller("to_dict")
_BATCH_CHARACTERS = 40_000
_BATCH_RECORDS = 256
_KILLS = "scoring it kills the worker each time, as for want of memory. Split the text"
_LOADED: dict[str, Language] = {}


def shared_pipeline(model: str) -> Language:
    """Loaded once per process."""
    if model not in _LOADED:
        forget_pipeline()
        _LOADED[model] = load(model)
    return _LOADED[model]


def forget_pipeline() -> None:
    _LOADED.clear()


def score_records(
    records: Iterable[Record], model: str, processes: int = 1, view: View = _WHOLE
) -> Iterator[Scored]:
    # Only the texts go to the workers.
    waiting: deque[Record] = deque()

    def batches() -> Iterator[list[str | None]]:
        for batch in _batches(records):
            waiting.extend(batch)
            yield [None if record.error else record.text for record in batch]

    for result in map_batches(partial(_score_texts, model, view), batches(), processes):
        record = waiting.popleft()
        if isinstance(result, dict):
            yield record, result
        else:
            yield replace(record, error=_KILLS if isinstance(result, Lost) else result), {}


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        if batch and (size + len(record.text) > _BATCH_CHARACTERS or len(batch) == _BATCH_RECORDS):
            yield batch
            batch, size = [], 0
        batch.append(record)
        size += len(record.text)
    yield from [batch] if batch else []


def _score_texts(model: str, view: View, texts: list[str | None]) -> list[dict[str, Any] | str]:
    """For each text the view of its result, or why it has none."""
    if all(text is None for text in texts):
        return [{} for _ in texts]
    nlp = shared_pipeline(model)
    try:
        return _score_together(nlp, view, texts)
    except CoherenceError:
        raise
    except Exception as error:
        # One text that trips the pipeline must not end a run of hours.
        if len(texts) > 1:
            return [result for text in texts for result in _score_texts(model, view, [text])]
        return [f"scoring it failed ({type(error).__name__}: {error}). Leave it out, or split it"]


def _score_together(nlp: Language, view: View, texts: list[str | None]) -> list[Any]:
    results: list[Any] = [{} for _ in texts]
    # The zone frees the words of this batch, which the vocabulary would otherwise keep for ever.
    with nlp.memory_zone():
        docs = {}
        for index, text in enumerate(texts):
            try:
                docs.update({} if text is None else {index: nlp.make_doc(text)})
            except CoherenceError as error:
                results[index] = str(error).rstrip(".")
        for index, doc in zip(docs, nlp.pipe(docs.values()), strict=True):
            results[index] = view(result_of(doc))
    return results
