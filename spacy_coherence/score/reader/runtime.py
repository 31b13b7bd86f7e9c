"""The language model on ONNX Runtime: without telemetry, and on the CPUs that we may use."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ...support.files import replacing
from .pieces import Pieces

T = TypeVar("T")
R = TypeVar("R")

_PACKAGES = ("huggingface_hub", "joblib", "onnx", "onnxruntime", "safetensors", "tokenizers")
_LOADING = Lock()
_LOADED: dict[tuple["Source", str], "Loaded"] = {}


class Source(NamedTuple):
    """A BERT on Hugging Face."""

    name: str = "deepset/gbert-base"
    revision: str = "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"

    def file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        # `hf_hub_download` calls the hub even for a file that it has.
        cached = try_to_load_from_cache(self.name, name, revision=self.revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(self.name, name, revision=self.revision))


class Loaded(NamedTuple):
    pieces: Pieces
    session: Any

    def run(
        self,
        pieces: Sequence[int],
        segments: Sequence[int],
        places: Sequence[int],
        **more: np.ndarray,
    ) -> list[np.ndarray]:
        """Each of the graph's outputs, with a row for each place."""
        inputs = {"pieces": [pieces], "segments": [segments], "places": places}
        arrays = {name: np.array(values, np.int64) for name, values in inputs.items()}
        return [output[0] for output in self.session.run(None, arrays | more)]


def require_packages(user: str) -> None:
    # Its import alone would write a device id and report to Microsoft.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    for package in _PACKAGES:
        import_extra(package, user, "proofread")


def load(source: Source, graph: str, convert: Callable[[Path], None]) -> Loaded:
    """Once in a process. `convert` writes the file `graph`, if the cache does not have it."""
    with _LOADING:
        if (source, graph) not in _LOADED:
            _LOADED[source, graph] = _load(source, graph, convert)
    return _LOADED[source, graph]


def in_threads(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """A session has no threads of its own: it would pin them to cores, and a fork would hang in
    them. So texts run side by side instead, which also leaves each one's result the same."""
    threads = min(len(items), _threads()) if len(items) > 1 else 1
    if threads == 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def _threads() -> int:
    from joblib import cpu_count

    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0]
    if asked.isdecimal() and int(asked):
        return min(int(asked), cpu_count())
    return 1 if multiprocessing.parent_process() else cpu_count()


def _load(source: Source, graph: str, convert: Callable[[Path], None]) -> Loaded:
    require_packages("The language model")
    import onnxruntime
    from huggingface_hub import cached_assets_path

    onnxruntime.disable_telemetry_events()  # on Windows, or if a program has imported it before
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    converted = cached_assets_path("spacy_coherence", *source) / graph
    try:
        pieces = Pieces(source.file("vocab.txt"))
        if not converted.exists():
            with replacing(converted) as draft:
                convert(draft)
        session = onnxruntime.InferenceSession(converted, options, ["CPUExecutionProvider"])
    except Exception as error:  # These libraries raise plain Exceptions for a damaged file.
        raise CoherenceError(
            f"The language model '{source.name}' cannot be loaded ({error}). Its first use "
            "downloads it from Hugging Face, so go online. If it is damaged, remove it from that "
            f"cache, and remove {converted}."
        ) from error
    return Loaded(pieces, session)
