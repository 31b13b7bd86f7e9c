"""Scoring shards on a Dask cluster. The workers must see the same paths."""

import json
import shutil
import threading
from collections.abc import Iterable, Iterator
from glob import escape
from pathlib import Path
from typing import Any

from ..errors import CoherenceError
from ..extras import missing_extra
from ..files import replacing
from ..io.records import Record, files_in, from_row, read_records
from .local import Scored, output_row, score_records

_SUFFIXES = (".jsonl", ".parquet")
_PARQUET_ROWS = 512
# A worker's threads share one pipeline, which is not made for that.
_ONE_AT_A_TIME = threading.Lock()


def score_shards(
    shards: Iterable[str | Path] | str | Path,
    output: str | Path,
    scheduler: Any,
    *,
    model: str | Path = "de",
    text_column: str = "text",
) -> list[dict[str, Any]]:
    """Score JSONL or Parquet shards, and write a shard of the same name to `output` for each.

    shards: files, or folders of them.
    scheduler: a `distributed.Client`, or the address of a scheduler.
    Returns for each shard its "output", the number "scored", its "errors", and whether it was
    "skipped" because an earlier run had finished it.
    """
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("Scoring on Dask", "dask") from error
    folder = Path(output).resolve()
    sources = _sources([shards] if isinstance(shards, str | Path) else shards, folder)
    name = (
        str(Path(model).resolve())
        if isinstance(model, Path) or Path(model, "config.cfg").is_file()
        else model
    )
    try:
        client = (
            Client(scheduler, set_as_default=False, timeout=15)
            if isinstance(scheduler, str)
            else scheduler
        )
    except (OSError, ValueError) as error:
        raise CoherenceError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`."
        ) from error
    try:
        futures = [
            client.submit(_score_shard, s, folder / s.name, name, text_column, pure=False)
            for s in sources
        ]
        summaries = client.gather(futures)
    finally:
        if client is not scheduler:
            client.close()
    for source in sources:
        # A worker that was killed leaves its draft behind.
        for draft in folder.glob(f".{escape(source.name)}.*"):
            shutil.rmtree(draft, ignore_errors=True)
    return summaries


def _sources(paths: Iterable[str | Path], output: Path) -> list[Path]:
    sources = [file.resolve() for path in paths for file in files_in(Path(path), _SUFFIXES)]
    names: set[str] = set()
    for source in sources:
        if not source.is_file() or source.suffix.lower() not in _SUFFIXES:
            raise CoherenceError(f"{source} is not a .jsonl or .parquet file. Check the path.")
        if source.name in names or source.parent == output:
            raise CoherenceError(
                f"Scoring {source} would overwrite {output / source.name}. Give each shard a name "
                "of its own, and an output folder apart from the input."
            )
        names.add(source.name)
    if not sources:
        raise CoherenceError("There is no .jsonl or .parquet file to score. Check the paths.")
    return sources


def _score_shard(source: Path, target: Path, model: str, text_column: str) -> dict[str, Any]:
    receipt = target.parent / ".finished" / f"{target.name}.done"
    status = source.stat()
    task = [status.st_size, status.st_mtime_ns, model, text_column]
    if (
        target.exists()
        and receipt.exists()
        and (done := json.loads(receipt.read_text()))["task"] == task
    ):
        return done["summary"] | {"output": str(target), "skipped": True}
    summary: dict[str, Any] = {"output": str(target), "scored": 0, "errors": [], "skipped": False}

    def score(records: Iterable[Record]) -> Iterator[Scored]:
        for record, result in score_records(records, model):
            summary["scored"] += not record.error
            summary["errors"] += [f"{record.place}: {record.error}."] if record.error else []
            yield record, result

    with _ONE_AT_A_TIME, replacing(target) as draft:
        if source.suffix.lower() == ".jsonl":
            with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
                rows = (output_row(*s) for s in score(read_records([source], text_column)) if s[1])
                file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            _score_parquet(source, draft, text_column, score)
    with replacing(receipt) as draft:
        draft.write_text(json.dumps({"task": task, "summary": summary}))
    return summary


def _score_parquet(source: Path, target: Path, text_column: str, score: Any) -> None:
    """All rows stay, with `score`, and with the whole result as JSON in `coherence`."""
    import pyarrow as arrow
    from pyarrow import parquet

    try:
        reader = parquet.ParquetFile(source)
    except arrow.ArrowException as error:
        raise CoherenceError(f"{source} is not a whole Parquet file. Write it again.") from error
    schema = reader.schema_arrow
    if text_column not in schema.names:
        raise CoherenceError(f"{source} has no column '{text_column}'. Name one of {schema.names}.")
    added = [arrow.field("score", arrow.float64()), arrow.field("coherence", arrow.large_string())]
    kept = [
        f.with_name(f"input_{f.name}") if f.name in ("score", "coherence") else f for f in schema
    ]
    row = 1
    with parquet.ParquetWriter(target, arrow.schema([*kept, *added])) as writer:
        for batch in reader.iter_batches(_PARQUET_ROWS):
            texts = enumerate(batch[text_column].to_pylist(), row)
            results = [
                r
                for _, r in score(
                    from_row({text_column: t}, str(source), n, text_column) for n, t in texts
                )
            ]
            columns = [
                [r.get("score") for r in results],
                [json.dumps(r) if r else None for r in results],
            ]
            writer.write_batch(arrow.record_batch([*batch.columns, *columns], schema=writer.schema))
            row += len(batch)
