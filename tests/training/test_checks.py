"""Putting faults in, and learning from them."""

import random

import pytest
from scipy.special import expit

from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.evaluation.raw.findings import findings
from spacy_coherence.evaluation.raw.samples import Sample
from spacy_coherence.evaluation.raw.study import Study
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Suspect
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.findings.scale import Scale
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.training.examples import Example, Examples, Teacher
from spacy_coherence.training.scales import calibrated, fit_scale

STORIES = [
    ["Die Ärztin kam früh.", "Sie öffnete das Fenster.", "Deshalb wurde das Zimmer kalt."],
    ["Ein Bauer fuhr zum Markt.", "Er verkaufte Äpfel.", "Der Bauer verdiente viel Geld."],
]


@pytest.fixture(scope="module")
def texts(nlp):
    return [analyse_sentences(nlp, story) for story in STORIES]


@pytest.mark.parametrize(
    ("code", "word", "features"),
    [("wrong_pronoun", "Er", {"Gender": "Masc"}), ("tense_shift", "öffnet", {"Tense": "Pres"})],
)
def test_a_changed_sentence_is_parsed_anew(nlp, texts, code, word, features):
    examples = Teacher(nlp, shipped_resolver()).examples(CHECKS[code], {"one": texts[:1]}, 9, 9)
    (fault,) = [row for row in examples.rows if row.is_fault and row.suspect.place.sentence == 1]
    assert fault.text.words(fault.suspect.place) == [word]
    assert features.items() <= fault.text.sentences[1].morphs[fault.suspect.place.start].items()
    assert examples.faults == pytest.approx(1) and examples.sentences == 3


def test_a_stray_sentence_is_from_another_text(nlp, texts):
    text = Teacher(nlp, shipped_resolver()).analyse(texts[0])
    damages = [
        d
        for seed in range(5)
        for d in CHECKS["off_topic"].learning.inject(text, texts, random.Random(seed))
    ]
    assert damages
    for damage in damages:
        assert damage.utterances.pop(damage.place.sentence) in texts[1]
        assert damage.utterances == texts[0]


def drawn(slope, seed):
    rng = random.Random(seed)
    values = [rng.gauss(0, 1) for _ in range(4000)]
    pairs = [(value, rng.random() < expit(slope * value - 1)) for value in values]
    rows = [Example(None, Suspect(Place(0, 0, 1), {"x": x}), bad, 1.0, not bad) for x, bad in pairs]
    return Examples(rows, sentences=1000)


def test_a_scale_takes_its_confidence_and_floor_from_the_other_sources():
    scale, other = fit_scale(drawn(3, 0).rows, strength=10), drawn(1.5, 1)
    assert scale.weights["x"] == pytest.approx(3, abs=0.3)
    final: Scale = calibrated(scale, other, false_alarms=2)
    assert (final.weights["x"], final.intercept) == pytest.approx((1.5, -1), abs=0.15)
    sound = [expit(final.logit(row.suspect.cues)) for row in other.rows if row.is_untouched]
    assert 18 <= sum(confidence >= final.floor for confidence in sound) <= 20


def test_the_evaluation_counts_both_sides(nlp, monkeypatch):
    """A check that accuses each "Sie" finds one of two exchanges, and errs in one of six sentences."""

    def suspects(text):
        for row, sentence in enumerate(text.sentences):
            if sentence.words[0] == "Sie":
                yield Suspect(Place.of_word(row, 0), confidence=0.8)

    check = CHECKS["wrong_pronoun"]
    CHECKS.clear()
    CHECKS[check.code] = type(check)(check.code, check.messages, suspects)
    study = Study(nlp, {"stories": [Sample(" ".join(story), story) for story in STORIES]})
    alarms, found, *_ = findings(study)
    assert alarms.rows["all checks"]["stories"] == pytest.approx(100 / 6)
    row = found.rows["wrong_pronoun"]
    assert (row["all"], row["faults"], row["right"], row["restored"]) == (50, 2, 50, 0)
