"""The shipped score against each kind of damage."""

import random
from math import prod
from types import SimpleNamespace

import numpy as np
import pytest
from samples import BIOGRAPHY, HARBOUR, STRANGER

import spacy_coherence
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.calibration import Calibration
from spacy_coherence.score.factors import Threshold, salad_columns
from spacy_coherence.score.models.permutations import shuffles
from spacy_coherence.score.verdicts import FACTORS, verdict_code
from spacy_coherence.support import weights

SALAD = [
    STRANGER,
    "Rosen blühen im Juni.",
    "Das Gericht wies die Klage ab.",
    BIOGRAPHY[5],
    HARBOUR[2],
]


@pytest.fixture(scope="module")
def fast():
    return spacy_coherence.load("de_fast")


def result(nlp, sentences, gap=" "):
    return nlp(gap.join(sentences))._.coherence


@pytest.mark.parametrize(
    ("factor", "sentences"),
    [
        ("order", [BIOGRAPHY[i] for i in (5, 3, 6, 1, 4, 0, 2)]),
        ("belonging", SALAD),
        ("unity", [*BIOGRAPHY, *HARBOUR]),
        ("unity", [*HARBOUR, *BIOGRAPHY]),
        ("unity", [*BIOGRAPHY[:4], *HARBOUR[2:]]),
        ("variety", [*HARBOUR, *HARBOUR[1:4]]),
    ],
)
def test_each_damage_lowers_its_own_factor(nlp, factor, sentences):
    found = result(nlp, sentences)
    assert verdict_code(found.score, found.scores) == factor
    assert found.score == pytest.approx(prod(found.scores[name] for name in FACTORS))


@pytest.mark.parametrize("text", [BIOGRAPHY, HARBOUR])
def test_a_sound_text_and_its_openings_are_not_low(nlp, text):
    assert result(nlp, text).score > 0.7
    assert min(result(nlp, text[:size]).score for size in (2, 3, 4)) > 0.4


def test_belonging_is_the_same_in_every_order(nlp):
    utterances, assessor = analyse_sentences(nlp, HARBOUR), assessor_of(nlp)
    orders = shuffles(len(HARBOUR), random.Random(0), 5)
    found = [assessor.assess([utterances[i] for i in o]).scores["belonging"] for o in orders]
    assert max(found) - min(found) < 1e-6


def test_the_seam_and_the_stray_sentence_are_found_at_their_places(nlp):
    def assess(sentences):
        return assessor_of(nlp).assess(analyse_sentences(nlp, sentences))

    assert assess([*HARBOUR, *BIOGRAPHY]).seams.argmax() == len(HARBOUR) - 1
    assert assess([*BIOGRAPHY[:3], STRANGER, *BIOGRAPHY[3:]]).strays.argmax() == 3


def test_a_heading_makes_a_new_topic_likelier_and_a_paragraph_does_not(nlp):
    texts = " ".join(BIOGRAPHY[:4]), " ".join(HARBOUR[2:])
    flat, split, headed = (
        result(nlp, texts, gap).scores["unity"] for gap in (" ", "\n\n", "\n\n## Hafen\n\n")
    )
    assert flat == pytest.approx(split, abs=0.02)
    assert flat < 0.3 and headed > 0.6  # from "probably damaged" to "one connected text"


def test_a_heading_discounts_the_seams_around_it(nlp):
    assessor = assessor_of(nlp)
    flat = assessor.assess(analyse_sentences(nlp, [*BIOGRAPHY, *HARBOUR]))
    headed = assessor.calibration.judge(flat.evidence, [0] * 7 + [1] * 6)
    assert flat.seams - headed.seams == pytest.approx([0, 0, 0, 0, 2, 4, 6, 4, 2, 0, 0, 0])


def test_a_short_text_has_a_higher_and_softer_threshold():
    threshold = Threshold(height=1, for_one_link=2, steepness=4, links_for_half=4)
    # With four links, it is 1 + 2 / 2 high and half as steep.
    assert [threshold.excess(log_odds, 4) for log_odds in (2, 5)] == [0, 6]
    assert threshold.excess(5, 10**8) == pytest.approx(16, abs=0.01)


