"""The default's results on 300 texts. `pins.py` says how to renew them."""

import pytest
from pins import PINNED, findings_of, pinned_texts, read_rows, scores_of


@pytest.fixture(scope="module")
def docs(nlp):
    return list(nlp.pipe(pinned_texts()))


def test_the_scores_are_as_pinned(docs):
    rows = zip(docs, read_rows(PINNED / "scores.jsonl"), strict=True)
    assert [doc.text for doc, row in rows if scores_of(doc) != pytest.approx(row, abs=1e-3)] == []


def test_the_findings_are_as_pinned(docs):
    rows = zip(docs, read_rows(PINNED / "findings.jsonl"), strict=True)
    assert [(findings_of(doc), row) for doc, row in rows if findings_of(doc) != row] == []
