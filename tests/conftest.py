import os
import shutil

# The tests run in two processes, which more threads would only slow down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
import spacy
from hypothesis import settings
from samples import reports
from tiny_encoder import write_tiny_bert, write_tiny_encoder

import spacy_coherence
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.models import representations
from spacy_coherence.score.models.registry import MODELS

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=3000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="Fail if a test is skipped.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("forbid_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line(
            "\nTests were skipped, which --forbid-skips counts as a failure.", red=True
        )
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def registries():
    """What a test or an example in the docs registers is gone afterwards."""
    tables = (representations.REPRESENTATIONS, representations._BY_ANY_NAME, MODELS, CHECKS)
    copies = list(map(dict, tables))
    yield
    for table, copy in zip(tables, copies, strict=True):
        table.clear()
        table.update(copy)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as opened,
    ):
        yield opened


@pytest.fixture(scope="session")
def nlp():
    return spacy_coherence.load()


@pytest.fixture(scope="session")
def de_trf():
    return spacy_coherence.load("de_trf")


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


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    """In the place of the language model. Gives its `Source`, and the model in torch."""
    from spacy_coherence.score.reader.runtime import Source

    folder = tmp_path_factory.mktemp("bert")
    model, source = write_tiny_bert(folder), Source("tiny", folder.name)
    with pytest.MonkeyPatch.context() as patch:
        published = Source.file
        patch.setattr(
            Source, "file", lambda s, name: folder / name if s == source else published(s, name)
        )
        yield source, model
    from huggingface_hub import cached_assets_path

    shutil.rmtree(cached_assets_path("spacy_coherence", *source))
