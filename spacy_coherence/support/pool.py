"""Work in several processes, on the standard library's pool."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_work: Callable[[Any], Any] | None = None  # set in a worker alone


def is_worker() -> bool:
    return _work is not None


def in_workers(work: Callable[[T], R], items: Iterable[T], processes: int) -> Iterator[R]:
    """Each item's result, in order. Raises `BrokenProcessPool` if a worker is killed.

    Items and results travel in files: the pool waits for ever if a worker dies while a long
    message is in their pipe.
    """
    running: deque[Future[Path]] = deque()
    with TemporaryDirectory() as folder:
        pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(work,))
        try:
            for number, item in enumerate(items):
                file = Path(folder, str(number))
                file.write_bytes(pickle.dumps(item))
                running.append(pool.submit(_answer, file))
                # Reading ahead keeps the workers busy. Its limit keeps memory flat.
                if len(running) == 4 * processes:
                    yield _taken(running.popleft().result())
            yield from (_taken(future.result()) for future in running)
        finally:
            # What the pool's `kill_workers` does from Python 3.14 on.
            for worker in list(pool._processes.values()):
                worker.kill()
            pool.shutdown()


def _taken(file: Path) -> Any:
    data = file.read_bytes()
    file.unlink()
    return pickle.loads(data)


def _answer(file: Path) -> Path:
    assert _work
    file.write_bytes(pickle.dumps(_work(_taken(file))))
    return file


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # Ctrl+C reaches all processes, and the parent sees to the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
