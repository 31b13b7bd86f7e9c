import pytest
import spacy
from samples import BIOGRAPHY, TEXT, bracketed
from spacy import displacy
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import fix_random_seed

from spacy_coherence import CoherenceError


def fields_of(doc):
    return bracketed(
        [t.text for t in doc], [(s.label_, s.start, s.end) for s in doc.spans["fields"]]
    )


def test_figure_1_of_cheung_and_penn(nlp):
    doc = nlp("Millionen von Mark verschwendet der Senat jeden Monat, weil er sparen will.")
    assert fields_of(doc) == (
        "[VF Millionen von Mark] [LK verschwendet] [MF der Senat jeden Monat] , "
        "[NF [LK weil] [MF er] [VC sparen will]] ."
    )
    assert [doc[i]._.field for i in (0, 3, 8, 9, 10, 13)] == ["VF", "LK", None, "LK", "MF", None]
    assert "NF" in displacy.render(doc, style="span", options={"spans_key": "fields"})


def test_the_batch_does_not_matter(nlp):
    together = [fields_of(doc) for doc in nlp.pipe(BIOGRAPHY)]
    assert together == [fields_of(nlp(sentence)) for sentence in BIOGRAPHY]


def example(nlp, text, fields):
    predicted, reference = (
        nlp(text, disable=["topo_fields", "entity_merger", "coherence"]) for _ in range(2)
    )
    reference.spans["fields"] = [Span(reference, start, end, label) for label, start, end in fields]
    return Example(predicted, reference)


def test_learns_a_scheme_of_its_own_and_keeps_it(nlp, tmp_path):
    fix_random_seed(0)
    examples = [
        example(nlp, "Der Hund bellt laut.", [("LV", 0, 3), ("NF", 1, 3), ("VC", 3, 4)]),
        example(nlp, "Anna schläft.", [("MF", 0, 2)]),
    ]
    blank = spacy.blank("de")
    tagger = blank.add_pipe(
        "topo_fields", config={"shipped_weights": False, "model": {"width": 16}}
    )
    optimizer = blank.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    for _ in range(60):
        tagger.update(examples, sgd=optimizer)
    blank.to_disk(tmp_path)
    restored = spacy.load(tmp_path).get_pipe("topo_fields")
    for item in examples:
        assert fields_of(restored(item.predicted)) == fields_of(item.reference)
    assert restored.score(examples)["fields_f"] == 1


def test_two_taggers_each_learn_from_their_own_spans(nlp):
    fix_random_seed(0)
    item = example(nlp, "Der Hund bellt laut.", [("VF", 0, 2), ("LK", 2, 3)])
    item.reference.spans["other"] = [Span(item.reference, 1, 4, "NF")]
    blank = spacy.blank("de")
    for key in ("fields", "other"):
        config = {"shipped_weights": False, "spans_key": key, "model": {"width": 16, "rows": 200}}
        blank.add_pipe("topo_fields", name=key, config=config)
    optimizer = blank.initialize(lambda: [item])
    optimizer.learn_rate = 0.01
    for key, tagger in blank.pipeline:
        for _ in range(30):
            tagger.update([item], sgd=optimizer)
        expected = [(s.label_, s.start, s.end) for s in item.reference.spans[key]]
        assert tagger.predict([item.predicted]) == [expected]


def test_the_scorer_trims_punctuation_and_counts_labels(nlp):
    scored = example(nlp, "Anna schläft tief.", [("VF", 0, 1), ("LK", 1, 2), ("MF", 2, 4)])
    doc = scored.predicted
    doc.spans["fields"] = [Span(doc, 0, 1, "MF"), Span(doc, 2, 3, "MF")]
    scores = nlp.get_pipe("topo_fields").score([scored])
    assert (scores["fields_p"], scores["fields_r"]) == pytest.approx((1 / 2, 1 / 3))


@pytest.mark.parametrize(
    ("config", "message"),
    [({"shipped_weights": False}, "no weights"), ({"model": {"width": 16}}, "do not fit")],
)
def test_unusable_weights_are_named(nlp, config, message):
    with pytest.raises(CoherenceError, match=message):
        spacy.blank("de").add_pipe("topo_fields", config=config)(nlp(TEXT))
