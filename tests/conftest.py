import os

# The tests run in two processes, which more threads would only slow down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
import spacy
from hypothesis import settings
from samples import reports
from tiny_encoder import write_tiny_encoder

import spacy_coherence
from spacy_coherence.pipeline.standalone import analyse_sentences

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=3000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def nlp():
    return spacy_coherence.load()


@pytest.fixture(scope="session")
def pieces():
    """The piece-by-piece route."""
    pipeline = spacy.load("de_core_news_md")
    for name in ("topo_fields", "entity_merger", "coherence"):
        pipeline.add_pipe(name)
    return pipeline


@pytest.fixture(scope="session")
def report_utterances(nlp):
    return [analyse_sentences(nlp, sentences) for sentences in reports(40)]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return write_tiny_encoder(tmp_path_factory.mktemp("tiny"))
