"""The figures in the meta of our pipelines, as `nlp.evaluate` gives them."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..corpora.catalogue import corpora_of, read_unseen
from ..corpora.gold_fields import read_gold_fields
from ..text.segmentation import as_one_sentence
from .fields import modern_files

_TEXTS_PER_SOURCE = 40
_KEYS = ("fields_p", "fields_r", "fields_f", "coherence_shuffle_acc")


def measure_figures(nlp: Language, assets: Path) -> dict[str, float]:
    """On the modern gold sentences, and on the test part of each unseen source."""
    examples = []
    for path in modern_files(assets / "classig/gold").values():
        for words, fields in read_gold_fields(path):
            gold = Doc(nlp.vocab, words)
            gold.spans["fields"] = [Span(gold, f.start, f.end, f.label) for f in fields]
            examples.append(Example(as_one_sentence(Doc(nlp.vocab, words)), gold))
    for name in corpora_of("unseen"):
        for passage in read_unseen(assets, name, "test")[:_TEXTS_PER_SOURCE]:
            examples.append(Example(nlp.make_doc(passage.text), nlp.make_doc(passage.text)))
    scores = nlp.evaluate(examples, batch_size=32)
    return {key: round(scores[key], 3) for key in _KEYS if scores.get(key) is not None}
