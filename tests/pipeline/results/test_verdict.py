import pytest
from samples import BIOGRAPHY, GARDENING, HARBOUR, LIBRARY, STRANGER

from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.results.verdict import verdict_of


def judged(nlp, sentences, language="en"):
    text = " ".join(sentences)
    verdict = verdict_of(nlp(text)._.coherence.to_dict(), language)
    return verdict, None if verdict.start is None else text[verdict.start : verdict.end]


@pytest.mark.parametrize(
    ("sentences", "code", "place"),
    [
        (BIOGRAPHY, "high", None),
        (BIOGRAPHY[:1], "none", None),
        (LIBRARY, "stray", GARDENING),
        ([*BIOGRAPHY, *HARBOUR], "unity", HARBOUR[0]),
        ([*HARBOUR, *HARBOUR[1:4]], "variety", HARBOUR[1]),
        (["The ferry leaves at seven and they have a long way to go."] * 4, "wrong_language", None),
    ],
)
def test_the_verdict_names_the_fault_and_its_place(nlp, sentences, code, place):
    verdict, words = judged(nlp, sentences)
    assert (verdict.code, words) == (code, place)


def test_a_shuffled_text_leads_to_its_weakest_link(nlp):
    sentences = [BIOGRAPHY[i] for i in (5, 3, 6, 1, 4, 0, 2)]
    verdict, words = judged(nlp, sentences)
    weakest = min(nlp(" ".join(sentences))._.coherence.links, key=lambda link: link.score)
    assert (verdict.code, words) == ("order", weakest.after.text)


def test_the_verdict_adds_the_findings_of_other_kinds(nlp):
    verdict, words = judged(nlp, LIBRARY, "de")
    assert words == LIBRARY[4]
    title = CHECKS["wrong_pronoun"].title("de")
    assert verdict.message == f"ein Satz passt nicht zum Rest; zu prüfen: {title}"


@pytest.mark.parametrize("stray", [STRANGER, GARDENING])
@pytest.mark.parametrize("row", range(2, 6))
def test_the_verdict_names_a_stray_sentence_however_high_the_score(nlp, stray, row):
    verdict, words = judged(nlp, [*BIOGRAPHY[:row], stray, *BIOGRAPHY[row:]])
    is_cause = (verdict.code, words) == ("stray", stray)
    assert is_cause != (CHECKS["off_topic"].title("en") in verdict.message)


@pytest.mark.parametrize("code", CHECKS)
@pytest.mark.parametrize("score", [0.45, 0.9])
def test_a_verdict_without_a_cause_names_each_kind_of_finding(code, score):
    result = {"score": score, "scores": {}, "warnings": [], "findings": [{"code": code}] * 2}
    plain = verdict_of(result | {"findings": []}).message
    assert verdict_of(result).message == f"{plain}; to check: {CHECKS[code].title('en')}"
