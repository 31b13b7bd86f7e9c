"""What a score rests on: the library, spaCy, ONNX Runtime, and the content of the model."""

from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path

from spacy.util import get_package_path, is_package

import spacy_coherence

from ...pipeline.base import BASE_PIPELINES
from ...support.checkpoints import fingerprint


def identity_of(model: str) -> str:
    """Changes when the scores may. It is the same on all machines with the same files."""
    content = model
    if (is_folder := Path(model, "config.cfg").is_file()) or is_package(model):
        folder = Path(model) if is_folder else get_package_path(model)
        files = filter(Path.is_file, folder.rglob("*"))
        stamps = ((path, path.stat().st_ctime_ns, path.stat().st_mtime_ns) for path in files)
        content = _content(folder, frozenset(stamps))
    return fingerprint([spacy_coherence.__version__, _installation(), content])


@cache
def _installation() -> str:
    """Taken once: a process keeps the code that it started with."""
    packages = ["spacy", "thinc", "onnxruntime", *BASE_PIPELINES.values()]
    versions = [found.version for name in packages for found in metadata.distributions(name=name)]
    return fingerprint([*versions, Path(spacy_coherence.__file__).parent])


@lru_cache(maxsize=1)
def _content(folder: Path, _stamps: frozenset) -> str:
    return fingerprint([folder])
