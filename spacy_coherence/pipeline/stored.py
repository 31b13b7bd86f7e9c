"""Saving and loading for components whose weights are versioned files."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, Generic, Self, TypeVar

import srsly

from ..score.document import model as documents
from ..support import weights
from ..support.errors import CoherenceError
from ..support.weights import State
from .migrations.components import read_weights, stand_in_for, upgrade_weights

WEIGHTS_FILE = "weights.zip"
_ZIP = b"PK"
# Threads that make their first call at once would each load the weights.
_LOADING = RLock()

T = TypeVar("T")


class Companion(Generic[T]):
    """A smaller model in a file of its own: the shipped one, unless a saved pipeline has one."""

    def __init__(self, file: str, build: Callable[[State], T]) -> None:
        self.file, self._build = file, build
        self._data: bytes | None = None
        self._origin = str(weights.SHIPPED / file)
        self._model: T | None = None

    @property
    def data(self) -> bytes:
        if self._data is None:
            self._data = weights.read_bytes(weights.SHIPPED / self.file)
        return self._data

    @property
    def model(self) -> T:
        with _LOADING:
            if self._model is None:
                state = weights.loads(self.data, self._origin)
                self._model = self._build(upgrade_weights(self.file, state))
        return self._model

    @cached_property
    def version(self) -> str:
        return weights.fingerprint(self.data)

    def replace(self, data: bytes, origin: str) -> None:
        vars(self).pop("version", None)
        self._data, self._origin, self._model = data, origin, None

    def read(self, file: Path) -> None:
        self.replace(weights.read_bytes(file), str(file))

    def __getstate__(self) -> dict[str, Any]:
        """The model stays behind, with whatever it remembers of texts."""
        return vars(self) | {"_model": None}


class StoredWeights:
    """Shipped weights are read at first use, so they never clash with a saved pipeline's own."""

    _kind: str  # the factory's name
    _pending: Path | None = None
    _companions: Sequence[Companion] = ()
    _data = b""

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        files = self._files()
        return srsly.msgpack_dumps(files) if self._companions else files[WEIGHTS_FILE]

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Also takes the bytes of the main weights' file alone."""
        try:
            files = {WEIGHTS_FILE: data} if data.startswith(_ZIP) else srsly.msgpack_loads(data)
            main = files[WEIGHTS_FILE]
        except (ValueError, KeyError, TypeError) as error:
            raise CoherenceError(
                "The weights in the given bytes are truncated or damaged. Save them again."
            ) from error
        self._load(main, "the given bytes")
        for companion in self._companions:
            if own := files.get(companion.file) or stand_in_for(companion.file):
                companion.replace(own, "the given bytes")
        return self

    def use_weights(self, data: bytes) -> None:
        """Newly trained ones, in the place of the main file alone."""
        self._load(data, "the given bytes")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, data in self._files().items():
            Path(path, name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, WEIGHTS_FILE)
        self._load(read_weights(self._kind, file), str(file))
        for companion in self._companions:
            if (file := Path(path, companion.file)).exists():
                companion.read(file)
            elif stand_in := stand_in_for(companion.file):
                companion.replace(stand_in, str(file))
        return self

    def _dump(self) -> bytes:
        """The bytes that were read, so that saving keeps their version in any release."""
        return self._data or weights.dumps({})

    def _restore(self, state: State, data: bytes) -> None:
        raise NotImplementedError

    def _files(self) -> dict[str, bytes]:
        self._load_pending()
        return {WEIGHTS_FILE: self._dump()} | {c.file: c.data for c in self._companions}

    def _load_pending(self) -> None:
        with _LOADING:
            if self._pending is not None:
                self._load(weights.read_bytes(self._pending), str(self._pending))

    def _load(self, data: bytes, origin: str) -> None:
        data = weights.whole(data, origin)
        self._restore(upgrade_weights(self._kind, weights.loads(data, origin)), data)
        self._pending = None


class VersionedWeights(StoredWeights):
    """For the weights of a score. Each result says which ones gave it."""

    _fingerprint: str | None = None
    _documents: Companion[documents.DocumentModel] | None = None  # for German

    @property
    def weights_version(self) -> str | None:
        """Equal for equal weights; None without any."""
        self._load_pending()
        if self._fingerprint and self._documents and self._documents.model.is_scored:
            return weights.fingerprint(f"{self._fingerprint} {self._documents.version}".encode())
        return self._fingerprint

    def _add_documents(self) -> None:
        self._documents = Companion(documents.WEIGHTS, documents.DocumentModel.from_state)
        self._companions = (*self._companions, self._documents)

    def _restore(self, state: State, data: bytes) -> None:
        self._data, self._fingerprint = data, weights.fingerprint(data) if state else None
