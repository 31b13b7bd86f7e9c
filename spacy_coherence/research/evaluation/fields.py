"""The tagger against gold fields: gold tokens and sentences, no gold tags."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...fields.rules import derive_fields
from ...fields.scheme import LABELS
from ...pipeline.standalone import parse_alone, utterances_of_parsed
from ...text.segmentation import as_one_sentence
from ...text.sentence import Field
from ..corpora.gold_fields import read_gold_fields
from .raw.study import Study
from .statistics import paired
from .tables import Table

TITLE = "Fields: labelled span F1 (%)"
_MODERN = ("novelette", "opensubtitles", "wikipedia")


def evaluate_fields(study: Study) -> list[Table]:
    assert study.assets
    nlp, gold = study.nlp, study.assets / "classig/gold"
    table = Table(TITLE, note="Intervals are over sentences.")
    counts = {name: _count(nlp, [gold / "Modern" / f"{name}.conllup"]) for name in _MODERN}
    counts = {"modern": np.concatenate(list(counts.values())), **counts}
    counts["historical"] = _count(nlp, sorted((gold / "DTA").glob("*.conllup")))
    for column, found in counts.items():
        table.add("tagger", column, paired(_f1, found[:, 0].sum(axis=1)))
        table.add("rules alone", column, paired(_f1, found[:, 1].sum(axis=1)))
        matches, tagged, wanted = found[:, 0].sum(axis=(0, 1)).tolist()
        table.add("precision", column, 100 * matches / max(tagged, 1))
        table.add("recall", column, 100 * matches / max(wanted, 1))
        for label, own in zip(LABELS, found[:, 0].sum(axis=0), strict=True):
            table.add(label, column, _f1(own) if own.any() else None)
        table.add("sentences", column, len(found))
    return [table]


def _count(nlp: Language, paths: Sequence[Path]) -> np.ndarray:
    """By sentence, system and label: the matches, the spans found, and the gold spans."""
    sentences = [sentence for path in paths for sentence in read_gold_fields(path)]
    docs = parse_alone(nlp, (as_one_sentence(Doc(nlp.vocab, words)) for words, _ in sentences))
    counts = np.zeros((len(sentences), 2, len(LABELS), 3))
    analysed = zip(sentences, utterances_of_parsed(nlp, docs), strict=True)
    for row, ((_, gold), utterances) in enumerate(analysed):
        for system, fields_of in enumerate((lambda s: s.fields, derive_fields)):
            found = {
                Field(label, s.tokens[start], s.tokens[end - 1] + 1)
                for s in (utterance.sentence for utterance in utterances)
                for label, start, end in fields_of(s)
            }
            for kind, spans in enumerate((found & set(gold), found, set(gold))):
                for span in spans:
                    counts[row, system, LABELS.index(span.label), kind] += 1
    return counts


def _f1(counts: np.ndarray) -> float:
    """The last axis has the three counts. All others are summed."""
    matches, found, gold = counts.reshape(-1, 3).sum(axis=0).tolist()
    return 200 * matches / max(found + gold, 1)
