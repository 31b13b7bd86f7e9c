import json

import numpy as np
import pytest
import spacy
from samples import TEXT
from spacy.tokens import DocBin

import spacy_coherence as sc
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Suspect
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.results.extensions import store_result
from spacy_coherence.pipeline.results.record import new_record
from spacy_coherence.pipeline.results.suggestion import apply_edits
from spacy_coherence.score.evidence import Assessment
from spacy_coherence.text.rewriting import edit_for

SHORT = "Die Ministerin kam nach Kiel. Sie besuchte die Werft."


@pytest.fixture
def planted():
    """The only check: it suspects the first word of the last sentence."""

    def suspects(text):
        place = Place(len(text.utterances) - 1, 0, 1)
        yield Suspect(place, confidence=0.6, fixes=[Fix("Er"), Fix("")], related=Place(0, 0, 2))

    CHECKS.clear()
    messages = {"en": {"plain": "Look here."}, "de": {"plain": "Sehen Sie her."}}
    CHECKS["planted"] = Check("planted", messages, suspects)


def test_a_finding_points_into_the_text_as_it_was_typed(nlp, planted):
    text = "# 🚢\n\nDie Ministerin kam\nnach Kiel.  Sie besuchte die Werft.\n"
    stored = DocBin(docs=[nlp(text)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    (finding,) = doc._.coherence.findings
    assert (finding.span.text, finding.related.text) == ("Sie", "Die Ministerin")
    assert finding.apply() == text.replace("Sie", "Er")
    assert finding.apply(1) == text.replace("Sie ", "")
    with pytest.raises(sc.CoherenceError, match="2 replacements"):
        finding.apply(2)
    assert json.loads(json.dumps(doc._.coherence.to_dict()))["findings"] == [
        {
            "start": text.index("Sie"),
            "end": text.index("Sie") + 3,
            "code": "planted",
            "message": "Look here.",
            "related": {"start": 5, "end": 19},
            "confidence": 0.6,
            "replacements": ["Er", ""],
        }
    ]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[finding.span.start : finding.span.end + 1])
    assert doc._.coherence.findings[0].apply() == text.replace("Sie", "Er")


@pytest.mark.parametrize(
    ("config", "messages"),
    [({"messages": "de"}, ["Sehen Sie her."]), ({"min_confidence": 0.7}, [])],
)
def test_the_settings_reach_the_findings(nlp, planted, config, messages):
    component = spacy.blank("de", vocab=nlp.vocab).add_pipe(
        "coherence", config=config | {"shipped_weights": False}
    )
    doc = component(nlp(SHORT, disable=["coherence"]))
    assert [finding.message for finding in doc._.coherence.findings] == messages


@pytest.mark.parametrize("config", [{"messages": "fr"}, {"min_confidence": 70}])
def test_bad_settings_are_named(nlp, config):
    with pytest.raises(sc.CoherenceError, match=next(iter(config))):
        spacy.blank("de", vocab=nlp.vocab).add_pipe("coherence", config=config)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("A. X B.", "A. B."),
        ("X B.", "B."),
        ("A. X\n", "A.\n"),
        ("A X.", "A."),
        ("„X b“", "„b“"),
        ("A. X\n\nB.", "A.\n\nB."),
        ("A.\n\nX B.", "A.\n\nB."),
        ("A.\r\n\r\nX\r\n\r\nB.", "A.\r\n\r\nB."),
        ("A.\nX\nB.", "A.\nB."),
        ("(X\n\nB.", "(\n\nB."),
    ],
)
def test_a_deletion_leaves_one_gap_and_keeps_the_paragraphs(text, rest):
    start = text.index("X")
    assert apply_edits(text, [edit_for(text, start, start + 1, "")]) == rest


def test_coverage_counts_the_words_in_sentences(nlp):
    result = nlp(f"# Ein Besuch heute\n\n{SHORT}")._.coherence
    assert result.coverage == result.to_dict()["coverage"] == 9 / 12


def test_a_result_without_a_parse(nlp):
    doc = nlp.make_doc(SHORT)
    record = new_record(
        doc,
        SHORT,
        sentences=[(0, 29, 0), (30, len(SHORT), 0)],
        weights="w",
        assessment=Assessment(0.5, {}, np.array([0.25]), None),
        coverage=1.0,
        warnings=[],
        scale={},
    )
    store_result(doc, "coherence", record)
    result = doc._.coherence
    (link,) = result.links
    assert (link.after.text, link.is_weak, link.reasons) == ("Sie besuchte die Werft.", True, [])
    assert "0.25" in repr(link)
    assert result.to_dict()["paragraphs"] == [{"start": 0, "end": len(SHORT), "score": 0.25}]
    assert not {"entities", "findings"} & set(result.to_dict())
    for ask in (
        lambda: result.entities,
        lambda: link.entities,
        lambda: result.grid,
        lambda: result.grids,
        lambda: result.findings,
        result.suggestions,
        lambda: sc.render(doc),
        lambda: sc.order_constituents(doc),
    ):
        with pytest.raises(sc.CoherenceError, match=r"load\(\)"):
            ask()


@pytest.mark.parametrize("text", [TEXT, "Ja.", ""])
def test_a_grid_is_an_array_of_its_cells(nlp, text):
    for grid in nlp(text)._.coherence.grids.values():
        array = np.asarray(grid)
        assert array.shape == grid.shape
        assert all(array[cell] == grid[cell] for cell in np.ndindex(grid.shape))


def test_a_representation_of_ones_own(nlp):
    for _ in range(2):
        sc.register_representation("own", ["P", "N"], lambda m: "P" if m.is_pronoun else "N")
    component = spacy.blank("de", vocab=nlp.vocab).add_pipe(
        "coherence", config={"representation": "own", "shipped_weights": False}
    )
    doc = component(nlp(SHORT, disable=["coherence"]))
    assert np.asarray(doc._.coherence.grid).tolist() == [["N", "N", "-"], ["P", "-", "N"]]
    assert doc._.coherence.grids["own"].transitions()["N", "P"] == 1 / 3


def test_a_label_that_was_not_declared_is_an_error(nlp):
    sc.register_representation("own", ["subj", "rest"], lambda m: m.role)
    with pytest.raises(sc.CoherenceError, match=r"'own' gave the label '(obj|other)'"):
        nlp(SHORT)._.coherence.grids["own"].cells()


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("topf", ["A"]),
        ("subj_obj", ["A"]),
        ("own", []),
        ("own", "AB"),
        ("own", ["A", "A"]),
        ("own", ["-"]),
    ],
)
def test_a_representation_that_cannot_work_is_refused(name, symbols):
    with pytest.raises(sc.CoherenceError):
        sc.register_representation(name, symbols, lambda m: "A")
