"""The `coherence` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..findings import checker
from ..findings.analysed import AnalysedText
from ..findings.check import Finding
from ..findings.registry import Selection
from ..score.assessor import Assessor
from ..score.models.representations import representation as find_representation
from ..score.models.utterance import Discourse
from ..score.reader.language_model import LanguageModel
from ..score.reasons import explain
from ..support import weights
from ..support.errors import CoherenceError
from ..support.messages import MESSAGES
from ..text.caveats import Caveat, find_caveats
from ..text.coverage import coverage
from ..text.tidy import tidy
from .doc_cache import forget, utterances_of
from .findings import describe_findings
from .merger import merger_in, read_merged, resolver_in
from .results.extensions import register_result, store_result
from .results.record import Offsets, describe_parse, new_record
from .scorers import shuffle_accuracy
from .silence import Silence
from .standalone import encode, names_of
from .stored import Companion, VersionedWeights

CONSTITUENTS = "constituents.zip"

# Fits the weights to the texts, and leaves them in the pipeline.
Fit = Callable[[Language, list[str]], None]


class CoherenceComponent(VersionedWeights):
    """Store grids, scores and links, for `Doc._.coherence` to show."""

    _kind = "coherence"

    def __init__(
        self,
        vocab: Vocab,
        name: str = "coherence",
        *,
        extension: str = "coherence",
        representation: str = "topf/pp",
        fields_key: str = "fields",
        mentions_key: str = "mentions",
        shipped_weights: str | None = None,
        messages: str = "en",
        min_confidence: float = checker.MIN_CONFIDENCE,
        proofread: bool = False,
        nlp: Language | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        ignore_words: Sequence[str] = (),
    ) -> None:
        self.selection = Selection(select, ignore, ignore_words)
        checker.check_settings(messages, min_confidence)
        self.messages, self.min_confidence = messages, min_confidence
        self._proofreader = LanguageModel() if proofread else None
        self._checker = Companion(checker.WEIGHTS, checker.Checker.from_state)
        self._constituents = Companion(CONSTITUENTS, dict)
        self._companions = (self._checker, self._constituents)[: 2 if vocab.lang == "de" else 1]
        self.vocab, self.name, self.extension = vocab, name, extension
        self.representation = find_representation(representation).name
        self.fields_key, self.mentions_key = fields_key, mentions_key
        self._assessor: Assessor | None = None
        self._nlp = nlp
        self._training: Callable[[], None] | None = _warn_of_no_training
        self._pending = weights.SHIPPED / shipped_weights if shipped_weights else None
        register_result(extension)

    @property
    def _trained(self) -> Assessor | None:
        self._load_pending()
        if self._assessor:
            self._assessor.resolver = resolver_in(self._nlp)
        return self._assessor

    def __call__(self, doc: Doc) -> Doc:
        utterances, merged = read_merged(
            doc, utterances_of(doc, self.fields_key), self.mentions_key
        )
        tidied, assessor = tidy(doc), self._trained
        sentences = [utterance.sentence for utterance in utterances]
        silence, covered = Silence(tidied.layout.directives), coverage(doc, sentences)
        caveats = [*find_caveats(doc, sentences, self.messages), *silence.caveats(self.messages)]
        forget(doc)
        if assessor is None:
            caveats.append(Caveat("untrained", MESSAGES[self.messages].WARNINGS["untrained"]))
        else:
            self._encode(assessor, utterances)
        assessment = (
            assessor.assess(utterances, merged) if assessor and len(utterances) > 1 else None
        )
        reasons = (
            explain(utterances, assessment, assessor.calibration, self.messages)
            if assessor and assessment
            else []
        )
        resolver = resolver_in(self._nlp)
        lexicon = assessor.ensemble.link.lexicon if assessor else None
        analysed = AnalysedText(utterances, merged, resolver, lexicon, tidied.original)
        offsets = Offsets(doc)
        record = new_record(
            doc,
            tidied.original,
            sentences=offsets.of_sentences(utterances),
            weights=self.weights_version,
            assessment=assessment,
            coverage=covered,
            warnings=caveats,
            scale=assessor.calibration.quantiles if assessor else {},
        )
        record |= describe_parse(offsets, utterances, merged, reasons, tidied.revealed) | {
            "representation": self.representation,
            "fields_key": self.fields_key,
            "messages": self.messages,
            **describe_findings(offsets, analysed, self._find(analysed, caveats), tidied, silence),
        }
        store_result(doc, self.extension, record)
        return doc

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        fit: Fit | None = None,
    ) -> None:
        """The weights stay. With `fit`, the first `update` adapts them to all these examples."""
        # Not before then: spaCy disables frozen components, such as the parser, to initialize.
        if fit and nlp:
            self._training = lambda: fit(nlp, [e.reference.text for e in get_examples()])

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """Counts and mixes need all texts at once, so the batch at hand plays no part."""
        training, self._training = self._training, None
        if training:
            training()
        return {} if losses is None else losses

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        """The examples need no annotation."""

        def texts(assessor: Assessor) -> Iterator[Discourse]:
            for example in examples:
                utterances = utterances_of(example.predicted, self.fields_key)
                forget(example.predicted)
                self._encode(assessor, utterances)
                yield utterances

        trained = self._trained
        accuracy = shuffle_accuracy(trained, texts(trained)) if trained else None
        return {"coherence_shuffle_acc": accuracy}

    def _encode(self, assessor: Assessor, utterances: Discourse) -> None:
        if self._nlp and assessor.ensemble.link.contextual:
            encode(self._nlp, utterances)

    def _find(self, text: AnalysedText, caveats: list[Caveat]) -> list[Finding]:
        if any(caveat.code == "wrong_language" for caveat in caveats):
            return []
        return self._checker.model.find(
            text,
            selection=self.selection,
            messages=self.messages,
            min_confidence=self.min_confidence,
            proofreader=self._proofreader,
        )

    def _load(self, data: bytes, origin: str) -> None:
        """Weights from before the merger had any were fitted to its rules, and bring them back."""
        super()._load(data, origin)
        merger = merger_in(self._nlp)
        expects_rules = self._is_given and self._assessor and self._assessor.expects_rules
        if expects_rules and merger and not merger._is_given:
            merger._drop_weights()

    def _restore(self, state: weights.State, data: bytes) -> None:
        if state and state["lang"] != self.vocab.lang:
            raise CoherenceError(
                f"These coherence weights are for '{state['lang']}', and the pipeline is "
                f"'{self.vocab.lang}'. Train weights for it with `spacy-coherence train --lang`."
            )
        self._assessor = Assessor.from_state(state, self.vocab) if state else None
        super()._restore(state, data)


def _warn_of_no_training() -> None:
    warnings.warn(
        "The weights of 'coherence' stay as they are. To train them, set `fit` in "
        "[initialize.components.coherence], as configs/coherence.cfg does. Otherwise add the "
        "component to frozen_components, or exclude it from nlp.update().",
        stacklevel=4,
    )


def component_of(nlp: Language) -> CoherenceComponent:
    for name in names_of(nlp, "coherence"):
        component = nlp.get_pipe(name)
        if isinstance(component, CoherenceComponent):
            return component
    if names_of(nlp, "coherence_fast"):
        raise CoherenceError(
            "This needs a parse, which 'de_fast' leaves out. Use spacy_coherence.load()."
        )
    raise CoherenceError("The pipeline has no 'coherence' component. Use spacy_coherence.load().")


def assessor_of(nlp: Language) -> Assessor:
    assessor = component_of(nlp)._trained
    if assessor is None:
        raise CoherenceError(MESSAGES["en"].WARNINGS["untrained"])
    return assessor
