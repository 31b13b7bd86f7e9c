"""The stored result, format version 1: plain data, with offsets in characters."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from spacy.tokens import Doc

from ..entities.merging import Merged
from ..models.utterance import Utterance
from ..scoring.reasons import Reason
from ..weights import check_format

FORMAT_VERSION = 1
StoredResult = dict[str, Any]


def describe(
    doc: Doc,
    text: str,
    utterances: Sequence[Utterance],
    merged: Merged,
    reasons: Sequence[Sequence[Reason]],
) -> StoredResult:
    """The parts of the record that point into the text."""
    ranges = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(int).tolist()

    def characters(utterance: Utterance, start: int, end: int) -> list[int]:
        tokens = utterance.sentence.tokens
        return [ranges[tokens[start]][0], sum(ranges[tokens[end - 1]])]

    return {
        "format": FORMAT_VERSION,
        "text": _text_fingerprint(text),
        "tokens": _token_fingerprint(doc),
        "sentences": [
            [*characters(u, 0, len(u.sentence)), u.sentence.paragraph] for u in utterances
        ],
        "mentions": [
            [
                *characters(utterance, m.start, m.end),
                row,
                entity,
                m.kind,
                m.field,
                m.role,
                m.case,
                m.in_pp,
                m.position,
                m.label,
            ]
            for row, (utterance, entities) in enumerate(
                zip(utterances, merged.entities, strict=True)
            )
            for m, entity in zip(utterance.mentions, entities, strict=True)
        ],
        "reasons": [
            [
                [f.code, message, *characters(utterances[f.sentence], f.start, f.end)]
                for f, message in link
            ]
            for link in reasons
        ],
    }


def is_current(doc: Doc, record: StoredResult) -> bool:
    """False for a record that was copied to a Doc with another text, as `Span.as_doc` does."""
    check_format(record["format"], FORMAT_VERSION, "The coherence result on this Doc")
    return record["tokens"] == _token_fingerprint(doc) or record["text"] == _text_fingerprint(
        doc.text
    )


def _text_fingerprint(text: str) -> str:
    return f"{len(text)}:{crc32(text.encode())}"


def _token_fingerprint(doc: Doc) -> str:
    return f"{len(doc)}:{crc32(doc.to_array(['ORTH', 'SPACY']).tobytes())}"
