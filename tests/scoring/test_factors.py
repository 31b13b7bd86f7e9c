"""The shipped score against each kind of damage."""

import random
from math import prod

import pytest
from samples import BIOGRAPHY, HARBOUR, STRANGER

from spacy_coherence.models.permutations import shuffles
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.scoring.verdicts import FACTORS, verdict_code

SALAD = [
    STRANGER,
    "Rosen blühen im Juni.",
    "Das Gericht wies die Klage ab.",
    BIOGRAPHY[5],
    HARBOUR[2],
]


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
    texts = " ".join(BIOGRAPHY), " ".join(HARBOUR)
    flat, split, headed = (
        result(nlp, texts, gap).scores["unity"] for gap in (" ", "\n\n", "\n\n## Hafen\n\n")
    )
    assert flat == pytest.approx(split, abs=0.02) and headed > flat + 0.005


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
