"""`de_trf`, with its shipped weights."""

import pickle
import sys

import pytest
import spacy
from samples import BIOGRAPHY, HARBOUR, TEXT, entity_texts, reports

import spacy_coherence as sc
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.reader.reader import shipped_reader


def test_it_adds_its_say_to_the_default(nlp, de_trf):
    default, found = nlp(TEXT)._.coherence, de_trf(TEXT)._.coherence
    assert found.scores.keys() - default.scores.keys() == {"pairs"}
    backwards = de_trf(" ".join(BIOGRAPHY[::-1]))._.coherence
    assert found.scores["pairs"] > max(backwards.scores["pairs"], 0)
    assert [de_trf(text)._.coherence.score for text in ("", " \n", "Ja.")] == [None] * 3


def test_it_always_proofreads(nlp, de_trf):
    text = "Über die Verwaltung wurde ein Zugang erstellt, mit der alle Gäste drucken können."
    assert [finding.code for finding in de_trf(text)._.coherence.findings] == ["wrong_pronoun"]
    assert not nlp(text)._.coherence.findings


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        (
            "Firefox erscheint in einer neuen Version. Der Browser startet nun schneller.",
            ["Firefox", "Der Browser"],
        ),
        (
            "Ute Brandes leitet seit Mai das Archiv. Die Soziologin hat in Bonn studiert. "
            "Dort lebt sie noch.",
            ["Ute Brandes", "Die Soziologin", "sie"],
        ),
        ("Rosetta ist am Kometen angekommen. Die Oberfläche war sehr dunkel.", ["Die Oberfläche"]),
        ("Ute Brandes leitet das Archiv. Der Hausmeister hat die Schlüssel.", ["Der Hausmeister"]),
    ],
)
def test_a_subject_is_taken_up_in_other_words(de_trf, text, chain):
    doc = de_trf(text)
    assert chain in entity_texts(doc)
    assert chain in [[span.text for span in spans] for spans in doc._.merger_chains]


def test_chains_that_somebody_has_changed_stay(de_trf):
    doc = de_trf("Anna kauft Brot. Sie hat Hunger.", disable=["coherence"])
    group = doc.spans["mentions"]
    pronoun = group[2]
    pronoun.id_ = "somebody else"
    group[2] = pronoun
    assert ["Sie"] in entity_texts(de_trf.get_pipe("coherence")(doc))


def test_the_order_of_a_bag_does_not_depend_on_how_it_is_given(de_trf):
    bag = [*BIOGRAPHY, *HARBOUR]
    assert sc.order(de_trf, bag[::-1])[0].sentences == sc.order(de_trf, bag)[0].sentences


def test_the_reader_chooses_among_the_best_orders_of_the_search(de_trf):
    assessor, overruled = assessor_of(de_trf), 0
    for bag in (BIOGRAPHY[1:5], BIOGRAPHY[3:], HARBOUR[:4], HARBOUR[1:], reports(1)[0][:4]):
        searched = [found.sentences for found in sc.order(de_trf, bag, 8, search="astar")]
        read = max(searched[:6], key=lambda own: assessor.log_odds(analyse_sentences(de_trf, own)))
        (first,), several = sc.order(de_trf, bag), sc.order(de_trf, bag, 8)
        assert first == several[0] and first.sentences == read
        assert [own.sentences for own in several[1:]] == [own for own in searched if own != read]
        assert first.exact == (read == searched[0])
        overruled += not first.exact
    assert overruled
    assert [found.indices for found in sc.order(de_trf, ["Ja."], 3)] == [[0]]


def test_it_is_saved(de_trf, tmp_path):
    de_trf.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.coherence.score == de_trf(TEXT)._.coherence.score


def test_a_pickle_of_the_reader_has_nothing_of_the_texts():
    before = pickle.dumps(shipped_reader())
    shipped_reader().read([["Anna", "kommt", "."], ["Sie", "lacht", "."]])
    assert pickle.dumps(shipped_reader()) == before


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(sc.CoherenceError, match=r'de_trf.*pip install "\.\[proofread\]"'):
        sc.load("de_trf")
