"""The choice of checks, their weights, and places."""

from dataclasses import replace

import pytest
from faulty import selecting

from spacy_coherence import CoherenceError
from spacy_coherence.findings import checker
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Learning, Suspect
from spacy_coherence.findings.registry import CHECKS, Selection
from spacy_coherence.findings.scale import Scale

MESSAGES = {"en": {"plain": "{words}, {count} times"}}
TEXT = "Anna kauft Brot. Sie mag Brote.\n\nDanach geht sie heim. Die Sonne scheint."


def own(nlp, text=TEXT):
    return [finding for finding in nlp(text)._.coherence.findings if finding.code == "own"]


def register(*suspects, **settings):
    CHECKS["own"] = Check("own", MESSAGES, lambda text: suspects, **settings)


def test_a_place_may_span_sentences_and_paragraphs(nlp):
    register(
        Suspect(Place(1, 2, 6), confidence=0.9, related=Place(0, 0, 13)),
        Suspect(Place(2, 1, 2), confidence=0.8),
    )
    (finding,) = own(nlp)
    assert finding.span.text == "Brote.\n\nDanach geht"
    assert finding.related.text == TEXT.removesuffix(" Die Sonne scheint.")


def test_a_fix_mends_all_places_of_a_finding(nlp):
    fixes = [Fix("Obst", also=["Äpfel"]), Fix("Tee", also=["Tees"])]
    register(Suspect(Place(0, 2, 3), confidence=0.9, fixes=fixes, also=[Place(1, 2, 3)]))
    (finding,) = own(nlp)
    assert finding.message == "Brot, 2 times"
    assert finding.apply(1) == TEXT.replace("Brot", "Tee").replace("Teee", "Tees")
    plain = next(f for f in nlp(TEXT)._.coherence.to_dict()["findings"] if f["code"] == "own")
    assert plain["also"] == [{"start": 25, "end": 30, "replacements": ["Äpfel", "Tees"]}]


@pytest.mark.parametrize(
    ("is_default", "choice", "count"),
    [
        (True, {}, 1),
        (False, {}, 0),
        (False, {"select": ["own"]}, 1),
        (True, {"ignore": ["own"]}, 0),
        (False, {"select": ["own"], "ignore": ["own"]}, 0),
        (True, {"ignore_words": ["brot"]}, 0),
        (True, {"ignore_words": ["Bro", "Brotes"]}, 1),
    ],
)
def test_the_user_chooses_what_is_found(nlp, is_default, choice, count):
    register(Suspect(Place(1, 2, 3), confidence=0.9), is_default=is_default)
    with selecting(nlp, **choice):
        assert len(own(nlp)) == count


@pytest.mark.parametrize(
    ("choice", "message"),
    [({"ignore": ["tense"]}, "no check 'tense'.*tense_shift"), ({"select": "off_topic"}, "a list")],
)
def test_a_wrong_choice_names_its_fix(choice, message):
    with pytest.raises(CoherenceError, match=message):
        Selection(**choice)


def test_a_check_without_weights_for_its_version_is_an_error(nlp):
    check = CHECKS["tense_shift"]
    newer = replace(check.learning, version=check.learning.version + 1)
    CHECKS[check.code] = replace(
        check, learning=newer, suspects=lambda _: [Suspect(Place(0, 0, 1))]
    )
    with selecting(nlp, select=[check.code]), pytest.raises(CoherenceError, match="no weights"):
        nlp(TEXT)


def test_a_renamed_cue_is_an_error_and_a_new_value_is_none(nlp, monkeypatch):
    scale = Scale({"verb=gehen": 4.0}, 1.0, families=["verb"])
    stored = nlp.get_pipe("coherence")._checker
    monkeypatch.setattr(stored, "_model", checker.Checker({"own.v1": scale}))
    learning = Learning(1, None, 1.0, 1)
    register(Suspect(Place(0, 1, 2), {"verb=kaufen": 1.0}), learning=learning)
    assert own(nlp)[0].confidence == pytest.approx(0.731, abs=1e-3)
    register(Suspect(Place(0, 1, 2), {"predicate=gehen": 1.0}), learning=learning)
    with pytest.raises(CoherenceError, match="cue 'predicate'"):
        nlp(TEXT)
