"""The masked language model, which runs on ONNX Runtime and needs no torch."""

import multiprocessing
import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..support.errors import CoherenceError
from ..support.extras import import_extra
from ..support.files import replacing

MODEL = "deepset/gbert-base"
REVISION = "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"
_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_CONVERTED = "gap-1.onnx"  # a new name for each change to the conversion
_REMEMBERED = 8192
# The chance of a word that the model can only write in several pieces.
UNKNOWN = -30.0


class Gap(NamedTuple):
    """The words around a gap, and how many word pieces of each side are read."""

    before: Sequence[str]
    after: Sequence[str]
    reach: tuple[int, int] = (80, 32)


class LanguageModel:
    """The model is loaded at the first gap, once in each process."""

    def __init__(self, name: str = MODEL, revision: str = REVISION) -> None:
        for package in _PACKAGES:
            import_extra(package, "The proofreader", "proofread")
        self.name, self.revision = name, revision

    def fill(self, gap: Gap, words: Sequence[str]) -> np.ndarray:
        """Each word's log-chance in the gap, with a capital or without."""
        tokenizer = _load(self.name, self.revision, os.getpid())[0]
        before, after = (
            tokenizer.encode(" ".join(side), add_special_tokens=False).ids
            for side in (gap.before[-gap.reach[0] :], gap.after[: gap.reach[1]])
        )
        return _fill(
            self.name,
            self.revision,
            tuple(before[-gap.reach[0] :]),
            tuple(after[: gap.reach[1]]),
            tuple(words),
        )


@lru_cache(maxsize=_REMEMBERED)
def _fill(
    name: str,
    revision: str,
    before: tuple[int, ...],
    after: tuple[int, ...],
    words: tuple[str, ...],
) -> np.ndarray:
    """Gaps are remembered, so that checking a text again after an edit costs little.

    Each is read alone: in a batch, the rounding would depend on the others.
    """
    tokenizer, session = _load(name, revision, os.getpid())
    start, mask, end = map(tokenizer.token_to_id, ("[CLS]", "[MASK]", "[SEP]"))
    inputs = {"pieces": [[start, *before, mask, *after, end]], "gap": [len(before) + 1]}
    chances = session.run(None, {key: np.array(v, np.int64) for key, v in inputs.items()})[0][0, 0]
    found = []
    for word in words:
        rows = {tokenizer.token_to_id(form) for form in (word.lower(), word.title())} - {None}
        found.append(np.logaddexp.reduce(chances[sorted(rows)]) if rows else UNKNOWN)
    return np.array(found, float)


@cache
def _load(name: str, revision: str, process: int) -> tuple[Any, Any]:
    """A forked worker would hang in the threads of its parent's session, so it has its own."""
    import onnxruntime
    from huggingface_hub import cached_assets_path, hf_hub_download
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    from .conversion import convert

    def fetch(file: str) -> Path:
        return Path(hf_hub_download(name, file, revision=revision))

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if multiprocessing.parent_process():
        options.intra_op_num_threads = 1
    converted = cached_assets_path("spacy_coherence", name, revision) / _CONVERTED
    try:
        # Without special tokens, so that a "[MASK]" in the user's text stays text.
        tokenizer = Tokenizer(models.WordPiece.from_file(str(fetch("vocab.txt"))))
        if not converted.exists():
            with replacing(converted) as draft:
                convert(fetch("model.safetensors"), fetch("config.json"), draft)
        session = onnxruntime.InferenceSession(converted, options, ["CPUExecutionProvider"])
    except Exception as error:  # These libraries raise plain Exceptions for a damaged file.
        raise CoherenceError(
            f"The proofreader's model '{name}' cannot be loaded ({error}). Its first use downloads "
            f"it from Hugging Face, so go online. If it is damaged, remove it from that cache, "
            f"and remove {converted}."
        ) from error
    tokenizer.normalizer = normalizers.BertNormalizer(strip_accents=False, lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer, session
