"""The file format of all weights: a zip of NumPy arrays and one JSON document, never a pickle."""

import hashlib
import io
import json
import random
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Model

from .errors import CoherenceError

FORMAT_VERSION = 3  # also of the results on Docs
SHIPPED = Path(__file__).parent.parent / "data"

# Packing a transformer would take many seconds, and save little.
_LARGEST_PACKED = 50_000_000
_LOAN = "borrowed.json"
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    KeyError,
    ValueError,
    EOFError,
    RuntimeError,
    OSError,
)

# JSON values and arrays, in nested dicts.
State = dict[str, Any]


def dumps(state: State) -> bytes:
    """Equal states give equal bytes."""
    members: dict[str, bytes] = {}

    def set_aside(array: np.ndarray) -> dict[str, str]:
        with np.errstate(over="ignore"):
            halved = array.astype(np.float16) if array.dtype == np.float32 else array
        content = io.BytesIO()
        stored = halved if np.array_equal(halved, array) else array
        np.save(content, np.ascontiguousarray(stored), allow_pickle=False)
        # Named by its content, so that files can share it.
        name = f"{fingerprint(content.getvalue())}.npy"
        members[name] = content.getvalue()
        return {"$array": name, "dtype": array.dtype.name}

    document = json.dumps({"format": FORMAT_VERSION, "state": state}, default=set_aside)
    return _zipped({"state.json": document.encode()} | members, _LARGEST_PACKED)


def borrowing(data: bytes, *lenders: str) -> bytes:
    """A file for shipping, without the arrays that the shipped files `lenders` have too."""
    members, loans = _members(data), {}
    for lender in lenders:
        lent = _members(read_bytes(SHIPPED / lender)).keys() - {"state.json"}
        if shared := sorted(members.keys() & lent):
            loans[lender] = shared
            members = {name: content for name, content in members.items() if name not in lent}
    return _zipped(members | {_LOAN: json.dumps(loans).encode()}, _LARGEST_PACKED)


def whole(data: bytes, origin: str) -> bytes:
    """With what it borrows, so that it lasts whatever later releases ship."""
    with _reading(origin), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _LOAN not in archive.namelist():
            return data
        members = _members(data)
        for file, names in json.loads(members.pop(_LOAN)).items():
            with zipfile.ZipFile(SHIPPED / Path(file).name) as lender:
                members |= {name: lender.read(name) for name in names}
        return _zipped(members, 0)


def loads(data: bytes, origin: str = "the given bytes") -> State:
    data = whole(data, origin)
    with _reading(origin), zipfile.ZipFile(io.BytesIO(data)) as archive:

        def restore(value: dict[str, Any]) -> Any:
            if "$array" not in value:
                return value
            content = io.BytesIO(archive.read(value["$array"]))
            return np.load(content, allow_pickle=False).astype(value["dtype"], copy=False)

        document = json.loads(archive.read("state.json"), object_hook=restore)
        version = document["format"]
    check_format(version, f"The model in {origin}")
    return document["state"]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CoherenceError(
            f"Cannot read the weights at {path}: {error.strerror}. Reinstall them, or train again."
        ) from error


def read(path: Path) -> State:
    return loads(read_bytes(path), str(path))


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def check_format(found: int, what: str) -> None:
    if found > FORMAT_VERSION:
        raise CoherenceError(
            f"{what} has format version {found}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade spacy-coherence."
        )


def get_parameters(model: Model) -> dict[str, np.ndarray]:
    return {
        key: node.ops.to_numpy(node.get_param(name)) for key, (node, name) in _slots(model).items()
    }


def set_parameters(model: Model, parameters: Mapping[str, np.ndarray]) -> None:
    """Fill an initialised model, which must have the shape of the one that was saved."""
    slots = _slots(model)
    shapes = {key: node.get_param(name).shape for key, (node, name) in slots.items()}
    if shapes != {key: array.shape for key, array in parameters.items()}:
        raise CoherenceError(
            "The weights do not fit the network in the config. Restore the network's settings, "
            "or set shipped_weights = false and train it."
        )
    for key, (node, name) in slots.items():
        node.set_param(name, node.ops.asarray(parameters[key].copy()))


@contextmanager
def seeded(seed: int = 0) -> Iterator[None]:
    """The global generators stay as the caller left them.

    Thinc draws from NumPy's, and importing scikit-learn from Python's.
    """
    state, pythons = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(state)
        random.setstate(pythons)


def halve_precision(array: np.ndarray) -> np.ndarray:
    """Round so that `dumps` needs half the space."""
    return array.astype(np.float16).astype(np.float32)


@contextmanager
def _reading(origin: str) -> Iterator[None]:
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise CoherenceError(
            f"The weights in {origin} are truncated or damaged. Reinstall them, or train again."
        ) from error


def _members(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(members: Mapping[str, bytes], largest_packed: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_STORED if len(content) > largest_packed else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def _slots(model: Model) -> dict[str, tuple[Model, str]]:
    # Only layers with parameters count, so stored keys outlast changes to Thinc's wrappers.
    nodes = [node for node in model.walk(order="dfs_pre") if node.param_names]
    return {
        f"{i}.{name}": (node, name) for i, node in enumerate(nodes) for name in node.param_names
    }
