"""Scoring and filtering shards on a Dask cluster. The workers must see the same paths."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ...formats.folders import RECEIPTS
from ...support.errors import CoherenceError
from ...support.files import remove_drafts
from .dispatch import connected, run_steps
from .filtering import Tally
from .planning import plan_shards
from .ratings import Cutoff, Screen, cutoffs_for
from .shards import Shard, Summary, rate_shard, score_shard, split_shard


def score_shards(
    shards: Iterable[str | Path] | str | Path,
    output: str | Path,
    scheduler: Any,
    *,
    model: str | Path = "de",
    text_column: str = "text",
    wait: float = 30,
) -> list[dict[str, Any]]:
    """Score shards, such as JSONL or Parquet, and write one of the same name to `output` for each.

    shards: files, or folders of them. The output mirrors their folders.
    scheduler: a `distributed.Client`, or the address of a scheduler.
    wait: how many seconds the scheduler may be without workers.
    Returns for each shard its "output", the number "scored", its "errors", and whether it was
    "skipped" because an earlier run had finished it. A shard that fails as a whole has None as its
    "output", and stops no other. If all fail, that is an error.
    """
    paths = [shards] if isinstance(shards, str | Path) else shards
    planned = plan_shards(paths, Path(output), model, text_column)
    with _running(scheduler, planned, None) as client:
        return _not_all_failed(run_steps(client, [(score_shard, s) for s in planned], wait))


def filter_shards(
    shards: list[Shard],
    scheduler: Any,
    rejected: Path | None,
    rule: Cutoff | float,
    screen: Screen,
    wait: float,
) -> tuple[Tally, list[str]]:
    """`rule` is a cutoff, or the share to keep. Returns the counts, and the errors."""
    rejected = rejected and rejected.resolve()
    with _running(scheduler, shards, rejected) as client:
        ratings = _not_all_failed(run_steps(client, [(rate_shard, s) for s in shards], wait))
        rated = [shard for shard, summary in zip(shards, ratings, strict=True) if summary["output"]]
        files = [shard.ratings for shard in rated]
        cutoffs = (
            [rule] * len(files)
            if isinstance(rule, Cutoff)
            else cutoffs_for(rule, files, screen.min_coverage)
        )
        steps = [partial(split_shard, cutoff=c, screen=screen, rejected=rejected) for c in cutoffs]
        splits = run_steps(client, list(zip(steps, rated, strict=True)), wait)
    tally = Tally()
    for summary in splits:
        tally.add(summary.get("tally", Tally()))
    return tally, [error for summary in ratings + splits for error in summary["errors"]]


@contextmanager
def _running(scheduler: Any, shards: list[Shard], rejected: Path | None) -> Iterator[Any]:
    folders = [shards[0].output, *([rejected] if rejected else [])]
    with connected(scheduler) as client:
        for folder in folders:
            (folder / RECEIPTS).mkdir(parents=True, exist_ok=True)
        try:
            yield client
        finally:
            products = [folder / shard.name for folder in folders for shard in shards]
            remove_drafts([*products, *(p for s in shards for p in (s.ratings, s.receipt))])


def _not_all_failed(summaries: list[Summary]) -> list[Summary]:
    if any(summary["output"] for summary in summaries):
        return summaries
    more = f" No shard of the {len(summaries)} was scored." * (len(summaries) > 1)
    raise CoherenceError(" ".join(summary["errors"][0] for summary in summaries[:5]) + more)
