"""Long work in pieces: each finished piece outlasts a stop, and several can run at once."""

import hashlib
import multiprocessing
import pickle
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from .errors import CoherenceError
from .files import replacing
from .pool import in_workers, is_worker
from .progress import progress

T = TypeVar("T")
R = TypeVar("R")

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Checkpoints:
    """A piece's name must tell it from all others. Without a `folder`, nothing is kept."""

    folder: Path | None = None
    processes: int = 1

    @classmethod
    def open(cls, home: Path, inputs: Iterable[object], processes: int = 1) -> Self:
        """Whatever other `inputs` or other code left in `home` is removed."""
        folder = home / fingerprint([*sorted(_PACKAGE.rglob("*.py")), *inputs])
        for stale in set(home.glob("*")) - {folder}:
            shutil.rmtree(stale)
        return cls(folder, processes)

    def once(self, name: str, compute: Callable[[], R]) -> R:
        if self._has(name):
            return pickle.loads(self._file(name).read_bytes())
        result = compute()
        if self.folder:
            with replacing(self._file(name)) as draft:
                draft.write_bytes(pickle.dumps(result))
        return result

    def map(self, name: str, work: Callable[[T], R], pieces: Sequence[T]) -> list[R]:
        def result(index: int) -> R:
            return self.once(f"{name} {index}", lambda: work(pieces[index]))

        missing = [index for index in range(len(pieces)) if not self._has(f"{name} {index}")]
        results = progress(in_processes(result, missing, self.processes), name, len(missing))
        fresh = dict(zip(missing, results, strict=True))
        return [fresh[index] if index in fresh else result(index) for index in range(len(pieces))]

    def together(self, name: str, *computations: Callable[[], Any]) -> list[Any]:
        return self.map(name, lambda compute: compute(), computations)

    def map_each(
        self, name: str, work: Callable[[T], R], items: Sequence[T], size: int = 16
    ) -> list[R]:
        """For quick items, of which `size` make a piece."""
        done = self.map(name, lambda piece: [work(item) for item in piece], pieces_of(items, size))
        return [result for results in done for result in results]

    def _has(self, name: str) -> bool:
        return self.folder is not None and self._file(name).exists()

    def _file(self, name: str) -> Path:
        assert self.folder
        return self.folder / f"{fingerprint([name])}.pickle"


NO_CHECKPOINTS = Checkpoints()


@contextmanager
def resumable(output: Path, inputs: Iterable[object], processes: int = 1) -> Iterator[Checkpoints]:
    """The checkpoints lie beside `output` until the block succeeds. `inputs` are all the files,
    folders and settings that the result depends on."""
    home = output.with_name(f"{output.name}.checkpoints")
    yield Checkpoints.open(home, inputs, processes)
    shutil.rmtree(home, ignore_errors=True)


def pieces_of(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_processes(work: Callable[[T], R], items: Sequence[T], processes: int) -> Iterator[R]:
    """Workers inherit `work` and the items by a fork. Where there is none, one process does all."""
    can_fork = multiprocessing.get_start_method() == "fork" and not is_worker()
    if min(processes, len(items)) < 2 or not can_fork:
        yield from map(work, items)
        return
    try:
        yield from in_workers(lambda index: work(items[index]), range(len(items)), processes)
    except BrokenExecutor as error:
        message = "A worker is killed, as for want of memory. Use fewer processes."
        raise CoherenceError(message) from error


def fingerprint(inputs: Iterable[object]) -> str:
    """Of a path, the content counts."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path) and item.is_dir():
            files = (path for path in sorted(item.rglob("*")) if "__pycache__" not in path.parts)
            item = fingerprint(path for path in files if path.is_file())
        elif isinstance(item, Path) and item.is_file():
            item = item.read_bytes()
        data = item if isinstance(item, bytes) else repr(item).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]
