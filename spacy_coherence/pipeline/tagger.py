"""The `topo_fields` component."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..fields.encoded_network import encoder_of
from ..fields.encoder.transformer import Encoder
from ..fields.features import token_features
from ..fields.grammar import Grammar
from ..fields.metrics import fields_of
from ..fields.network import TaggerInput
from ..fields.scheme import LABELS, from_tags, is_word, to_tags
from ..support import weights
from ..support.errors import CoherenceError
from ..support.ops import no_collection, one_thread, use_blas
from ..text.sentence import Field, Sentence, read_sentences
from .doc_cache import sentences_of
from .results.fields import register_field, write_fields
from .stored import StoredWeights

# So that a long Doc needs no more memory than a short one.
_SENTENCES_PER_PASS = 256


class TopoFields(StoredWeights, TrainablePipe):
    """Predict nested topological fields, and with them the clauses."""

    _kind = "topo_fields"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "topo_fields",
        *,
        spans_key: str = "fields",
        extension: str = "field",
        shipped_weights: str | None = None,
        scorer: Callable | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, use_blas(model), name, scorer
        self.cfg = {"spans_key": spans_key, "extension": extension}
        self._grammar: Grammar | None = None
        self._has_context = True
        self._keeps_weights = shipped_weights is not None
        self._pending = weights.SHIPPED / shipped_weights if shipped_weights else None
        register_field(extension)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    @property
    def label_data(self) -> None:
        return None

    @property
    def grammar(self) -> Grammar:
        self._load_pending()
        if self._grammar is None:
            raise CoherenceError(
                f"'{self.name}' has no weights. Train it, or set shipped_weights = true."
            )
        return self._grammar

    @property
    def _encoder(self) -> Encoder | None:
        """Loaded, if there is one."""
        if encoder := encoder_of(self.model):
            self._load_pending()
        return encoder

    @no_collection()
    @one_thread()
    def predict(self, docs: Iterable[Doc]) -> list[list[Field]]:
        """Each Doc's fields, over its token indices."""
        texts = []
        for doc in docs:
            if doc.lang_ != "de":
                raise CoherenceError(
                    f"Topological fields are German, and this pipeline is '{doc.lang_}'. "
                    "Leave 'topo_fields' out."
                )
            texts.append(sentences_of(doc))
        return self._predict(texts)

    def _predict(self, texts: Sequence[list[Sentence]]) -> list[list[Field]]:
        """For the given sentences of each Doc."""
        grammar = self.grammar
        fields: list[list[Field]] = [[] for _ in texts]
        numbered = ((index, sentence) for index, text in enumerate(texts) for sentence in text)
        for batch in minibatch(numbered, _SENTENCES_PER_PASS):
            sentences = [sentence for _, sentence in batch]
            scores = self.model.predict([self._input(sentences)])
            words = list(map(_word_indices, sentences))
            paths = grammar.decode([rows[own] for rows, own in zip(scores, words, strict=True)])
            for (index, sentence), indices, tags in zip(batch, words, paths, strict=True):
                fields[index] += from_tags(
                    zip((sentence.tokens[i] for i in indices), tags, strict=True)
                )
        return fields

    def _input(self, sentences: list[Sentence]) -> TaggerInput:
        return TaggerInput(sentences, [token_features(s, self._has_context) for s in sentences])

    def set_annotations(self, docs: Iterable[Doc], fields: Sequence[list[Field]]) -> None:
        for doc, spans in zip(docs, fields, strict=True):
            write_fields(doc, spans, **self.cfg)

    @one_thread()
    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, "TopoFields.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        self._load_pending()
        inputs = [self._prepared(example)[0] for example in examples]
        if any(item.sentences for item in inputs):
            set_dropout_rate(self.model, drop)
            scores, backprop = self.model.begin_update(inputs)
            loss, d_scores = self.get_loss(examples, scores)
            backprop(d_scores)
            if sgd is not None:
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: Sequence[np.ndarray]
    ) -> tuple[float, list]:
        """Sentences without gold fields, or beyond the grammar, have no gradient."""
        targets = [
            pair
            for item, tags in map(self._prepared, examples)
            for pair in zip(item.sentences, tags, strict=True)
        ]
        total, gradients = 0.0, [np.zeros_like(array) for array in scores]
        for (sentence, tags), array, gradient in zip(targets, scores, gradients, strict=True):
            path = self.grammar.encode(tags) if tags else None
            if path is not None:
                words = _word_indices(sentence)
                loss, gradient[words] = self.grammar.gradient(array[words], path)
                gradient /= len(targets)
                total += loss / len(targets)
        return total, gradients

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        encodings: Path | None = None,
    ) -> None:
        """Start afresh from the examples' fields, unless the config asks for shipped weights.

        encodings: a folder in which a frozen transformer caches its output.
        """
        if self._keeps_weights:
            self._load_pending()
        else:
            self._start_afresh(get_examples)
        if encodings and (encoder := encoder_of(self.model)):
            encoder.cache_in(Path(encodings))

    def _dump(self) -> bytes:
        state: weights.State = {
            "steps": self.grammar.steps,
            "network": weights.get_parameters(self.model),
            "has_context": self._has_context,
        }
        if encoder := encoder_of(self.model):
            state["encoder"] = encoder.to_state()
        return weights.dumps(state)

    def _restore(self, state: weights.State, data: bytes) -> None:
        encoder = encoder_of(self.model)
        with weights.seeded():
            if encoder:
                encoder.from_state(state.get("encoder", {}))
            self.model.initialize()
        # Weights from before a transformer was added leave its projection at zero.
        fresh = weights.get_parameters(self.model) if encoder and "encoder" not in state else {}
        weights.set_parameters(self.model, fresh | state["network"])
        self._grammar, self._has_context = Grammar(state["steps"]), state["has_context"]

    def _start_afresh(self, get_examples: Callable[[], Iterable[Example]]) -> None:
        validate_get_examples(get_examples, "TopoFields.initialize")
        key, self._has_context = self.cfg["spans_key"], True
        labelled = (example for example in get_examples() if key in example.reference.spans)
        tags = [tags for example in labelled for tags in self._prepared(example)[1] if tags]
        if not tags:
            raise CoherenceError(
                f"No training example has fields in doc.spans['{key}']. Train on the output of "
                "`spacy-coherence convert`, or set shipped_weights = true."
            )
        self._grammar = Grammar.induce(tags)
        if encoder := encoder_of(self.model):
            encoder.load_pretrained()
        self.model.initialize()

    def _prepared(self, example: Example) -> tuple[TaggerInput, list[list[str] | None]]:
        """The network's input and each sentence's gold tags, kept from epoch to epoch."""
        doc, key = example.predicted, self.cfg["spans_key"]
        cache = _TRAINING_CACHE.setdefault(doc, {})
        if self._has_context not in cache:
            cache[self._has_context] = self._input(read_sentences(doc)), {}
        item, tags = cache[self._has_context]
        if key not in tags:
            tags[key] = _gold_tags(example, item.sentences, key)
        return item, tags[key]


_TRAINING_CACHE: WeakKeyDictionary[Doc, Any] = WeakKeyDictionary()


def _word_indices(sentence: Sentence) -> list[int]:
    return [index for index, word in enumerate(sentence.words) if is_word(word)]


def _gold_tags(example: Example, sentences: list[Sentence], key: str) -> list[list[str] | None]:
    reference = example.reference
    if key not in reference.spans:
        return [None] * len(sentences)
    spans = [Span(reference, f.start, f.end, f.label) for f in fields_of(reference, key)]
    if [token.text for token in reference] != [token.text for token in example.predicted]:
        spans = example.get_aligned_spans_y2x(spans, allow_overlap=True)
    tags = to_tags((Field(s.label_, s.start, s.end) for s in spans), len(example.predicted))
    gold = [[tags[sentence.tokens[i]] for i in _word_indices(sentence)] for sentence in sentences]
    # A field that runs across the start of a sentence leaves that sentence without a gold analysis.
    return [None if "I-" in sentence[0] else sentence for sentence in gold]
