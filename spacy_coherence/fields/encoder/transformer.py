"""A pretrained transformer that reads each sentence alone, through spacy-transformers."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from thinc.api import Model, reduce_mean

from ...support.errors import CoherenceError
from ...support.extras import missing_extra
from ...support.weights import State
from ...text.encoding import Encoding, is_same_encoder
from ...text.sentence import Sentence
from .cache import EncodingCache, Words
from .windows import batches_by_length, windows

ENCODER = "distilbert/distilbert-base-german-cased"
# What the shipped weights were trained on, whatever is published under that name later.
_REVISION = "6f96562de9886779ce7d48810dff8f5c4afb6d0b"
_FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.txt",
    "model.safetensors",
    "config.json",
)
_PROBE = ("Die", "Ministerin", "hat", "das", "Stadtmuseum", "gestern", "eröffnet", ".")
_LONGEST_WORD = 64  # characters
_WINDOW = 256  # word pieces; attention grows with their square
_SPECIAL_PIECES = 4
_BATCH = 1024
_PADDING = 32


class Encoder:
    """Gives each word the mean of its pieces, after the first `layers` layers of `name`."""

    def __init__(self, name: str, layers: int) -> None:
        try:
            from spacy_transformers.architectures import transformer_tok2vec_v3
        except ImportError as error:
            raise missing_extra("The transformer pipeline", "trf") from error
        self.name, self.layers = name, layers
        self.model: Model = transformer_tok2vec_v3(
            name,
            _window_spans,
            {"use_fast": True},
            reduce_mean(),
            transformer_config={"num_hidden_layers": layers},
        )
        self._wrapped: Any = next(node for node in self.model.walk() if node.name == "transformer")
        self._signature: np.ndarray | None = None
        self._cache: EncodingCache | None = None

    @property
    def width(self) -> int:
        return self._wrapped.transformer.config.hidden_size

    @property
    def signature(self) -> np.ndarray:
        if self._signature is None:
            self._signature = self._predict([_PROBE])[_PROBE].mean(axis=0)
        return self._signature

    def load_pretrained(self) -> None:
        from safetensors import SafetensorError
        from transformers import AutoConfig

        try:
            with quietly():
                source = self._wrapped.attrs["name"] = _source_of(self.name)
                depth = AutoConfig.from_pretrained(source).num_hidden_layers
                if 1 <= self.layers <= depth:
                    self._wrapped.initialize()
                    # A saved pipeline should not name a folder of this machine.
                    self._wrapped.attrs["name"] = self.name
                    self._wrapped.transformer.config.name_or_path = self.name
                    self._wrapped.tokenizer.name_or_path = self.name
                    return
        except (SafetensorError, JSONDecodeError) as error:
            raise CoherenceError(
                f"A file of the encoder '{self.name}' is damaged ({error}). Fetch it again: remove "
                "it from Hugging Face's cache, or replace your copy."
            ) from error
        except (OSError, ValueError) as error:
            raise CoherenceError(
                f"The encoder '{self.name}' cannot be loaded ({error}). Its first use downloads "
                "it from Hugging Face. Go online, or give a folder with a copy as the model's name."
            ) from error
        raise CoherenceError(f"'{self.name}' has {depth} layers. Set layers from 1 to {depth}.")

    def to_state(self) -> State:
        data = np.frombuffer(self._wrapped.to_bytes(), np.uint8)
        return {"signature": self.signature, "transformer": data}

    def from_state(self, state: State) -> None:
        """A state without the transformer, as the shipped one is, takes the pretrained one."""
        self._signature = self._cache = None
        if "transformer" in state:
            with quietly():
                self._wrapped.from_bytes(state["transformer"].tobytes())
        else:
            self.load_pretrained()
        if "signature" in state and not is_same_encoder(state["signature"], self.signature):
            raise CoherenceError(
                f"The tagger's weights were not trained on {self.layers} layers of '{self.name}'. "
                "Restore those settings, or set shipped_weights = true and train it."
            )

    def cache_in(self, folder: Path) -> None:
        path = folder / f"{Path(self.name).name}-{self.layers}.sqlite"
        self._cache = EncodingCache(path, self.signature)

    def encode(self, sentences: Sequence[Sentence]) -> list[Encoding]:
        """The sentences keep their encodings, so that asking again costs nothing."""
        signature = self.signature
        pending = [
            sentence
            for sentence in sentences
            if not (sentence.encoding and is_same_encoder(sentence.encoding.signature, signature))
        ]
        # Sorted, so that not even the padding depends on the order.
        distinct = sorted({tuple(sentence.words) for sentence in pending})
        vectors = self._cache.read(distinct) if self._cache else {}
        fresh = self._predict([words for words in distinct if words not in vectors])
        if self._cache:
            self._cache.write(fresh)
            fresh = self._cache.read(list(fresh))
        vectors |= fresh
        for sentence in pending:
            sentence.encoding = Encoding(vectors[tuple(sentence.words)], signature)
        return [sentence.encoding for sentence in sentences if sentence.encoding]

    def begin_update(self, sentences: Sequence[Sentence]) -> tuple[list, Callable]:
        """For fine-tuning. The arrays are on the model's device."""
        self._signature = self._cache = None
        return self.model.begin_update(self._as_docs([tuple(s.words) for s in sentences]))

    def _predict(self, sentences: Sequence[Words]) -> dict[Words, np.ndarray]:
        limit_threads_in_workers()
        docs = self._as_docs(sentences)
        vectors = {}
        lengths = [doc.user_data["pieces"] for doc in docs]
        for batch in batches_by_length(lengths, _BATCH, _PADDING):
            for index, array in zip(
                batch, self.model.predict([docs[i] for i in batch]), strict=True
            ):
                vectors[sentences[index]] = self.model.ops.to_numpy(array)
        return vectors

    def _as_docs(self, sentences: Sequence[Words]) -> list[Doc]:
        """Throwaway Docs, so that the encoder sees tidy words and leaves the user's Doc alone."""
        vocab, docs = Vocab(), []
        tokenizer, config = self._wrapped.tokenizer, self._wrapped.transformer.config
        longest = min(_WINDOW, tokenizer.model_max_length, config.max_position_embeddings)
        for sentence in sentences:
            words = [word[:_LONGEST_WORD] for word in sentence]
            pieces = tokenizer(words, add_special_tokens=False, verbose=False)["input_ids"]
            sizes = list(map(len, pieces))
            found = {"pieces": sum(sizes) + 2, "windows": windows(sizes, longest - _SPECIAL_PIECES)}
            docs.append(Doc(vocab, words, user_data=found))
        return docs


def _source_of(name: str) -> str:
    """spacy-transformers takes no revision for the weights, but it takes a folder."""
    from huggingface_hub import hf_hub_download

    if name != ENCODER:
        return name
    paths = [hf_hub_download(name, file, revision=_REVISION) for file in _FILES]
    return str(Path(paths[0]).parent)


def _window_spans(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[w.start : w.stop] for w in doc.user_data["windows"]] for doc in docs]


def limit_threads_in_workers() -> None:
    """A forked worker hangs in the thread pool of its parent, and workers share the cores."""
    if multiprocessing.parent_process():
        import torch

        torch.set_num_threads(1)


@contextmanager
def quietly() -> Iterator[None]:
    """Loading would list the weights of all the layers that are left out on purpose."""
    from transformers.utils import logging

    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
