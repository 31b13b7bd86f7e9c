"""Saving and loading for components whose weights are one versioned file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from .. import weights
from ..weights import State

WEIGHTS_FILE = "weights.zip"


class StoredWeights:
    """Shipped weights are read at first use, so they never clash with a saved pipeline's own."""

    _pending: Path | None = None

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_pending()
        return self._dump()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(data, "the given bytes")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, WEIGHTS_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, WEIGHTS_FILE)
        return self._load(weights.read_bytes(file), str(file))

    def _dump(self) -> bytes:
        raise NotImplementedError

    def _restore(self, state: State, data: bytes) -> None:
        raise NotImplementedError

    def _load_pending(self) -> None:
        if self._pending is not None:
            self._load(weights.read_bytes(self._pending), str(self._pending))

    def _load(self, data: bytes, origin: str) -> Self:
        self._restore(weights.loads(data, origin), data)
        self._pending = None
        return self
