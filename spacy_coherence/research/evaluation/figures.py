"""The figures in the meta of our pipelines."""

import json
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ...text.segmentation import as_one_sentence
from ..corpora.gold_fields import read_gold_fields
from .fields import modern_files
from .raw.protocol import SHUFFLE_ACCURACY

_KEYS = ("fields_p", "fields_r", "fields_f")


def measure_figures(nlp: Language, assets: Path, unseen: Path) -> dict[str, float]:
    """On the modern gold sentences. `unseen` is what `evaluate` wrote for the unseen sources."""
    examples = []
    for path in modern_files(assets / "classig/gold").values():
        for words, fields in read_gold_fields(path):
            gold = Doc(nlp.vocab, words)
            gold.spans["fields"] = [Span(gold, f.start, f.end, f.label) for f in fields]
            examples.append(Example(as_one_sentence(Doc(nlp.vocab, words)), gold))
    scores = nlp.evaluate(examples, batch_size=32)
    accuracy = json.loads(unseen.read_bytes())[SHUFFLE_ACCURACY]["score"]["mean"]["value"] / 100
    figures = {key: scores[key] for key in _KEYS} | {"coherence_shuffle_acc": accuracy}
    return {key: round(value, 3) for key, value in figures.items()}
