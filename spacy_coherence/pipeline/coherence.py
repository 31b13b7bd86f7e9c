"""The `coherence` component."""

from collections.abc import Callable, Iterable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from .. import weights
from ..errors import CoherenceError
from ..findings import checker
from ..findings.analysed import AnalysedText
from ..findings.check import Finding
from ..findings.proofreader import Proofreader
from ..models.representations import representation as find_representation
from ..models.utterance import Discourse
from ..results.extensions import register_result, store_result
from ..results.record import Offsets, describe_findings, describe_parse, new_record
from ..scoring.assessor import Assessor
from ..scoring.reasons import explain
from ..text.caveats import Caveat, find_caveats
from ..text.coverage import coverage
from ..text.tidy import tidy
from .doc_cache import forget, utterances_of
from .merger import read_merged
from .standalone import names_of
from .stored import Companion, StoredWeights

CONSTITUENTS = "constituents.zip"
_UNTRAINED = (
    "This pipeline has no coherence weights. Train some with `spacy-coherence train`, and load "
    "the folder that it writes."
)


class CoherenceComponent(StoredWeights):
    """Store grids, scores and links, for `Doc._.coherence` to show."""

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
        encode: Callable[[Discourse], None] | None = None,
    ) -> None:
        checker.check_settings(messages, min_confidence)
        self.messages, self.min_confidence = messages, min_confidence
        self._proofreader = Proofreader() if proofread else None
        self._checker = Companion(checker.WEIGHTS, checker.Checker.from_state)
        self._constituents = Companion(CONSTITUENTS, dict)
        self._companions = (self._checker, self._constituents)[: 2 if vocab.lang == "de" else 1]
        self.vocab, self.name, self.extension = vocab, name, extension
        self.representation = find_representation(representation).name
        self.fields_key, self.mentions_key = fields_key, mentions_key
        self._assessor: Assessor | None = None
        self._data, self._fingerprint = b"", ""
        self._encode = encode
        self._pending = weights.SHIPPED / shipped_weights if shipped_weights else None
        register_result(extension)

    @property
    def _trained(self) -> Assessor | None:
        self._load_pending()
        return self._assessor

    @property
    def weights_version(self) -> str | None:
        """Equal for equal weights; None without any."""
        return self._fingerprint if self._trained else None

    def __call__(self, doc: Doc) -> Doc:
        utterances, merged = read_merged(
            doc, utterances_of(doc, self.fields_key), self.mentions_key
        )
        text, assessor = tidy(doc).original, self._trained
        sentences = [utterance.sentence for utterance in utterances]
        caveats, covered = list(find_caveats(doc, sentences)), coverage(doc, sentences)
        forget(doc)
        if assessor is None:
            caveats.append(Caveat("untrained", _UNTRAINED))
        elif self._encode and assessor.ensemble.link.contextual:
            self._encode(utterances)
        assessment = (
            assessor.assess(utterances, merged) if assessor and len(utterances) > 1 else None
        )
        reasons = (
            explain(utterances, assessment, assessor.calibration) if assessor and assessment else []
        )
        findings = self._find(AnalysedText(utterances, merged, assessment), caveats)
        offsets = Offsets(doc)
        record = new_record(
            doc,
            text,
            sentences=offsets.of_sentences(utterances),
            weights=self.weights_version,
            score=assessment.score if assessment else None,
            scores=assessment.scores if assessment else {},
            links=assessment.links if assessment else [],
            coverage=covered,
            warnings=caveats,
            scale=assessor.calibration.quantiles if assessor else {},
        )
        record |= describe_parse(offsets, utterances, merged, reasons) | {
            "representation": self.representation,
            "fields_key": self.fields_key,
            "messages": self.messages,
            "findings": describe_findings(offsets, utterances, findings),
        }
        store_result(doc, self.extension, record)
        return doc

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """The weights stay: they are fitted by `spacy_coherence.train`, not by `spacy train`."""

    def _find(self, text: AnalysedText, caveats: list[Caveat]) -> list[Finding]:
        if any(caveat.code == "wrong_language" for caveat in caveats):
            return []
        return self._checker.model.find(
            text,
            messages=self.messages,
            min_confidence=self.min_confidence,
            proofreader=self._proofreader,
        )

    def _dump(self) -> bytes:
        """The bytes that were read, so that saving keeps `weights_version` in any release."""
        return self._data or weights.dumps({})

    def _restore(self, state: weights.State, data: bytes) -> None:
        if state and state["lang"] != self.vocab.lang:
            raise CoherenceError(
                f"These coherence weights are for '{state['lang']}', and the pipeline is "
                f"'{self.vocab.lang}'. Train weights for it with `spacy-coherence train --lang`."
            )
        self._assessor = Assessor.from_state(state, self.vocab) if state else None
        self._data, self._fingerprint = data, weights.fingerprint(data)


def component_of(nlp: Language) -> CoherenceComponent:
    for name in names_of(nlp, "coherence"):
        component = nlp.get_pipe(name)
        if isinstance(component, CoherenceComponent):
            return component
    raise CoherenceError("The pipeline has no 'coherence' component. Use spacy_coherence.load().")


def assessor_of(nlp: Language) -> Assessor:
    assessor = component_of(nlp)._trained
    if assessor is None:
        raise CoherenceError(_UNTRAINED)
    return assessor
