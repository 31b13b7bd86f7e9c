"""Long work in pieces: each finished piece outlasts a stop, and several can run at once."""

import hashlib
import multiprocessing
import pickle
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from .errors import CoherenceError
from .files import replacing
from .pool import Lost, map_batches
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
        if self.folder is None:
            return compute()
        file = self.folder / f"{fingerprint([name])}.pickle"
        if file.exists():
            return pickle.loads(file.read_bytes())
        result = compute()
        with replacing(file) as draft:
            draft.write_bytes(pickle.dumps(result))
        return result

    def map(self, name: str, work: Callable[[T], R], pieces: Sequence[T]) -> list[R]:
        def once(index: int) -> R:
            return self.once(f"{name} {index}", lambda: work(pieces[index]))

        return list(
            progress(in_processes(once, range(len(pieces)), self.processes), name, len(pieces))
        )

    def map_each(
        self, name: str, work: Callable[[T], R], items: Sequence[T], size: int = 16
    ) -> list[R]:
        """For quick items, of which `size` make a piece."""
        pieces = [items[start : start + size] for start in range(0, len(items), size)]
        done = self.map(name, lambda piece: [work(item) for item in piece], pieces)
        return [result for results in done for result in results]


NO_CHECKPOINTS = Checkpoints()


@contextmanager
def resumable(output: Path, inputs: Iterable[object], processes: int = 1) -> Iterator[Checkpoints]:
    """The checkpoints lie beside `output` until the block succeeds. `inputs` are all the files,
    folders and settings that the result depends on."""
    home = output.with_name(f"{output.name}.checkpoints")
    yield Checkpoints.open(home, inputs, processes)
    shutil.rmtree(home, ignore_errors=True)


def in_processes(work: Callable[[T], R], items: Sequence[T], processes: int) -> Iterator[R]:
    """Workers inherit `work` and the items by a fork. Where there is none, one process does all."""
    if len(items) < 2 or multiprocessing.get_start_method() != "fork":
        processes = 1
    batches = ([index] for index in range(len(items)))
    for result in map_batches(lambda batch: [work(items[batch[0]])], batches, processes):
        if isinstance(result, Lost):
            raise CoherenceError("A worker is killed, as for want of memory. Use fewer processes.")
        yield result


def fingerprint(inputs: Iterable[object]) -> str:
    """Of a path, the content counts."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path) and item.is_dir():
            item = fingerprint(path for path in sorted(item.rglob("*")) if path.is_file())
        elif isinstance(item, Path) and item.is_file():
            item = item.read_bytes()
        data = item if isinstance(item, bytes) else repr(item).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]
