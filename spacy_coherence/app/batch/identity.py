"""What a score rests on: the library, spaCy, ONNX Runtime, and the content of the model."""

import hashlib
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path

from spacy.util import get_package_path, is_package

import spacy_coherence

from ...pipeline.base import BASE_PIPELINES

_LIBRARY = Path(spacy_coherence.__file__).parent


def identity_of(model: str) -> str:
    """Changes when the scores may. It is the same on all machines with the same files."""
    folder = _folder_of(model)
    parts = [library_version(), _installation(), _digest(folder) if folder else model]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def library_version() -> str:
    return spacy_coherence.__version__


def _folder_of(model: str) -> Path | None:
    if Path(model, "config.cfg").is_file():
        return Path(model)
    return get_package_path(model) if is_package(model) else None


@cache
def _installation() -> str:
    """Taken once: a process keeps the code that it started with."""
    packages = ["spacy", "thinc", "onnxruntime", *BASE_PIPELINES.values()]
    versions = [found.version for name in packages for found in metadata.distributions(name=name)]
    return " ".join([*versions, _digest(_LIBRARY)])


def _digest(folder: Path) -> str:
    files = sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return " ".join(
        _file_digest(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
        for path, status in ((path, path.stat()) for path in files)
    )


@lru_cache(maxsize=1024)
def _file_digest(path: Path, _stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
