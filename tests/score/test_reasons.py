"""Each reason from evidence that is set by hand, so that no weights decide what is tested."""

from types import SimpleNamespace

import numpy as np
import pytest

from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.evidence import Fault
from spacy_coherence.score.reasons import explain
from spacy_coherence.support.messages import en

SENTENCES = ["Anna kauft Brot.", "Der Bus hält.", "Die Sonne scheint.", "Trotzdem bellt ein Hund."]
SOUND = {
    "fit": 1,
    "related": 1,
    "belonging": 1,
    "direction": 0,
    "rival_lead": 0,
    "no_carry_over": 0,
}


@pytest.fixture(scope="module")
def utterances(nlp):
    return analyse_sentences(nlp, SENTENCES)


def reasons(utterances, link, fault=None, belonging=(1, 1, 1, 1), rival=None, **values):
    """Those of one weak link."""
    links = {name: np.full(3, float(value)) for name, value in (SOUND | values).items()}
    evidence = SimpleNamespace(
        links=links,
        belonging=np.array(belonging),
        best_predecessors=[link if rival is None else rival] * 3,
        faults=[fault] if fault else [],
    )
    costs = dict.fromkeys(["fit", *([fault.code] if fault else [])], -np.ones(3))
    assessment = SimpleNamespace(evidence=evidence, links=np.where(np.arange(3) == link, 0.1, 0.9))
    found = explain(utterances, assessment, SimpleNamespace(contributions=lambda _: costs))
    return [(fault.code, fault.sentence, message) for fault, message in found[link]]


CASES = {
    "no_antecedent": (1, {"fault": Fault("no_antecedent", 2, 0, 1)}),
    "name_not_introduced": (1, {"fault": Fault("name_not_introduced", 2, 1, 2)}),
    "repetition": (1, {"fault": Fault("repetition", 2, 0, 4)}),
    "dangling_opener": (2, {"fit": -1}),
    "no_carry_over": (1, {"no_carry_over": 1}),
    "reversed": (1, {"direction": -2}),
    "unrelated": (1, {"related": -1}),
    "misplaced": (1, {"rival": 0, "rival_lead": 3}),
    "poor_continuation": (1, {}),
}


@pytest.mark.parametrize("code", CASES)
def test_each_reason_fires_on_its_evidence(utterances, code):
    link, evidence = CASES[code]
    assert reasons(utterances, link, **evidence)[0][:2] == (code, link + 1)


def test_all_reasons_are_tested():
    assert {*CASES, "off_topic"} == set(en.REASONS)


def test_a_pair_in_the_better_direction_is_not_reversed(utterances):
    assert reasons(utterances, 1, direction=2)[0][0] == "poor_continuation"


@pytest.mark.parametrize("rival", [0, 3])
def test_misplaced_quotes_the_better_predecessor(utterances, rival):
    ((_, _, message),) = reasons(utterances, 1, rival=rival, rival_lead=3)
    assert f"'{SENTENCES[rival][:-1]}'" in message


@pytest.mark.parametrize(("belonging", "outsider"), [((1, -2, 1, 1), 1), ((1, 1, -2, 1), 2)])
def test_off_topic_blames_the_sentence_that_belongs_less(
    utterances, monkeypatch, belonging, outsider
):
    monkeypatch.setitem(SOUND, "belonging", -2)
    assert reasons(utterances, 1, belonging=belonging)[0][:2] == ("off_topic", outsider)


def test_sentences_about_one_thing_are_not_unrelated(nlp, utterances):
    pair = analyse_sentences(nlp, ["Die Pumpe läuft leise.", "Die Pumpe läuft nicht leise."])
    assert reasons([*pair, *utterances[2:]], 0, related=-5)[0][0] == "poor_continuation"
