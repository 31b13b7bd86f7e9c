"""The `coherence` component."""

from collections.abc import Callable, Iterable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from .. import weights
from ..errors import CoherenceError
from ..models.reasons import explain
from ..models.representations import representation as find_representation
from ..models.scorer import Scorer
from ..models.unit import Text
from ..text.tidy import tidy
from .analysis import names_of
from .checks import Problem, check
from .extensions import register_result, store_result
from .merger import read_merged
from .reading import forget, units_of
from .record import describe
from .stored import StoredWeights

_UNTRAINED = (
    "This pipeline has no coherence weights. Train some with `spacy-coherence train`, and load "
    "the folder that it writes."
)


class CoherenceScorer(StoredWeights):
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
        encode: Callable[[Text], None] | None = None,
    ) -> None:
        self.vocab, self.name, self.extension = vocab, name, extension
        self.representation = find_representation(representation).name
        self.fields_key, self.mentions_key = fields_key, mentions_key
        self._scorer: Scorer | None = None
        self._data, self._fingerprint = b"", ""
        self._encode = encode
        self._pending = weights.SHIPPED / shipped_weights if shipped_weights else None
        register_result(extension)

    @property
    def _trained(self) -> Scorer | None:
        self._load_pending()
        return self._scorer

    @property
    def weights_version(self) -> str | None:
        """Equal for equal weights; None without any."""
        return self._fingerprint if self._trained else None

    def __call__(self, doc: Doc) -> Doc:
        units, merged = read_merged(doc, units_of(doc, self.fields_key), self.mentions_key)
        text, scorer = tidy(doc).original, self._trained
        problems = list(check(doc, units))
        forget(doc)
        if scorer is None:
            problems.append(Problem("untrained", _UNTRAINED))
        elif self._encode and scorer.ensemble.link.contextual:
            self._encode(units)
        assessment = scorer.assess(units, merged) if scorer and len(units) > 1 else None
        reasons = explain(units, assessment, scorer.calibration) if scorer and assessment else []
        record = describe(doc, text, units, merged, reasons) | {
            "lang": doc.lang_,
            "weights": self.weights_version,
            "representation": self.representation,
            "fields_key": self.fields_key,
            "score": assessment.score if assessment else None,
            "scores": assessment.scores if assessment else {},
            "links": assessment.links.tolist() if assessment else [],
            "warnings": list(map(list, problems)),
            "scale": scorer.calibration.quantiles if scorer else {},
        }
        store_result(doc, self.extension, record)
        return doc

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """The weights stay: they are fitted by `spacy_coherence.train`, not by `spacy train`."""

    def _dump(self) -> bytes:
        """The bytes that were read, so that saving keeps `weights_version` in any release."""
        return self._data or weights.dumps({})

    def _restore(self, state: weights.State, data: bytes) -> None:
        if state and state["lang"] != self.vocab.lang:
            raise CoherenceError(
                f"These coherence weights are for '{state['lang']}', and the pipeline is "
                f"'{self.vocab.lang}'. Train weights for it with `spacy-coherence train --lang`."
            )
        self._scorer = Scorer.from_state(state, self.vocab) if state else None
        self._data, self._fingerprint = data, weights.fingerprint(data)


def component_of(nlp: Language) -> CoherenceScorer:
    for name in names_of(nlp, "coherence"):
        component = nlp.get_pipe(name)
        if isinstance(component, CoherenceScorer):
            return component
    raise CoherenceError("The pipeline has no 'coherence' component. Use spacy_coherence.load().")


def scorer_of(nlp: Language) -> Scorer:
    scorer = component_of(nlp)._trained
    if scorer is None:
        raise CoherenceError(_UNTRAINED)
    return scorer
