"""Each reason from evidence that is set by hand, so that no weights decide what is tested."""

from types import SimpleNamespace

import numpy as np
import pytest

from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.evidence import Assessment, Evidence, Fault
from spacy_coherence.score.reasons import explain
from spacy_coherence.support.messages import de, en

SENTENCES = ["Anna kauft Brot.", "Der Bus hält.", "Die Sonne scheint.", "Trotzdem bellt ein Hund."]


@pytest.fixture(scope="module")
def utterances(nlp):
    return analyse_sentences(nlp, SENTENCES)


def reasons(utterances, fault=None, strays=(-3, -3, -3, -3), score=0.1):
    """Those of the middle link, which has that score."""
    evidence = Evidence({}, {}, np.ones(4), 4, faults=[fault] if fault else [])
    costs = dict.fromkeys(["fit", *([fault.code] if fault else [])], -np.ones(3))
    links = np.array([0.9, score, 0.9])
    assessment = Assessment(0.5, {}, links, evidence, np.zeros(3), np.array(strays))
    found = explain(utterances, assessment, SimpleNamespace(contributions=lambda _: costs))
    assert not found[0] and not found[2]
    return [(fault.code, fault.sentence) for fault, _ in found[1]]


@pytest.mark.parametrize("code", ["no_antecedent", "name_not_introduced", "repetition"])
def test_a_fault_that_can_be_pointed_at_is_the_only_reason(utterances, code):
    assert reasons(utterances, Fault(code, 2, 0, 1)) == [(code, 2)]
    is_fault_in_itself = code != "name_not_introduced"
    assert reasons(utterances, Fault(code, 2, 0, 1), score=0.8) == [(code, 2)] * is_fault_in_itself


@pytest.mark.parametrize(
    ("strays", "expected"),
    [
        ((-3, 4, -3, -3), ("off_topic", 1)),
        ((-3, -3, 4, -3), ("off_topic", 2)),
        ((4, -3, -3, -3), ("poor_continuation", 2)),
        ((-3, 4, 4, -3), ("poor_continuation", 2)),
        ((-3, 1, -3, -3), ("poor_continuation", 2)),
    ],
)
def test_only_the_sentence_that_the_score_takes_for_a_stray_is_off_topic(
    utterances, strays, expected
):
    assert reasons(utterances, strays=strays) == [expected]
    assert reasons(utterances, strays=strays, score=0.8) == []


@pytest.mark.parametrize("language", [de, en])
def test_each_reason_goes_on_to_say_what_to_try(language):
    assert all(". " in message for message in language.REASONS.values())