def test_two_or_three_sentences_are_never_two_texts(nlp):
    sentences = [BIOGRAPHY[0], *HARBOUR[:2]]
    assert min(result(nlp, sentences[:size]).scores["unity"] for size in (2, 3)) > 0.999


def test_the_loosest_third_are_those_with_the_farthest_relatives():
    nearness = np.array([[5.0], [1], [6], [2], [4], [3]])
    evidence = SimpleNamespace(relatives={"relatives": nearness, "substance": nearness}, bag_size=6)
    assert salad_columns(evidence)["loosest"].tolist() == [[1.5]]


def test_weights_keep_the_numbers_that_they_were_tuned_with(nlp):
    assessor = assessor_of(nlp)
    found = assessor.assess(analyse_sentences(nlp, [*BIOGRAPHY, *HARBOUR, HARBOUR[0]]))
    state = assessor.calibration.to_state()
    state["scale"]["tuning"] |= {"least_unity": 0.5, "repetition_power": 1}
    stored = Calibration.from_state(weights.loads(weights.dumps(state)))
    factors = stored.judge(found.evidence).factors
    assert factors["unity"] >= 0.5 > found.scores["unity"]
    assert factors["variety"] ** 6 == pytest.approx(found.scores["variety"])


@pytest.mark.parametrize(
    ("text", "is_fault"),
    [
        (f"{HARBOUR[0]} {HARBOUR[1]} {HARBOUR[0]}", True),
        (f"{HARBOUR[0]} {HARBOUR[1]} {HARBOUR[0].replace('Hafen', 'Hafen nicht')}", False),
        (f"# Hafen\n\n{HARBOUR[0]} {HARBOUR[5]}\n\n# Bagger\n\n{HARBOUR[4]} {HARBOUR[5]}", False),
    ],
)
def test_the_score_the_reasons_and_the_check_agree_on_repetition(nlp, fast, text, is_fault):
    found = nlp(text)._.coherence
    assert (found.scores["variety"] < 1) == is_fault
    assert (fast(text)._.coherence.scores["variety"] < 1) == is_fault
    assert ("repetition" in [reason.code for reason in found.links[-1].reasons]) == is_fault
    assert ("repetition" in [finding.code for finding in found.findings]) == is_fault


def test_a_paragraph_break_raises_its_own_link_only(nlp):
    utterances, assessor = analyse_sentences(nlp, HARBOUR), assessor_of(nlp)
    flat = assessor.assess(utterances).links
    for utterance in utterances[3:]:
        utterance.sentence.paragraph += 1
    assert (assessor.assess(utterances).links > flat).tolist() == [False, False, True, False, False]


def test_a_chain_between_different_words_raises_the_score_and_its_link(nlp):
    text = "Der Kapitän betrat den Steg. Der Norweger suchte ein Boot. Der Kutter lag im Schilf."

    def scored(chain):
        doc = nlp(text, disable=["entity_merger", "coherence"])
        doc.spans["coref_clusters_1"] = [doc[start : start + 2] for start in chain]
        return nlp.get_pipe("coherence")(nlp.get_pipe("entity_merger")(doc))._.coherence

    alone, joined = scored([0]), scored([0, 6])
    assert joined.score > alone.score + 0.005
    assert joined.links[0].score > alone.links[0].score
    assert joined.links[1].score == alone.links[1].score


def test_each_model_reads_every_stretch_of_a_long_text(nlp):
    utterances, assessor = analyse_sentences(nlp, [*BIOGRAPHY, *HARBOUR] * 6), assessor_of(nlp)
    whole = assessor.assess(utterances).scores
    for start in (2, 30, 70):
        changed = list(utterances)
        changed[start : start + 4] = changed[start : start + 4][::-1]
        found = assessor.assess(changed).scores
        assert found["link"] < whole["link"]
        assert all(found[name] != whole[name] for name in ("ibm1", "ibm1_inverse", "grid"))
