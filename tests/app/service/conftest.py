import logging
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from spacy_coherence.app.service.app import create_app
from spacy_coherence.app.service.server import listen, new_server, url_of
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Suspect
from spacy_coherence.findings.registry import CHECKS

expect.set_options(timeout=20_000)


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


@pytest.fixture(scope="module")
def profile(browser):
    """Shared, since a new one costs more than most tests."""
    with browser.new_context(locale="en-GB") as context:
        context.new_page()  # keeps the window open
        yield context


@pytest.fixture
def visit(profile, url):
    """Opens the editor in a new tab. A test starts with nothing stored."""
    pages, faults = [], []

    def visit(text="", language=None, size=(1280, 720)):
        page = profile.new_page()
        pages.append(page)
        page.devtools, page.text = profile.new_cdp_session(page), page.locator(".cm-content")
        if len(pages) == 1:
            stores = {"origin": url, "storageTypes": "local_storage,indexeddb"}
            page.devtools.send("Storage.clearDataForOrigin", stores)
        if language:
            page.add_init_script(
                f"Object.defineProperty(navigator, 'languages', {{ value: ['{language}'] }})"
            )
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: url in request.url or faults.append(request.url))
        page.goto(url)
        if text:
            page.text.fill(text)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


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


@pytest.fixture
def spelling(planted):
    """A check that is off by default, and finds each "Email" and "EMail" as one fault."""

    def suspects(text):
        places = [
            Place(row, index, index + 1)
            for row, utterance in enumerate(text.utterances)
            for index, word in enumerate(utterance.sentence.words)
            if word in ("Email", "EMail")
        ]
        if places:
            fix = Fix("E-Mail", also=["E-Mail"] * len(places[1:]))
            yield Suspect(places[0], confidence=0.8, fixes=[fix], also=places[1:])

    messages, titles = {"en": {"plain": "Two spellings."}}, {"en": "Spelling"}
    CHECKS["spelling"] = Check("spelling", messages, suspects, titles=titles, is_default=False)
