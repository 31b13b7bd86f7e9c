"""One thread that does all the heavy work, behind a bounded queue."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

MOST_SHORT = 32
MOST_LONG = 8
# Short jobs go first, but not so many in a row that a long one never has its turn.
_SHORT_IN_A_ROW = 16


class QueueFullError(Exception):
    pass


class Worker:
    """A pipeline's memory zone and its caches cannot be shared between threads."""

    def __init__(self) -> None:
        self._short: deque[tuple[Future, Callable[[], Any]]] = deque()
        self._long: deque[tuple[Future, Callable[[], Any]]] = deque()
        self._changed = threading.Condition()
        self._streak = 0
        # As a daemon it lets the process end in the middle of a job, which has nothing to save.
        threading.Thread(target=self._run, name="coherence", daemon=True).start()

    def submit(self, job: Callable[[], T], *, is_long: bool) -> Future[T]:
        """Cancelling the future frees its place, unless the job has begun."""
        future: Future[T] = Future()
        queue, limit = (self._long, MOST_LONG) if is_long else (self._short, MOST_SHORT)
        with self._changed:
            for entry in [entry for entry in queue if entry[0].cancelled()]:
                queue.remove(entry)
            if len(queue) >= limit:
                raise QueueFullError
            queue.append((future, job))
            self._changed.notify()
        return future

    def _run(self) -> None:
        while True:
            _fulfil(*self._next())

    def _next(self) -> tuple[Future, Callable[[], Any]]:
        with self._changed:
            self._changed.wait_for(lambda: self._short or self._long)
            if self._long and (not self._short or self._streak >= _SHORT_IN_A_ROW):
                self._streak = 0
                return self._long.popleft()
            self._streak += bool(self._long)
            return self._short.popleft()


def _fulfil(future: Future[T], job: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
