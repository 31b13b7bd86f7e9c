"""The stored result: plain data, with offsets in characters.

A result without a parse lacks all that `describe_parse` gives. "also" has each finding's further
places, and "cause" what keeps the score down, with the number of a sentence. Records are read
through `upgrade_record`, which names what stands for a key that is absent.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from spacy.tokens import Doc

from ...entities.coordinations import with_coordinations
from ...entities.merging import Merged
from ...score.document.leanings import pointers
from ...score.evidence import Assessment
from ...score.models.utterance import Utterance
from ...score.reasons import Reason
from ...score.verdicts import find_cause
from ...support.weights import FORMAT_VERSION
from ...text.caveats import Caveat

StoredResult = dict[str, Any]


def new_record(
    doc: Doc,
    text: str,
    *,
    sentences: Iterable[Sequence[int]],
    weights: str | None,
    assessment: Assessment | None,
    coverage: float,
    warnings: Iterable[Caveat],
    scale: Mapping[str, list[float]],
) -> StoredResult:
    """What every result has. A sentence is its start, its end and the number of its paragraph."""
    return {
        "format": FORMAT_VERSION,
        "text": _text_fingerprint(text),
        "tokens": token_fingerprint(doc),
        "lang": doc.lang_,
        "weights": weights,
        "sentences": list(map(list, sentences)),
        "score": assessment.score if assessment else None,
        "scores": dict(assessment.scores) if assessment else {},
        "links": assessment.links.tolist() if assessment else [],
        **({"cause": list(cause)} if assessment and (cause := find_cause(assessment)) else {}),
        "boundaries": _boundaries(assessment),
        "coverage": coverage,
        "warnings": list(map(list, warnings)),
        "scale": dict(scale),
    }


def _boundaries(assessment: Assessment | None) -> list[float] | None:
    if assessment is None:
        return []
    return None if assessment.boundaries is None else assessment.boundaries.tolist()


class Offsets:
    """From a sentence's words to the Doc's characters."""

    def __init__(self, doc: Doc) -> None:
        self._ranges = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(int).tolist()

    def of_words(self, utterance: Utterance, start: int, end: int) -> list[int]:
        tokens = utterance.sentence.tokens
        return [self._ranges[tokens[start]][0], sum(self._ranges[tokens[end - 1]])]

    def of_sentences(self, utterances: Sequence[Utterance]) -> list[list[int]]:
        return [[*self.of_words(u, 0, len(u.sentence)), u.sentence.paragraph] for u in utterances]


def describe_parse(
    offsets: Offsets,
    utterances: Sequence[Utterance],
    merged: Merged,
    reasons: Sequence[Sequence[Reason]],
    revealed: Callable[[str], str],
) -> StoredResult:
    """The mentions, the words that point back, and each link's reasons. `revealed` makes tidy
    words fit for users' eyes."""
    return {
        "mentions": [
            [
                *offsets.of_words(utterance, m.start, m.end),
                row,
                entity,
                m.kind,
                m.field,
                m.role,
                m.case,
                m.in_pp,
                m.position,
                revealed(m.label),
            ]
            for row, (utterance, mentions, entities) in enumerate(
                zip(utterances, *with_coordinations(utterances, merged), strict=True)
            )
            for m, entity in zip(mentions, entities, strict=True)
        ],
        "pointers": [
            [row, offsets.of_words(utterance, start, end)[0]]
            for row, utterance in enumerate(utterances)
            if row and utterance.sentence.lang == "de"
            for start, end, is_sure in pointers(utterance)
            if is_sure
        ],
        "reasons": [
            [
                [
                    f.code,
                    revealed(message),
                    *offsets.of_words(utterances[f.sentence], f.start, f.end),
                ]
                for f, message in link
            ]
            for link in reasons
        ],
    }


def is_current(doc: Doc, record: StoredResult) -> bool:
    """False for a record that was copied to a Doc with another text, as `Span.as_doc` does."""
    return record["tokens"] == token_fingerprint(doc) or record["text"] == _text_fingerprint(
        doc.text
    )


def _text_fingerprint(text: str) -> str:
    return f"{len(text)}:{crc32(text.encode())}"


def token_fingerprint(doc: Doc) -> str:
    return f"{len(doc)}:{crc32(doc.to_array(['ORTH', 'SPACY']).tobytes())}"
