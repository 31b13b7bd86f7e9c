"""A masked language model that weighs a word against its rivals."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy.special import logsumexp

from ..encoder.transformer import limit_threads_in_workers, quietly
from ..encoder.windows import batches_by_length
from ..support.errors import CoherenceError
from ..support.extras import missing_extra
from .check import Probe

MODEL = "deepset/gbert-base"
REVISION = "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"
_MOST_BEFORE, _MOST_AFTER = 80, 40  # word pieces
_BATCH, _PADDING = 512, 16
_REMEMBERED = 4096

Pieces = tuple[int, ...]


class Proofreader:
    """It remembers its latest gaps, so that checking a text again after an edit costs little."""

    def __init__(self, name: str = MODEL, revision: str = REVISION) -> None:
        try:
            import torch  # noqa: F401
            import transformers  # noqa: F401
        except ImportError as error:
            raise missing_extra("The proofreader", "trf") from error
        self.name, self.revision = name, revision
        self._states: dict[Pieces, Any] = {}

    def size(self, probe: Probe) -> int:
        """In word pieces, which the time is proportional to."""
        return len(self._pieces(probe))

    def weigh(self, probes: Sequence[Probe]) -> list[np.ndarray]:
        """For each probe, the log-odds of each group of rivals against the written word's."""
        tokenizer, model = _load(self.name, self.revision)
        gaps = list(map(self._pieces, probes))
        known = {gap: self._states[gap] for gap in gaps if gap in self._states}
        known |= self._read(sorted(set(gaps) - set(known)))
        self._states = dict(list((self._states | known).items())[-_REMEMBERED:])
        decoder = model.cls.predictions.decoder
        table, bias = decoder.weight.detach().numpy(), decoder.bias.detach().numpy()

        def score(gap: Pieces, words: Sequence[str]) -> float:
            # The gap holds one piece, so a longer word is known by its small form, or not at all.
            spellings = (tokenizer.tokenize(w) for word in words for w in (word, word.lower()))
            pieces = [pieces[0] for pieces in spellings if len(pieces) == 1]
            rows = sorted(set(tokenizer.convert_tokens_to_ids(pieces)))
            return logsumexp(table[rows] @ known[gap] + bias[rows]) if rows else np.nan

        return [
            np.nan_to_num([score(gap, group) - score(gap, probe.own) for group in probe.rivals])
            for gap, probe in zip(gaps, probes, strict=True)
        ]

    def _pieces(self, probe: Probe) -> Pieces:
        tokenizer = _load(self.name, self.revision)[0]
        before, after = tokenizer(
            [" ".join(probe.before), " ".join(probe.after)],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        gap = (*before[-_MOST_BEFORE:], tokenizer.mask_token_id, *after[:_MOST_AFTER])
        return (tokenizer.cls_token_id, *gap, tokenizer.sep_token_id)

    def _read(self, gaps: Sequence[Pieces]) -> dict[Pieces, np.ndarray]:
        import torch

        limit_threads_in_workers()
        tokenizer, model = _load(self.name, self.revision)
        found: dict[Pieces, np.ndarray] = {}
        for batch in batches_by_length(list(map(len, gaps)), _BATCH, _PADDING):
            rows = [gaps[index] for index in batch]
            padded = tokenizer.pad({"input_ids": list(map(list, rows))}, return_tensors="pt")
            with torch.inference_mode():
                states = model.bert(**padded)[0][padded["input_ids"] == tokenizer.mask_token_id]
                found |= zip(rows, model.cls.predictions.transform(states).numpy(), strict=True)
        return found

    def __reduce__(self) -> tuple:
        return Proofreader, (self.name, self.revision)


@cache
def _load(name: str, revision: str) -> tuple[Any, Any]:
    from safetensors import SafetensorError

    # Version 5 keeps this name for its only tokenizer, and version 4 needs it for offsets.
    from transformers import BertForMaskedLM, BertTokenizerFast  # type: ignore[attr-defined]

    try:
        with quietly():
            tokenizer = BertTokenizerFast.from_pretrained(name, revision=revision)
            return tokenizer, BertForMaskedLM.from_pretrained(name, revision=revision).eval()
    except (OSError, ValueError, SafetensorError) as error:
        raise CoherenceError(
            f"The proofreader's model '{name}' cannot be loaded ({error}). Its first use downloads "
            "it from Hugging Face. Go online, and remove it from that cache if it is damaged."
        ) from error
