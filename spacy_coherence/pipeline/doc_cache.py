"""What the components hand over on a Doc, so that it is read once for all three."""

from dataclasses import dataclass

from spacy.tokens import Doc

from ..entities.resolution import Resolution
from ..entities.resolver import Resolver
from ..score.models.utterance import Utterance
from ..support.errors import CoherenceError
from ..support.notes import notes_on
from ..text.segmentation import GIVEN_SENTENCES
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
    resolution: Resolution | None = None  # of these utterances


def sentences_of(doc: Doc) -> list[Sentence]:
    return _reading(doc).sentences


def utterances_of(doc: Doc, fields_key: str) -> list[Utterance]:
    """The sentences with their mentions, and in German with the fields in `doc.spans`."""
    reading = _reading(doc)
    fields = fields_in(doc, fields_key) if reading.sentences else []
    if reading.utterances is None or reading.fields != fields:
        reading.fields, reading.resolution = fields, None
        reading.utterances = list(map(Utterance, with_fields(reading.sentences, fields)))
    return reading.utterances


def fields_in(doc: Doc, fields_key: str) -> list[Field]:
    if doc.lang_ == "de" and fields_key not in doc.spans:
        raise CoherenceError(
            f"The Doc has no fields in doc.spans['{fields_key}']. Add 'topo_fields' to the "
            "pipeline before 'entity_merger' and 'coherence'."
        )
    return [Field(span.label_, span.start, span.end) for span in doc.spans.get(fields_key, ())]


def reuse(doc: Doc, fields: list[Field], utterances: list[Utterance]) -> None:
    """Let `utterances_of` give these, for as long as the Doc has those fields."""
    reading = _reading(doc)
    reading.fields, reading.utterances, reading.resolution = fields, utterances, None


def hand_over(doc: Doc, resolver: Resolver | None, resolution: Resolution | None) -> None:
    """The merger's resolver, and what it made of `utterances_of` the Doc if it was asked."""
    notes = notes_on(doc)
    notes["resolver"], notes["reading"].resolution = resolver, resolution


def resolver_on(doc: Doc) -> Resolver | None:
    return notes_on(doc).get("resolver")


def resolution_on(doc: Doc, utterances: list[Utterance]) -> Resolution | None:
    reading = notes_on(doc).get("reading")
    return reading.resolution if reading and reading.utterances is utterances else None


def forget(doc: Doc) -> None:
    """Free what is large."""
    notes_on(doc).pop("reading", None)
    remember(doc, None)


def _reading(doc: Doc) -> _Reading:
    notes = notes_on(doc)
    annotation = hash((doc.to_array(list(_WATCHED)).tobytes(), doc.user_data.get(GIVEN_SENTENCES)))
    if "reading" not in notes or notes["reading"].annotation != annotation:
        notes["reading"] = _Reading(annotation, read_sentences(doc))
    return notes["reading"]
