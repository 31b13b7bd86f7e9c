"""Running a step on each shard on Dask, whatever happens to shards, workers and the scheduler."""

import pickle
import time
import uuid
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from ...formats.terminal import say
from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ...support.progress import bar
from .shards import Report, Shard, Summary

Step = Callable[[Shard, Report], Summary]

_POLL_SECONDS = 0.1
_RESUME = "Finished shards are kept, and the same command goes on from there."


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """`scheduler` is an address, or a `Client`, which stays open."""
    distributed = import_extra("distributed", "Scoring on Dask", "dask")
    if not isinstance(scheduler, str):
        yield scheduler
        return
    try:
        client = distributed.Client(scheduler, set_as_default=False, timeout=15)
    except (OSError, ValueError) as error:
        raise CoherenceError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`."
        ) from error
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close()


def run_steps(client: Any, steps: Sequence[tuple[Step, Shard]], wait: float) -> list[Summary]:
    """A summary for each shard. That of one that failed has no "output", and says why."""
    with _Progress(client, [shard for _, shard in steps]) as progress:
        summaries = _run(client, dict(enumerate(steps)), progress, wait)
        # Dask blames all the tasks that a dying worker had. Alone, each speaks for itself.
        suspects = [index for index, summary in summaries.items() if summary is None]
        for index in suspects if len(suspects) > 1 else ():
            summaries |= _run(client, {index: steps[index]}, progress, wait)
    problem = "it kills its worker each time, as for want of memory. Raise --memory-limit."
    return [
        summaries[index] or _failure(f"{shard.source}: {problem}")
        for index, (_, shard) in enumerate(steps)
    ]


def _run(
    client: Any, steps: dict[int, tuple[Step, Shard]], progress: "_Progress", wait: float
) -> dict[int, Summary | None]:
    # Nested, so that it is sent by value: the scheduler then needs nothing of this library.
    def task(payload: bytes, topic: str, index: int) -> bytes:
        import pickle

        from distributed import get_worker

        worker = get_worker()
        step, shard = pickle.loads(payload)
        try:
            return pickle.dumps(step(shard, lambda done: worker.log_event(topic, [index, done])))
        except Exception as error:
            return pickle.dumps(str(error) or type(error).__name__)

    futures = {
        client.submit(task, pickle.dumps(step), progress.topic, index, pure=False): index
        for index, step in steps.items()
    }
    summaries: dict[int, Summary | None] = {}
    try:
        for batch in _finishing(client, list(futures), wait):
            progress.show()
            for future in batch:
                index = futures[future]
                summaries[index] = summary = _summary_of(future, steps[index][1])
                if summary:
                    progress.finish(index, summary)
    finally:
        # Otherwise a caller's own client would go on with them.
        for future in futures:
            future.release()
    return summaries


def _finishing(client: Any, futures: list[Any], wait: float) -> Iterator[list[Any]]:
    """Those that have finished, at each moment. Ends a wait that cannot end by itself."""
    from distributed import as_completed

    finished, deadline = as_completed(futures, loop=client.loop), None
    while not finished.is_empty():
        yield (batch := finished.next_batch(block=False))
        if batch or _has_workers(client):
            deadline = None
        elif deadline is None:
            deadline = time.monotonic() + wait
            say("The Dask scheduler has no workers. Waiting for one.")
        # A cluster that has asked a job queue for workers may get them much later.
        elif time.monotonic() > deadline and not getattr(client.cluster, "requested", ()):
            raise CoherenceError(
                f"The Dask scheduler has had no workers for {wait:g} s. "
                f"Start some with `dask worker`, or raise --wait. {_RESUME}"
            )
        time.sleep(_POLL_SECONDS)


def _has_workers(client: Any) -> bool:
    if client.status == "running":
        with suppress(Exception):
            return bool(client.nthreads())
    raise _lost()


def _summary_of(future: Any, shard: Shard) -> Summary | None:
    """None if its workers died."""
    from distributed import KilledWorker

    if future.cancelled():
        raise _lost()
    try:
        answer = pickle.loads(future.result())
    except KilledWorker:
        return None
    except (ImportError, AttributeError) as error:
        raise CoherenceError(
            f"A worker lacks this version of the library ({error}). "
            "Install the same spacy-coherence on all workers, and start them again."
        ) from error
    except Exception as error:
        if future.client.status != "running":
            raise _lost() from error
        answer = f"{type(error).__name__}: {error}"
    if isinstance(answer, str):
        return _failure(answer if str(shard.source) in answer else f"{shard.source}: {answer}")
    return answer


def _failure(message: str) -> Summary:
    return {"output": None, "scored": 0, "errors": [message], "skipped": False}


def _lost() -> CoherenceError:
    return CoherenceError(f"The connection to the Dask scheduler was lost. {_RESUME}")


class _Progress:
    """A bar over the bytes of all shards, and a line for each that is scored."""

    def __init__(self, client: Any, shards: list[Shard]) -> None:
        self.topic = f"spacy-coherence-{uuid.uuid4().hex}"
        self._client, self._start = client, time.monotonic()
        self._left = {index: shard.source.stat().st_size for index, shard in enumerate(shards)}
        self._counted: Counter[int] = Counter()
        self._reports: deque[tuple[int, float]] = deque()
        self._count = len(shards)
        self._bar = bar(None, "shards", sum(self._left.values()))
        self._bar.unit, self._bar.unit_scale = "B", True

    def __enter__(self) -> "_Progress":
        self._client.subscribe_topic(self.topic, lambda event: self._reports.append(event[1]))
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()
        with suppress(Exception):
            self._client.unsubscribe_topic(self.topic)

    def show(self) -> None:
        while self._reports:
            index, done = self._reports.popleft()
            if index in self._left:
                self._advance(index, min(int(done), self._left[index]))
        self._bar.update(0)

    def finish(self, index: int, summary: Summary) -> None:
        size = self._left.pop(index)
        if summary.get("skipped"):
            # It took no time, so it says nothing about the rest.
            self._bar.total -= size
        else:
            self._advance(index, size)
        if summary["output"] and "scored" in summary:
            state = "finished earlier" if summary["skipped"] else "scored"
            say(f"{summary['output']}: {summary['scored']} records {state} ({self._outlook()})")

    def _advance(self, index: int, done: int) -> None:
        self._bar.update(done - self._counted[index])
        self._counted[index] = done

    def _outlook(self) -> str:
        shards = f"{self._count - len(self._left)} of {self._count} shards"
        if not self._bar.n:
            return shards
        seconds = (time.monotonic() - self._start) * (self._bar.total / self._bar.n - 1)
        return f"{shards}, {self._bar.format_interval(seconds)} left"
