"""Scoring many records in input order, with flat memory, in one process or several."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from operator import methodcaller
from typing import Any

from spacy.language import Language

from ...formats.record import Record
from ...pipeline.loading import load
from ...pipeline.results.coherence import Coherence, result_of
from ...pipeline.standalone import names_of
from ...support.errors import CoherenceError
from ...support.pool import in_workers

# What is kept of a result. It goes from a worker to its parent, so it is plain data.
View = Callable[[Coherence], dict[str, Any]]
# The record, and the view of its result unless the record has an error.
Scored = tuple[Record, dict[str, Any]]
# From texts, where None stands for a bad record, to their views or errors.
_Work = Callable[[list[str | None]], list[dict[str, Any] | str]]

_WHOLE: View = methodcaller("to_dict")
_BATCH_CHARACTERS = 40_000
_BATCH_RECORDS = 256
_KEPT_WORDS = 50_000
_KILLS = "scoring it kills the worker each time, as for want of memory. Split the text"
_MOST_KILLING_IN_A_ROW = 10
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
    records: Iterable[Record],
    model: str,
    processes: int = 1,
    view: View = _WHOLE,
    checks: bool = True,
) -> Iterator[Scored]:
    """Without `checks`, the results have no findings."""
    work, killing = partial(_score_texts, model, view, checks), 0
    for record, result in _results(work, _batches(records), processes):
        killing = killing + 1 if result == _KILLS else 0
        if killing == _MOST_KILLING_IN_A_ROW:
            raise CoherenceError(
                "The workers are killed whatever they score, as for want of memory. "
                "Use fewer --processes."
            )
        yield (record, result) if isinstance(result, dict) else (replace(record, error=result), {})


def _results(
    work: _Work, batches: Iterator[list[Record]], processes: int
) -> Iterator[tuple[Record, dict[str, Any] | str]]:
    """A worker's death does not tell which batch caused it, so each open one is tried alone."""
    waiting: deque[list[Record]] = deque()

    def texts() -> Iterator[list[str | None]]:
        for batch in batches:
            waiting.append(batch)
            yield _texts_of(batch)

    while True:
        try:
            done = map(work, texts()) if processes == 1 else in_workers(work, texts(), processes)
            for results in done:
                yield from zip(waiting.popleft(), results, strict=True)
            return
        except BrokenExecutor:
            while waiting:
                batch = waiting.popleft()
                yield from zip(batch, _alone(work, _texts_of(batch)), strict=True)


def _alone(work: _Work, texts: list[str | None]) -> Iterator[dict[str, Any] | str]:
    try:
        [results] = in_workers(work, [texts], 1)
        yield from results
    except BrokenExecutor:
        for text in texts:
            yield from _alone(work, [text]) if len(texts) > 1 else [_KILLS]


def _texts_of(batch: list[Record]) -> list[str | None]:
    return [None if record.error else record.text for record in batch]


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


def _score_texts(
    model: str, view: View, checks: bool, texts: list[str | None]
) -> list[dict[str, Any] | str]:
    """For each text the view of its result, or why it has none."""
    if all(text is None for text in texts):
        return [{} for _ in texts]
    nlp = shared_pipeline(model)
    try:
        return _score_together(nlp, view, checks, texts)
    except CoherenceError:
        raise
    except Exception as error:
        # One text that trips the pipeline must not end a run of hours.
        if len(texts) > 1:
            return [
                result for text in texts for result in _score_texts(model, view, checks, [text])
            ]
        return [f"scoring it failed ({type(error).__name__}: {error}). Leave it out, or split it"]


def _score_together(nlp: Language, view: View, checks: bool, texts: list[str | None]) -> list[Any]:
    results: list[Any] = [{} for _ in texts]
    # The zone frees the words of this batch, which the vocabulary would otherwise keep for ever.
    # The first ones stay, since most are common, and the tokenizer remembers nothing in a zone.
    with nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext():
        docs = {}
        for index, text in enumerate(texts):
            try:
                docs.update({} if text is None else {index: nlp.make_doc(text)})
            except CoherenceError as error:
                results[index] = str(error).rstrip(".")
        settings = {name: {"checks": checks} for name in names_of(nlp, "coherence")}
        for index, doc in zip(docs, nlp.pipe(docs.values(), component_cfg=settings), strict=True):
            results[index] = view(result_of(doc))
    return results
