"""The masked language model, which runs on ONNX Runtime and needs no torch."""

import multiprocessing
import os
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ...support.files import replacing

MODEL = "deepset/gbert-base"
REVISION = "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"
_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_CONVERTED = "model-2.onnx"  # a new name for each change to the conversion
_REMEMBERED = 8192
# The chance of a word that the model can only write in several pieces.
UNKNOWN = -30.0
# The word pieces that are read of a pair: how the first sentence opens and ends, and the second.
_OPENING, _ENDING, _SECOND = 14, 22, 28
_QUOTES = str.maketrans(dict.fromkeys("„“”«»", '"'))

Inputs = dict[str, np.ndarray]


class Gap(NamedTuple):
    """The words around a gap, and how many word pieces of each side are read."""

    before: Sequence[str]
    after: Sequence[str]
    reach: tuple[int, int] = (80, 32)


class _Loaded(NamedTuple):
    tokenizer: Any
    session: Any
    no_adapters: Inputs
    graph: Path


class LanguageModel:
    """The model is loaded at its first use, once in each process.

    Each text is read alone: in a batch, the rounding would depend on the others.
    """

    def __init__(
        self, name: str = MODEL, revision: str = REVISION, user: str = "The proofreader"
    ) -> None:
        for package in _PACKAGES:
            import_extra(package, user, "proofread")
        self.name, self.revision = name, revision

    @property
    def loaded(self) -> _Loaded:
        return _load(self.name, self.revision, os.getpid())

    def fill(self, gap: Gap, words: Sequence[str]) -> np.ndarray:
        """Each word's log-chance in the gap, with a capital or without."""
        before, after = (
            self._pieces(" ".join(side))
            for side in (gap.before[-gap.reach[0] :], gap.after[: gap.reach[1]])
        )
        return _fill(
            self.name,
            self.revision,
            tuple(before[-gap.reach[0] :]),
            tuple(after[: gap.reach[1]]),
            tuple(words),
        )

    def pair(self, first: str, second: str) -> Inputs:
        """The graph's inputs for two sentences. Its places are the very first piece, and the
        second sentence's first."""
        before, after = (self._pieces(text.translate(_QUOTES)) for text in (first, second))
        start, end = map(self.loaded.tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        before = [start, *before[:_OPENING], *before[_OPENING:][-_ENDING:], end]
        after = [*after[:_SECOND], end]
        return _inputs([before, after], [0, len(before)])

    def states(self, inputs: Inputs, adapters: Mapping[str, np.ndarray]) -> np.ndarray:
        return self.loaded.session.run(["states"], {**inputs, **adapters})[0][0]

    def _pieces(self, text: str) -> list[int]:
        return self.loaded.tokenizer.encode(text, add_special_tokens=False).ids


def fetch(name: str, revision: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, file, revision=revision))


def open_session(graph: Path, threads: int) -> Any:
    """0 `threads` are as many as there are cores."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def without_adapters(session: Any) -> Inputs:
    return {
        given.name: np.zeros([1 if size == "rank" else size for size in given.shape], np.float32)
        for given in session.get_inputs()
        if "rank" in given.shape
    }


def _inputs(segments: Sequence[Sequence[int]], places: Sequence[int]) -> Inputs:
    inputs = {
        "pieces": [[piece for segment in segments for piece in segment]],
        "segments": [[number for number, segment in enumerate(segments) for _ in segment]],
        "places": places,
    }
    return {name: np.array(values, np.int64) for name, values in inputs.items()}


@lru_cache(maxsize=_REMEMBERED)
def _fill(
    name: str,
    revision: str,
    before: tuple[int, ...],
    after: tuple[int, ...],
    words: tuple[str, ...],
) -> np.ndarray:
    """Gaps are remembered, so that checking a text again after an edit costs little."""
    tokenizer, session, no_adapters, _ = _load(name, revision, os.getpid())
    start, mask, end = map(tokenizer.token_to_id, ("[CLS]", "[MASK]", "[SEP]"))
    inputs = _inputs([[start, *before, mask, *after, end]], [len(before) + 1])
    chances = session.run(["log_chances"], inputs | no_adapters)[0][0, 0]
    found = []
    for word in words:
        rows = {tokenizer.token_to_id(form) for form in (word.lower(), word.title())} - {None}
        found.append(np.logaddexp.reduce(chances[sorted(rows)]) if rows else UNKNOWN)
    return np.array(found, float)


@cache
def _load(name: str, revision: str, process: int) -> _Loaded:
    """A forked worker would hang in the threads of its parent's session, so it has its own."""
    from huggingface_hub import cached_assets_path
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    from .conversion import convert

    converted = cached_assets_path("spacy_coherence", name, revision) / _CONVERTED
    try:
        # Without special tokens, so that a "[MASK]" in the user's text stays text.
        tokenizer = Tokenizer(models.WordPiece.from_file(str(fetch(name, revision, "vocab.txt"))))
        if not converted.exists():
            files = (fetch(name, revision, file) for file in ("model.safetensors", "config.json"))
            with replacing(converted) as draft:
                convert(next(files), next(files), draft)
        session = open_session(converted, 1 if multiprocessing.parent_process() else 0)
    except Exception as error:  # These libraries raise plain Exceptions for a damaged file.
        raise CoherenceError(
            f"The language model '{name}' cannot be loaded ({error}). Its first use downloads "
            f"it from Hugging Face, so go online. If it is damaged, remove it from that cache, "
            f"and remove {converted}."
        ) from error
    tokenizer.normalizer = normalizers.BertNormalizer(strip_accents=False, lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return _Loaded(tokenizer, session, without_adapters(session), converted)
