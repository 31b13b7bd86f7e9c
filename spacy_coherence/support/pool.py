"""Worker processes whose death costs no work.

`ProcessPoolExecutor` does not tell which task killed a worker, and can hang when one dies in the
middle of its answer. So each worker here has a pipe of its own.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any

from .errors import CoherenceError

Work = Callable[[list[Any]], list[Any]]

_ATTEMPTS = 2
_MOST_LOST_IN_A_ROW = 10


class Lost:
    """The result for an item that kills its worker each time."""


@dataclass(eq=False)
class _Batch:
    items: list[Any]
    attempts: int = 0
    results: list[Any] | None = None


class _Worker:
    def __init__(self, work: Work) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class _Pool:
    def __init__(self, work: Work, size: int) -> None:
        self._work, self._size = work, size
        self._workers: dict[_Worker, _Batch | None] = {}
        self._waiting: deque[_Batch] = deque()
        self._unreported: deque[_Batch] = deque()
        self._lost_in_a_row = 0

    def results(self, batches: Iterator[list[Any]]) -> Iterator[Any]:
        while True:
            # Reading ahead keeps the workers busy. Its limit keeps memory flat.
            while len(self._unreported) < 4 * self._size and (items := next(batches, None)):
                self._unreported.append(_Batch(items))
                self._waiting.append(self._unreported[-1])
                self._exchange(timeout=0)
            if not self._unreported:
                return
            self._exchange(timeout=None if self._unreported[0].results is None else 0)
            if self._unreported[0].results is not None:
                yield from self._unreported.popleft().results or ()

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _exchange(self, timeout: float | None) -> None:
        self._hand_out()
        busy = {worker.pipe: worker for worker, batch in self._workers.items() if batch}
        for pipe in wait(list(busy), timeout) if busy else ():
            self._collect(busy[pipe])  # type: ignore[index]
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and sum(map(bool, self._workers.values())) < self._size:
            idle = (worker for worker, batch in self._workers.items() if not batch)
            worker = next(idle, None) or _Worker(self._work)
            self._workers[worker] = batch = self._waiting.popleft()
            try:
                worker.pipe.send(batch.items)
            except OSError:
                self._bury(worker, batch)

    def _collect(self, worker: _Worker) -> None:
        batch = self._workers[worker]
        assert batch is not None
        try:
            answer = worker.pipe.recv()
        except (EOFError, OSError):
            self._bury(worker, batch)
            return
        if isinstance(answer, Exception):
            raise answer
        batch.results, self._workers[worker], self._lost_in_a_row = answer, None, 0

    def _bury(self, worker: _Worker, batch: _Batch) -> None:
        """Try the batch again, then each of its items alone."""
        worker.stop()
        del self._workers[worker]
        batch.attempts += 1
        if batch.attempts < _ATTEMPTS:
            self._waiting.appendleft(batch)
        elif len(batch.items) > 1:
            place = self._unreported.index(batch)
            self._unreported.remove(batch)
            for item in reversed(batch.items):
                self._waiting.appendleft(_Batch([item]))
                self._unreported.insert(place, self._waiting[0])
        else:
            batch.results = [Lost()]
            self._lost_in_a_row += 1
        if self._lost_in_a_row >= _MOST_LOST_IN_A_ROW:
            raise CoherenceError(
                "The workers are killed whatever they score, as for want of memory. "
                "Use fewer --processes."
            )


def map_batches(work: Work, batches: Iterable[list[Any]], processes: int) -> Iterator[Any]:
    """The result for each item, in order. `work` takes a batch and gives a result for each item."""
    if processes == 1:
        for batch in batches:
            yield from work(batch)
        return
    pool = _Pool(work, processes)
    try:
        yield from pool.results(iter(batches))
    finally:
        pool.stop()


def _serve(work: Work, pipe: Any) -> None:
    # Ctrl+C reaches all processes, and the parent sees to the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            items = pipe.recv()
        except EOFError:
            return
        try:
            answer: Any = work(items)
        except Exception as error:
            answer = error
        pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
