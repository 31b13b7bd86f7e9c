"""Labelled span F1 of fields, at all depths, with punctuation trimmed from the spans' ends."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..text.sentence import Field
from .scheme import LABELS, normalised


def fields_of(doc: Doc, spans_key: str) -> list[Field]:
    spans = (span for span in doc.spans.get(spans_key, []) if span.label_ in LABELS)
    return normalised((Field(s.label_, s.start, s.end) for s in spans), [t.text for t in doc])


def score_fields(
    examples: Iterable[Example], *, spans_key: str = "fields", **_: Any
) -> dict[str, Any]:
    scores = {label: PRFScore() for label in LABELS}
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        predicted, gold = (
            {
                (f.label, doc[f.start].idx, doc[f.start : f.end].end_char)
                for f in fields_of(doc, spans_key)
            }
            for doc in (example.predicted, example.reference)
        )
        for label, score in scores.items():
            score.score_set(
                {s for s in predicted if s[0] == label}, {s for s in gold if s[0] == label}
            )
    total = sum(scores.values(), PRFScore())
    figures = {
        "fields_p": total.precision,
        "fields_r": total.recall,
        "fields_f": total.fscore,
        "fields_per_type": {label: score.to_dict() for label, score in scores.items()},
    }
    # `spacy evaluate --spans-key` prints only keys of this form.
    return figures | {f"spans_{spans_key}{k.removeprefix('fields')}": v for k, v in figures.items()}


def make_field_scorer() -> Callable[..., dict[str, Any]]:
    return score_fields
