"""Reading a Doc once for all three components."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..score.models.utterance import Utterance
from ..support.errors import CoherenceError
from ..text.segmentation import GIVEN_SENTENCES, rows_within
from ..text.sentence import Field, Sentence, read_sentences, with_fields
from ..text.tidy import remember

_WATCHED = ("ORTH", "SPACY", "LEMMA", "TAG", "POS", "DEP", "HEAD", "MORPH", "SENT_START")


@dataclass
class _Reading:
    """Valid while the annotation and the fields are unchanged: any component may run in between."""

    annotation: int
    sentences: list[Sentence]
    fields: list[Field] | None = None
    utterances: list[Utterance] | None = None


_READINGS: WeakKeyDictionary[Doc, _Reading] = WeakKeyDictionary()


def sentences_of(doc: Doc) -> list[Sentence]:
    return _reading(doc).sentences


def utterances_of(doc: Doc, fields_key: str) -> list[Utterance]:
    """The sentences with their mentions, and in German with the fields in `doc.spans`."""
    reading = _reading(doc)
    if reading.sentences and doc.lang_ == "de" and fields_key not in doc.spans:
        raise CoherenceError(
            f"The Doc has no fields in doc.spans['{fields_key}']. Add 'topo_fields' to the "
            "pipeline before 'entity_merger' and 'coherence'."
        )
    fields = [Field(span.label_, span.start, span.end) for span in doc.spans.get(fields_key, ())]
    if reading.utterances is None or reading.fields != fields:
        reading.fields = fields
        reading.utterances = list(map(Utterance, with_fields(reading.sentences, fields)))
    return reading.utterances


def reuse(doc: Doc, fields: list[Field], utterances: list[Utterance]) -> None:
    """Let `utterances_of` give these, for as long as the Doc has those fields."""
    reading = _reading(doc)
    reading.fields, reading.utterances = fields, utterances


def read_as_stored(doc: Doc, ranges: Iterable[Sequence[int]]) -> None:
    """Take these for the Doc's sentences. An earlier release found them in another way."""
    _READINGS[doc] = _Reading(_annotation(doc), read_sentences(doc, rows_within(doc, ranges)))


def forget(doc: Doc) -> None:
    _READINGS.pop(doc, None)
    remember(doc, None)


def _annotation(doc: Doc) -> int:
    return hash((doc.to_array(list(_WATCHED)).tobytes(), doc.user_data.get(GIVEN_SENTENCES)))


def _reading(doc: Doc) -> _Reading:
    annotation = _annotation(doc)
    if doc not in _READINGS or _READINGS[doc].annotation != annotation:
        _READINGS[doc] = _Reading(annotation, read_sentences(doc))
    return _READINGS[doc]
