"""What a worker of a cluster does with one shard."""

import json
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from ...formats.file_names import format_of
from ...formats.folders import RECEIPTS
from ...formats.record import Record
from ...formats.records import read_files
from ...formats.tables.parquet import blank_record
from ...support.errors import CoherenceError
from ...support.files import replacing
from .filtering import split_records, with_ratings
from .identity import identity_of
from .local import Scored, forget_pipeline, score_records
from .ratings import Cutoff, Screen, rating_of, rating_view, store_ratings
from .scores import write_scores

Summary = dict[str, Any]
# Is told how many bytes of the shard are done.
Report = Callable[[float], None]

# A worker's threads share one pipeline, which is not made for that.
_ONE_AT_A_TIME = threading.Lock()
_REPORT_SECONDS = 2
_loaded_identity = ""


@dataclass(frozen=True)
class Shard:
    """`name` is the path of its output, inside the `output` folder."""

    source: Path
    name: Path
    output: Path
    model: str
    text_column: str

    @property
    def target(self) -> Path:
        return self.output / self.name

    @property
    def ratings(self) -> Path:
        return self.output / RECEIPTS / f"{self.name}.ratings"

    @property
    def receipt(self) -> Path:
        return self.output / RECEIPTS / f"{self.name}.done"

    @property
    def format(self) -> str:
        return str(format_of(self.name))


def score_shard(shard: Shard, report: Report) -> Summary:
    def write(results: Iterator[Scored], like: Record | None) -> None:
        write_scores(results, shard.target, shard.format, like, is_shard=True)

    return _once(shard, shard.target, write, {}, report)


def rate_shard(shard: Shard, report: Report) -> Summary:
    def write(results: Iterator[Scored], _: Record | None) -> None:
        with replacing(shard.ratings) as draft:
            store_ratings(map(rating_of, results), draft)

    return _once(shard, shard.ratings, write, {"view": rating_view, "checks": False}, report)


def split_shard(
    shard: Shard, report: Report, cutoff: Cutoff, screen: Screen, rejected: Path | None
) -> Summary:
    like, records = _records(shard, report)
    others = (rejected / shard.name, shard.format) if rejected else None
    rated = with_ratings(records, shard.ratings)
    tally = split_records(rated, cutoff, screen, (shard.target, shard.format), others, like)
    return {"output": str(shard.target), "errors": [], "tally": tally}


def _once(
    shard: Shard,
    product: Path,
    write: Callable[[Iterator[Scored], Record | None], None],
    options: dict[str, Any],
    report: Report,
) -> Summary:
    """Score the shard, unless a receipt shows that the product is what this would give."""
    global _loaded_identity
    identity, status = identity_of(shard.model), shard.source.stat()
    task = [status.st_size, status.st_mtime_ns, identity, shard.text_column]
    with suppress(OSError, ValueError, KeyError):
        done = json.loads(shard.receipt.read_bytes())
        if done["task"] == task and done["product"] == _stamp(product):
            return done["summary"] | {"output": str(shard.target), "skipped": True}
    summary: Summary = {"output": str(shard.target), "scored": 0, "errors": [], "skipped": False}

    def counted(results: Iterable[Scored]) -> Iterator[Scored]:
        for record, result in results:
            if record.error and record.line is None:
                raise CoherenceError(record.complaint)
            summary["scored"] += not record.error
            summary["errors"] += [record.complaint] if record.error else []
            yield record, result

    with _ONE_AT_A_TIME:
        if identity != _loaded_identity:
            forget_pipeline()
            _loaded_identity = identity
        shard.receipt.unlink(missing_ok=True)
        like, records = _records(shard, report)
        write(counted(score_records(records, shard.model, 1, **options)), like)
    with replacing(shard.receipt) as draft:
        draft.write_text(json.dumps({"task": task, "product": _stamp(product), "summary": summary}))
    return summary


def _stamp(product: Path) -> list[Any]:
    return [product.name, product.stat().st_size]


def _records(shard: Shard, report: Report) -> tuple[Record | None, Iterator[Record]]:
    """A record that shows the shard's columns, and all of them."""
    records = read_files([shard.source], shard.text_column)
    first = next(records, None)
    if first is None:
        is_parquet = shard.source.suffix.lower() == ".parquet"
        return blank_record(shard.source) if is_parquet else None, records

    def reporting() -> Iterator[Record]:
        done, due = 0.0, time.monotonic() + _REPORT_SECONDS
        for record in chain([first], records):
            yield record
            done += record.size
            if time.monotonic() > due:
                report(done)
                due = time.monotonic() + _REPORT_SECONDS

    return first, reporting()
