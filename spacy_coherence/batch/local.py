"""Scoring many records in input order, with flat memory, in one process or several."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import Any

from spacy.language import Language

from ..errors import CoherenceError
from ..io.records import LONGEST_TEXT, TOO_LONG, Record
from ..pipeline.loading import load
from ..results.coherence import result_of

# The record, and `Coherence.to_dict()` unless the record has an error.
Scored = tuple[Record, dict[str, Any]]

_BATCH_CHARACTERS = 40_000
_BATCH_RECORDS = 256


@lru_cache(maxsize=1)
def shared_pipeline(model: str) -> Language:
    """Loaded once per process."""
    return load(model)


def score_records(records: Iterable[Record], model: str, processes: int = 1) -> Iterator[Scored]:
    batches = _batches(records)
    if processes == 1:
        for batch in batches:
            yield from _score_batch(batch, model)
        return
    with ProcessPoolExecutor(processes) as pool:
        # `Executor.map` would read all input at once.
        pending: deque[Future[list[Scored]]] = deque()
        for batch in batches:
            pending.append(pool.submit(_score_batch, batch, model))
            if len(pending) > 2 * processes:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()


def output_row(record: Record, result: dict[str, Any]) -> dict[str, Any]:
    """The record's own columns, then ours. A column with one of our names gets a prefix."""
    ours = {"source": record.source, "line": record.line, **result}
    row = {}
    for name, value in record.columns.items():
        while name in ours or name in row:
            name = f"input_{name}"
        row[name] = value
    return row | ours


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        if batch and (size + len(record.text) > _BATCH_CHARACTERS or len(batch) == _BATCH_RECORDS):
            yield batch
            batch, size = [], 0
        batch.append(
            replace(record, text="", error=TOO_LONG) if len(record.text) > LONGEST_TEXT else record
        )
        size += len(record.text)
    yield from [batch] if batch else []


def _score_batch(records: list[Record], model: str) -> list[Scored]:
    if all(record.error for record in records):
        return [(record, {}) for record in records]
    nlp = shared_pipeline(model)
    # The zone frees the words of this batch, which the vocabulary would otherwise keep for ever.
    with nlp.memory_zone():
        docs, checked = [], []
        for record in records:
            try:
                docs += [] if record.error else [nlp.make_doc(record.text)]
                checked.append(record)
            except CoherenceError as error:
                checked.append(replace(record, error=str(error).rstrip(".")))
        results = iter([result_of(doc).to_dict() for doc in nlp.pipe(docs)])
    return [(record, {} if record.error else next(results)) for record in checked]
