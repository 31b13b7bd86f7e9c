import pytest


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("spacy_coherence.research.evaluation.statistics._RESAMPLES", 50)
