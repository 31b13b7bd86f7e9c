"""The protocol for findings, with a check whose findings are known."""

import json

import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Suspect
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.research.evaluation.drafts.faults import evaluate_faults
from spacy_coherence.research.evaluation.drafts.halves import half_of
from spacy_coherence.research.evaluation.drafts.verdicts import Found, Where, evaluate_drafts, tally

HALVES = {half_of(f"writer/{n}"): f"writer/{n}" for n in range(9)}


@pytest.fixture(autouse=True)
def one_check():
    def suspects(text):
        for row, sentence in enumerate(text.sentences):
            if "eh" in sentence.words:
                place = Place.of_word(row, sentence.words.index("eh"))
                yield Suspect(place, confidence=0.8, fixes=[Fix("ohnehin")])

    CHECKS.clear()
    CHECKS["casual"] = Check("casual", {"en": {"plain": "Casual."}}, suspects)


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_findings_wait_for_verdicts_and_then_count(nlp, tmp_path):
    for repo in HALVES.values():
        (tmp_path / "drafts" / repo).mkdir(parents=True)
        text = "# Titel\n\nDer Zug kommt eh spät.\n\nWir warten eh hier lange.\n"
        (tmp_path / "drafts" / repo / "a.md").write_text(text)
    listing = written(
        tmp_path / "drafts.jsonl", [{"repo": r, "path": "a.md"} for r in HALVES.values()]
    )
    _, lines = evaluate_drafts(nlp, listing, None, "test")
    first, second = map(json.loads, lines)
    assert (first["file"], first["line"], first["column"]) == (f"{HALVES['test']}/a.md", 3, 15)
    assert "kommt ⟦eh⟧ spät" in first["context"] and "confidence" not in first
    first |= {"verdict": "right", "replacement": "mending"}
    second |= {"verdict": "wrong", "replacement": "harmful"}
    verdicts = written(tmp_path / "verdicts.jsonl", [first, second])
    (table, bands), lines = evaluate_drafts(nlp, listing, verdicts, "test")
    row = table.rows["all"]
    assert lines == [] and (row["right (%)"], row["harmful (%)"]) == (50, 50)
    assert row["wrong in 10,000 words"] == pytest.approx(1000)
    assert bands.rows["0.7 to 0.85"] == {"judged": 2, "mean confidence (%)": 80, "right (%)": 50}
    with pytest.raises(CoherenceError, match="one of right"):
        evaluate_drafts(nlp, listing, written(verdicts, [first | {"verdict": "ok"}]), "test")


def test_a_sample_stands_for_all_findings_of_its_code():
    found = [Found(Where("a", n, 1, "many"), 0.6, False, {}) for n in range(200)]
    found += [Found(Where("a", n, 1, "few"), 0.6, False, {}) for n in range(50)]
    drawn = [Where(**json.loads(line)) for line in tally(found, 10_000, {})[1]]
    assert len(drawn) == 100
    known = {where: ("right" if where.code == "few" else "wrong", None) for where in drawn}
    row = tally(found, 10_000, known)[0][0].rows["all"]
    assert (row["right (%)"], row["wrong in 10,000 words"]) == (20, 200)


def test_a_fault_is_found_at_its_words_by_a_check_of_its_kind(nlp, tmp_path):
    fault = {"text": "Der Zug kommt eh spät.", "start": 14, "end": 16, "replacement": "ohnehin"}
    fault |= {"kind": "casual", "source": HALVES["test"]}
    others = [{"replacement": "immer"}, {"start": 17, "end": 21}, {"kind": "tense"}]
    rows = [fault, *(fault | other for other in others), fault | {"source": HALVES["development"]}]
    (table,) = evaluate_faults(nlp, written(tmp_path / "faults.jsonl", rows), "test")
    counts = [table.rows["casual"][key] for key in ("faults", "found", "mended", "otherwise")]
    assert counts == [3, 2, 1, 1] and table.rows["tense"]["found"] == 0
    with pytest.raises(CoherenceError, match="line 2, needs the keys"):
        evaluate_faults(nlp, written(tmp_path / "faults.jsonl", [fault, {"text": "a"}]), "all")
