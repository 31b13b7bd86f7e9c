"""Putting faults in, and learning from them."""

import random
from math import log

import pytest
from scipy.special import expit

from spacy_coherence import CoherenceError
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Learning, Suspect
from spacy_coherence.findings.injection import edited
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.evaluation.raw.findings import findings
from spacy_coherence.research.evaluation.raw.samples import Sample
from spacy_coherence.research.evaluation.raw.study import Study
from spacy_coherence.research.evaluation.raw.topic_faults import stray_sentence
from spacy_coherence.research.training.examples import Example, Examples, Teacher
from spacy_coherence.research.training.scales import calibrated, fit_scale

STORIES = [
    ["Die Ärztin kam früh.", "Sie öffnete das Fenster.", "Deshalb wurde das Zimmer kalt."],
    ["Ein Bauer fuhr zum Markt.", "Er verkaufte Äpfel.", "Der Bauer verdiente viel Geld."],
]


@pytest.fixture(scope="module")
def texts(nlp):
    return [analyse_sentences(nlp, story) for story in STORIES]


def planned(inject, suspects, **plan):
    return Check("trial", {}, suspects, learning=Learning(1, inject, **plan))


def test_a_changed_sentence_is_parsed_anew_and_stands_for_the_texts_left_untouched(nlp, texts):
    def inject(text, others, rng):
        yield edited(text, Place.of_word(1, 1), (1, 2, "öffnet"))

    def suspects(text):
        yield Suspect(Place.of_word(1, 1), {text.sentences[1].morphs[1]["Tense"]: 1.0})

    teacher = Teacher(nlp)
    check = planned(inject, suspects, false_alarms=0, faults=1)
    examples = teacher.examples(check, list(map(teacher.analyse, texts)))
    rows = [(*row.suspect.cues, row.is_fault, row.weight) for row in examples.rows]
    assert rows == [("Past", False, 1), ("Past", False, 1), ("Pres", True, 2)]
    assert examples.words == len(" ".join(STORIES[0] + STORIES[1]).split())


def test_a_stray_sentence_is_from_another_text(nlp, texts):
    text = Teacher(nlp).analyse(texts[0])
    damages = [d for seed in range(5) for d in stray_sentence(text, texts, random.Random(seed))]
    assert damages
    for damage in damages:
        assert damage.utterances.pop(damage.place.sentence) in texts[1]
        assert damage.utterances == texts[0]


def drawn(slope, seed):
    rng = random.Random(seed)
    values = [rng.gauss(0, 1) for _ in range(4000)]
    pairs = [(value, rng.random() < expit(slope * value - 1)) for value in values]
    rows = [Example(Suspect(Place(0, 0, 1), {"x": x}), bad, 1.0, not bad) for x, bad in pairs]
    return Examples(rows, words=100_000)


@pytest.mark.parametrize("rate", [1, 0.25])
def test_a_scale_takes_its_confidence_and_floor_from_the_other_sources(rate):
    scale, other = fit_scale(drawn(3, 0).rows, strength=10), drawn(1.5, 1)
    assert scale.weights["x"] == pytest.approx(3, abs=0.3)
    final = calibrated(scale, other, Learning(1, None, 2, 0, rate=rate, ceiling=0.8))
    assert (final.weights["x"], final.intercept) == pytest.approx((1.5, log(rate) - 1), abs=0.15)
    sound = [final.confidence(row.suspect.cues) for row in other.rows if row.is_untouched]
    assert 18 <= sum(confidence >= final.floor for confidence in sound) <= 20
    assert final.confidence({"x": 99, "x=unseen": 1}) == 0.8
    with pytest.raises(CoherenceError, match="do not know the cue 'renamed'"):
        final.confidence({"renamed=1": 1})


@pytest.mark.parametrize("rows", [[], [row for row in drawn(0, 0).rows if row.is_untouched]])
def test_a_check_that_has_seen_no_fault_finds_none(rows):
    final = calibrated(fit_scale(rows), Examples(rows, 100), Learning(1, None, 2, 0))
    assert final.confidence({"x": 99}) < final.floor


def test_the_evaluation_counts_both_sides(nlp, monkeypatch):
    """A check that accuses each "Sie" finds one of two exchanges, and errs once in 26 words."""

    def suspects(text):
        for row, sentence in enumerate(text.sentences):
            if sentence.words[0] == "Sie":
                yield Suspect(Place.of_word(row, 0), confidence=0.8)

    def exchange(text, *_):
        other = {"Sie": "Er", "Er": "Sie"}[text.sentences[1].words[0]]
        yield edited(text, Place.of_word(1, 0), (0, 1, other))

    check = CHECKS["wrong_pronoun"]
    CHECKS.clear()
    CHECKS[check.code] = type(check)(check.code, check.messages, suspects)
    study = Study(nlp, {"stories": [Sample(" ".join(story), story) for story in STORIES]})
    alarms, found = findings(study, {check.code: exchange})
    assert alarms.rows["all checks"]["stories"] == pytest.approx(10_000 / 26)
    row = found.rows["wrong_pronoun"]
    assert (row["all"], row["faults"], row["right"], row["restored"]) == (50, 2, 50, 0)
