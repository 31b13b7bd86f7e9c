import json
import pickle
import random

import pytest
import spacy
from samples import BIOGRAPHY, HARBOUR, STRANGER, TEXT
from spacy.tokens import Doc

import spacy_coherence as sc
from spacy_coherence.score.models.permutations import shuffles

UNTIDY = f"# Eine Malerin\n\n{BIOGRAPHY[0]}[1] {BIOGRAPHY[1].replace(' ', chr(10), 1)}\n\n{BIOGRAPHY[2]}\n"
TEXTS = [TEXT, "", UNTIDY, "Ja.", " ".join(HARBOUR * 9), "Gut. Danke!"]


@pytest.fixture(scope="module")
def fast():
    return sc.load("de_fast")


def score(nlp, sentences):
    return nlp(" ".join(sentences))._.coherence.score


def test_it_needs_no_base_pipeline(monkeypatch):
    monkeypatch.setattr(spacy, "load", None)
    nlp = sc.load("de_fast")
    assert (nlp.pipe_names, nlp.vocab.vectors.size) == (["coherence"], 0)
    assert nlp(TEXT)._.coherence.score > 0.6


def test_each_kind_of_damage_scores_low(fast):
    real = score(fast, BIOGRAPHY)
    assert all(
        score(fast, [BIOGRAPHY[i] for i in o]) < real for o in shuffles(7, random.Random(0), 8)
    )
    assert score(fast, [*BIOGRAPHY, *HARBOUR]) < 0.3 < score(fast, HARBOUR)
    assert score(fast, BIOGRAPHY * 2) < 0.3
    assert (
        score(fast, [STRANGER, BIOGRAPHY[5], "Der Torwart hielt den Elfmeter.", HARBOUR[2]]) < 0.3
    )


@pytest.mark.parametrize(
    "text",
    [*TEXTS, "De minister kwam naar Kiel. Zij sprak daar over de werf en die is al lang dicht."],
)
def test_it_reads_a_text_as_the_default_does(fast, nlp, text):
    ours, default = (pipeline(text)._.coherence.to_dict() for pipeline in (fast, nlp))
    for key in ("sentences", "coverage", "warnings"):
        assert ours[key] == default[key]
    assert [len(ours[key]) for key in ("links", "paragraphs")] == [
        len(default[key]) for key in ("links", "paragraphs")
    ]
    assert json.loads(json.dumps(ours, allow_nan=False)) == ours


def test_a_batch_gives_what_each_text_gives_alone(fast):
    for doc, text in zip(fast.pipe(TEXTS * 3, batch_size=7), TEXTS * 3, strict=True):
        together, alone = doc._.coherence, fast(text)._.coherence
        assert together.score == pytest.approx(alone.score, abs=1e-4)
        assert [k.score for k in together.links] == pytest.approx(
            [k.score for k in alone.links], abs=1e-4
        )


def test_it_survives_saving_and_pickling(fast, tmp_path):
    expected = fast(TEXT)._.coherence.to_dict()
    fast.to_disk(tmp_path / "fast")
    for copy in (sc.load(tmp_path / "fast"), pickle.loads(pickle.dumps(fast))):
        assert copy(TEXT)._.coherence.to_dict() == expected
    assert Doc(fast.vocab).from_bytes(fast(TEXT).to_bytes())._.coherence.to_dict() == expected


@pytest.mark.parametrize(
    "use",
    [
        lambda nlp: nlp(TEXT)._.coherence.grid,
        lambda nlp: nlp(TEXT)._.coherence.findings,
        lambda nlp: nlp(TEXT)._.coherence.suggestions(),
        lambda nlp: sc.order(nlp, BIOGRAPHY),
        lambda nlp: sc.insert(nlp, BIOGRAPHY, STRANGER),
        lambda nlp: sc.train([TEXT], "unwritten", model="de_fast"),
        lambda nlp: sc.load("de_fast", proofread=True),
        lambda nlp: sc.load("de_fast", base="de_core_news_md"),
    ],
)
def test_what_needs_a_parse_names_the_default(fast, use):
    with pytest.raises(sc.CoherenceError, match=r"load\(\)"):
        use(fast)
