import logging
import threading
from contextlib import contextmanager

import httpx
import pytest

from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Suspect
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.service.app import create_app
from spacy_coherence.service.server import listen, new_server, url_of


@pytest.fixture(scope="session")
def serving(nlp):
    @contextmanager
    def serving(listener=None, **options):
        with listener or listen("127.0.0.1", 0) as listener:
            server = new_server(create_app(nlp, **options))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield url_of(listener)
            finally:
                server.should_exit = True
                thread.join()

    return serving


@pytest.fixture(scope="module")
def url(serving):
    with serving(hosts=["schreibtisch"], origins=["https://allowed.example"]) as address:
        yield address


@pytest.fixture
def log(url, caplog, monkeypatch):
    """What the server prints."""
    monkeypatch.setattr(logging.getLogger("uvicorn"), "handlers", [caplog.handler])
    return caplog


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as opened:
        yield opened


@pytest.fixture
def planted():
    """In the place of the learned checks, one that takes each "Er" for a wrong "Sie"."""

    def suspects(text):
        for row, utterance in enumerate(text.utterances):
            if utterance.sentence.words[0] == "Er":
                fixes = [Fix("Sie"), Fix("")]
                yield Suspect(Place(row, 0, 1), confidence=0.8, fixes=fixes, related=Place(0, 0, 2))

    CHECKS.clear()
    messages = {"en": {"plain": "Who is <b>he</b>?"}, "de": {"plain": "Wer ist das?"}}
    CHECKS["planted"] = Check("planted", messages, suspects)
