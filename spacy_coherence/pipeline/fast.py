"""The `coherence_fast` component, which needs no other."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..score.fast import FastAssessor
from ..support import weights
from ..support.errors import CoherenceError
from ..support.ops import no_collection, one_thread
from ..text.plain import read_tidied
from ..text.tidy import remember, tidy
from ..text.titles import titled_links
from .results.extensions import register_result, store_result
from .results.record import new_record
from .stored import VersionedWeights

WEIGHTS = "fast.zip"
_LARGEST_BATCH = 64


class FastCoherence(VersionedWeights):
    """Store scores and links, for `Doc._.coherence` to show."""

    _kind = "coherence_fast"

    def __init__(
        self, vocab: Vocab, name: str, *, extension: str = "coherence", shipped_weights: bool = True
    ) -> None:
        if vocab.lang != "de":
            raise CoherenceError(f"'coherence_fast' reads German only, not '{vocab.lang}'.")
        self.vocab, self.name, self.extension = vocab, name, extension
        self._assessor: FastAssessor | None = None
        self._pending = weights.SHIPPED / WEIGHTS if shipped_weights else None
        self._add_documents()
        register_result(extension)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = _LARGEST_BATCH) -> Iterator[Doc]:
        version = self.weights_version
        if self._assessor is None:
            raise CoherenceError("'coherence_fast' has no weights. Set shipped_weights = true.")
        topics = self._assessor.link.lexicon.topics
        for batch in minibatch(docs, min(batch_size, _LARGEST_BATCH)):
            copies = list(map(tidy, batch))
            readings = list(map(read_tidied, copies))
            with no_collection(), one_thread():
                texts = [reading.sentences for reading in readings if reading.sentences[1:]]
                assessments = iter(list(self._assessor.assess(texts)))
            for doc, copy, reading in zip(batch, copies, readings, strict=True):
                found = next(assessments) if reading.sentences[1:] else None
                if found and self._documents:
                    is_titled = titled_links(copy, [s.start for s in reading.sentences])
                    found = self._documents.model.complete(
                        found, reading.sentences, is_titled, topics
                    )
                record = new_record(
                    doc,
                    copy.original,
                    sentences=[(s.start, s.end, s.paragraph) for s in reading.sentences],
                    weights=version,
                    assessment=found,
                    coverage=reading.coverage,
                    warnings=reading.caveats,
                    scale=self._assessor.calibration.quantiles,
                )
                store_result(doc, self.extension, record)
                remember(doc, None)
                yield doc

    def _restore(self, state: weights.State, data: bytes) -> None:
        self._assessor = FastAssessor.from_state(state, self.vocab) if state else None
        super()._restore(state, data)
