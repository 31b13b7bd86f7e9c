import json
import random

from samples import BIOGRAPHY, STRANGER, TEXT

from spacy_coherence.score.models.permutations import shuffles


def score(nlp, sentences):
    return nlp(" ".join(sentences))._.coherence.score


def codes(link):
    return [reason.code for reason in link.reasons]


def test_a_real_text_beats_its_corruptions(nlp):
    real = score(nlp, BIOGRAPHY)
    assert real > 0.8
    assert all(
        score(nlp, [BIOGRAPHY[i] for i in order]) < real
        for order in shuffles(7, random.Random(0), 8)
    )
    assert score(nlp, BIOGRAPHY[1:2] * 6) < 0.1
    unrelated = [
        STRANGER,
        "Rosen blühen im Juni.",
        "Das Gericht wies die Klage ab.",
        BIOGRAPHY[4],
        "Der Torwart hielt den Elfmeter.",
    ]
    assert score(nlp, unrelated) < 0.2


def test_the_weakest_link_touches_an_intruder_and_says_why(nlp):
    links = nlp(" ".join([*BIOGRAPHY[:3], STRANGER, *BIOGRAPHY[3:]]))._.coherence.links
    weakest = min(links, key=lambda link: link.score)
    assert STRANGER in (weakest.before.text, weakest.after.text)
    assert weakest.is_weak
    assert codes(weakest) in (["off_topic"], ["poor_continuation"])
    assert all(link.reasons for link in links if link.is_weak)


def test_a_pronoun_without_antecedent_is_pointed_at(nlp):
    (link,) = nlp("Der Zug kam pünktlich. Sie lachte laut.")._.coherence.links
    assert (link.reasons[0].code, link.reasons[0].span.text) == ("no_antecedent", "Sie")


def test_a_repetition_is_named(nlp):
    links = nlp(" ".join([*BIOGRAPHY[:3], BIOGRAPHY[2]]))._.coherence.links
    assert ["repetition" in codes(link) for link in links] == [False, False, True]


def test_links_name_shared_entities(nlp):
    assert [entity.name for entity in nlp(TEXT)._.coherence.links[0].entities] == ["Marta Kessler"]


def test_paragraphs_and_headings_are_no_fault(nlp):
    first, second = " ".join(BIOGRAPHY[:4]), " ".join(BIOGRAPHY[4:])
    flat, split = (nlp(gap.join([first, second]))._.coherence for gap in (" ", "\n\n"))
    assert [link.crosses_paragraph for link in split.links] == [False] * 3 + [True] + [False] * 2
    assert split.links[3].score >= flat.links[3].score
    assert [paragraph.span.text for paragraph in split.paragraphs] == [first, second]
    announced = nlp(f"{TEXT}\n\n## Technik\n\n{STRANGER}")._.coherence.links[-1]
    assert not announced.is_weak
    assert announced.reasons == []


def test_a_long_text_has_a_link_for_each_pair(nlp):
    result = nlp(
        " ".join(
            f"{sentence[:-1]} Nummer {i}." for i in range(100, 113) for sentence in BIOGRAPHY[:1]
        )
        + " "
        + " ".join(BIOGRAPHY * 10)
    )._.coherence
    assert len(result.links) == len(result.sentences) - 1 > 70
    assert all(0 <= link.score <= 1 for link in result.links)


def test_to_dict_is_strict_json_with_code_point_offsets(nlp):
    text = "Anna mag 🎉 sehr. Sie feiert oft."
    result = nlp(text)._.coherence
    plain = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert plain == result.to_dict()
    assert [text[s["start"] : s["end"]] for s in plain["sentences"]] == [
        "Anna mag 🎉 sehr.",
        "Sie feiert oft.",
    ]
    assert plain["score"] == result.score
    assert set(plain["scores"]) >= {"grid", "ibm1", "ibm1_inverse", "content", "link"}
    assert plain["weights"] == nlp.get_pipe("coherence").weights_version
