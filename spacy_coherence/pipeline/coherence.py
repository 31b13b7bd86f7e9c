"""The `coherence` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any
from weakref import proxy

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error
from spacy.vocab import Vocab

from ..entities.merging import Merged
from ..findings import checker
from ..findings.analysed import AnalysedText
from ..findings.check import Finding
from ..findings.checks import wrong_pronoun
from ..findings.pronouns import with_antecedents
from ..findings.registry import Selection
from ..score.assessor import Assessor
from ..score.document.loose_ends import loose_ends
from ..score.evidence import Assessment
from ..score.models.representations import representation as find_representation
from ..score.models.utterance import Discourse
from ..score.reader.reader import Reader, Reading, shipped_reader
from ..score.reader.runtime import require_packages
from ..score.reasons import Reason, explain
from ..support import weights
from ..support.errors import CoherenceError
from ..support.messages import MESSAGES
from ..support.ops import no_collection
from ..text.caveats import Caveat, coverage_and_caveats
from ..text.rewriting import Rewriter
from ..text.tidy import TIDIED, tidy
from ..text.titles import titled_links
from .doc_cache import forget, resolution_on, resolver_on, utterances_of
from .findings import characters_of, describe_findings
from .merger import given_chains, read_merged, resolver_in, write_merged
from .results.extensions import register_result, store_result
from .results.record import Offsets, describe_parse, new_record
from .scorers import shuffle_accuracy
from .silence import Silence
from .standalone import encode, names_of
from .stored import Companion, VersionedWeights

CONSTITUENTS = "constituents.zip"
_LARGEST_BATCH = 32

# Fits the weights to the texts, and leaves them in the pipeline.
Fit = Callable[[Language, list[str]], None]


class CoherenceComponent(VersionedWeights):
    """Store grids, scores and links, for `Doc._.coherence` to show."""

    _kind = "coherence"
    _error_handler = staticmethod(raise_error)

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
        checks: bool = True,
        nlp: Language | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        ignore_words: Sequence[str] = (),
    ) -> None:
        self.selection = Selection(select, ignore, ignore_words)
        checker.check_settings(messages, min_confidence)
        self.checks, self.messages, self.min_confidence = checks, messages, min_confidence
        self.proofread = proofread
        if proofread and checks:
            require_packages("The proofreader")
        self._checker = Companion(checker.WEIGHTS, checker.Checker.from_state)
        self._constituents = Companion(CONSTITUENTS, dict)
        self._companions = (self._checker, self._constituents)[: 2 if vocab.lang == "de" else 1]
        if vocab.lang == "de":
            self._add_documents()
        self.vocab, self.name, self.extension = vocab, name, extension
        self.representation = find_representation(representation).name
        self.fields_key, self.mentions_key = fields_key, mentions_key
        self._assessor: Assessor | None = None
        self._nlp = nlp  # whose tagger has the transformer, for weights that read one
        self._training: Callable[[], None] | None = _warn_of_no_training
        self._pending = weights.SHIPPED / shipped_weights if shipped_weights else None
        register_result(extension)

    @property
    def _trained(self) -> Assessor | None:
        self._load_pending()
        return self._assessor

    @property
    def _proofreader(self) -> Reader | None:
        """Weights that have a reader always proofread, in the pass that gives their score."""
        reader = self._trained.reader if self._trained else None
        if isinstance(reader, Reader):
            return reader
        return shipped_reader() if reader or self.proofread else None

    @no_collection()
    def __call__(self, doc: Doc, *, checks: bool = True) -> Doc:
        """`checks=False` leaves the findings out of this call."""
        text, tidied, offsets = self._read(doc), tidy(doc), Offsets(doc)
        sentences = offsets.of_sentences(text.utterances)
        ranges, silence = [(a, b) for a, b, _ in sentences], Silence(tidied.layout.directives)
        covered, caveats = coverage_and_caveats(tidied, ranges, doc.lang_, self.messages)
        if not doc.user_data.pop(TIDIED, False) and tidied.text != tidied.original.strip():
            caveats.insert(0, self._caveat("untidy_text"))
        caveats += silence.caveats(self.messages)
        if self._trained is None:
            caveats.append(self._caveat("untrained"))
        forget(doc)
        is_titled = titled_links(tidied, [start for start, *_ in sentences])
        assessment, reasons = self._assess(text, is_titled)
        text.assessment = assessment
        rewriter = Rewriter(tidied)
        itself = proxy(text)  # a cycle would keep all that was read until Python's collector ran
        text.is_fixed = lambda place: rewriter.is_fixed(*characters_of(offsets, itself, place))
        findings = self._find(text) if checks and self.checks else []
        merged = self._chains_as_found(doc, text, findings)
        record = new_record(
            doc,
            tidied.original,
            sentences=sentences,
            weights=self.weights_version,
            assessment=assessment,
            coverage=covered,
            warnings=caveats,
            scale=self._trained.calibration.quantiles if self._trained else {},
        )
        record |= {
            **describe_parse(offsets, text.utterances, merged, reasons, tidied.revealed),
            "representation": self.representation,
            "fields_key": self.fields_key,
            "messages": self.messages,
            **describe_findings(offsets, text, findings, rewriter, silence),
        }
        store_result(doc, self.extension, record)
        return doc

    def pipe(
        self, docs: Iterable[Doc], *, batch_size: int = _LARGEST_BATCH, checks: bool = True
    ) -> Iterator[Doc]:
        """The components before this one run while it draws a batch. So all that they hand over is
        freed before Python's collector wakes."""
        docs, size = iter(docs), min(batch_size, _LARGEST_BATCH)
        while True:
            with no_collection():
                batch, done = list(islice(docs, size)), []
                for doc in batch:
                    try:
                        done.append(self(doc, checks=checks))
                    except Exception as error:
                        self._error_handler(self.name, self, [doc], error)
            if not batch:
                return
            yield from done

    def set_error_handler(self, error_handler: Callable) -> None:
        self._error_handler = error_handler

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
                assessor.resolver = resolver_on(example.predicted)
                self._encode(assessor, utterances)
                yield utterances

        trained = self._trained
        accuracy = shuffle_accuracy(trained, texts(trained)) if trained else None
        return {"coherence_shuffle_acc": accuracy}

    def _read(self, doc: Doc) -> AnalysedText:
        """What the components before this one left on the Doc."""
        utterances, merged = read_merged(
            doc, utterances_of(doc, self.fields_key), self.mentions_key
        )
        resolver, resolved = resolver_on(doc), resolution_on(doc, utterances)
        reading = self._reading(utterances)
        # The merger chooses again with the reader's help, unless somebody has changed its chains.
        if reading and resolver and resolved and resolved.merged == merged:
            merged = resolver.read(utterances, reading.attention).merged
            write_merged(doc, utterances, merged, self.mentions_key)
        return AnalysedText(
            utterances,
            merged,
            resolver=resolver,
            resolved=resolved,
            lexicon=self._trained.ensemble.link.lexicon if self._trained else None,
            source=tidy(doc).original,
            loose_ends=loose_ends(utterances, merged, resolver, resolved, tidy(doc), reading),
            reading=reading,
            proofreader=self._proofreader if self.checks else None,
        )

    def _caveat(self, code: str) -> Caveat:
        return Caveat(code, MESSAGES[self.messages].WARNINGS[code])

    def _reading(self, utterances: Discourse) -> Reading | None:
        reader = self._trained and self._trained.reader
        if isinstance(reader, Reader) and utterances:
            return reader.read([utterance.sentence.words for utterance in utterances])
        return None

    def _assess(
        self, text: AnalysedText, is_titled: np.ndarray
    ) -> tuple[Assessment | None, list[list[Reason]]]:
        """With each link's reasons."""
        assessor, utterances = self._trained, text.utterances
        if assessor is None or len(utterances) < 2:
            return None, []
        self._encode(assessor, utterances)
        # Weights that were fitted to the chains of the rules get those, and not the resolver's.
        merged = None if assessor.expects_rules and text.resolved else text.merged
        assessment = assessor.assess(utterances, merged)
        if self._documents:
            assessment = self._documents.model.complete(
                assessment,
                text.sentences,
                is_titled,
                assessor.ensemble.link.lexicon.topics,
                text.loose_ends,
                text.reading,
            )
        return assessment, explain(utterances, assessment, assessor.calibration, self.messages)

    def _encode(self, assessor: Assessor, utterances: Discourse) -> None:
        if self._nlp and assessor.ensemble.link.lexicon.contextual:
            encode(self._nlp, utterances)

    def _find(self, text: AnalysedText) -> list[Finding]:
        return self._checker.model.find(
            text,
            selection=self.selection,
            messages=self.messages,
            min_confidence=self.min_confidence,
        )

    def _chains_as_found(self, doc: Doc, text: AnalysedText, findings: list[Finding]) -> Merged:
        """A wrong pronoun joins the noun that its finding names, unless the user gave chains."""
        ties = [
            (place, finding.related)
            for finding in findings
            if finding.code == wrong_pronoun.CHECK.code and finding.related
            for place in (finding.place, *(place for place, _ in finding.also))
        ]
        if not ties or given_chains(doc):
            return text.merged
        merged = with_antecedents(text, ties)
        write_merged(doc, text.utterances, merged, self.mentions_key)
        return merged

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
    assessor.resolver = resolver_in(nlp)
    return assessor
