from types import SimpleNamespace

import pytest
from samples import BIOGRAPHY, TEXT
from spacy.training import Example

from spacy_coherence.pipeline.doc_cache import utterances_of
from spacy_coherence.pipeline.scorers import shuffle_accuracy


def example(nlp, text, *chains):
    reference = nlp.make_doc(text)
    for number, chain in enumerate(chains, 1):
        reference.spans[f"coref_clusters_{number}"] = [reference[a:b] for a, b in chain]
    return Example(nlp.make_doc(text), reference)


def test_the_merger_is_scored_against_the_references_chains(nlp):
    text = "Die Ministerin kam nach Kiel. Sie lobte die Stadt."
    scores = nlp.evaluate([example(nlp, text, [(0, 2), (6, 7)]), example(nlp, TEXT)])
    assert scores["merger_r"] == 1
    text = "Der Hund sah die Katze. Der Hund mag das Sofa."
    scores = nlp.evaluate([example(nlp, text, [(0, 2), (6, 8)], [(3, 5), (9, 11)])])
    # One of two chains is found, whole, and nothing else.
    assert [scores[f"merger_{k}"] for k in "prf"] == pytest.approx([1, 1 / 2, 2 / 3])
    assert scores["merger_per_type"]["MUC"] == pytest.approx({"p": 1, "r": 1 / 2, "f": 2 / 3})


def test_shuffle_accuracy_needs_no_annotation_and_tells_good_from_bad(nlp):
    good, bad, short = (
        nlp.evaluate([example(nlp, text)]) for text in (TEXT, " ".join(BIOGRAPHY[::-1]), "Ja.")
    )
    assert good["coherence_shuffle_acc"] > 0.8 > 0.6 > bad["coherence_shuffle_acc"] >= 0
    assert short["coherence_shuffle_acc"] is None
    assert good["merger_f"] is None


def test_a_judge_that_knows_only_the_layout_is_at_chance(nlp):
    def assess(text):
        paragraphs = [utterance.sentence.paragraph for utterance in text]
        return SimpleNamespace(score=float(paragraphs == sorted(paragraphs)))

    text = utterances_of(nlp("\n\n".join(BIOGRAPHY)), "fields")
    assert shuffle_accuracy(SimpleNamespace(assess=assess), [text]) == 0.5
