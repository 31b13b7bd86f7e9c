"""Against a stand-in, which answers as LanguageTool's description of its protocol says."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.app.service.jobs import Jobs
from spacy_coherence.app.service.languagetool import replies
from spacy_coherence.app.service.languagetool.upstream import Upstream
from spacy_coherence.app.service.server import listen, url_of

pytestmark = pytest.mark.usefixtures("planted")

FAULTY = "Die Ministerin kam mit Müller & Co. nach Kiel. Er sprahc dort."
TYPO = {"offset": FAULTY.index("sprahc"), "length": 6, "rule": {"id": "SPELLING"}}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.asked.append((self.command, self.path, body))
        self.server.may_answer.wait(30)
        status, reply = self.server.reply
        self.send_response(status)
        self.send_header("Location", "/moved")
        self.end_headers()
        self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


def checked_as(code):
    return 200, {"language": {"code": code, "name": "theirs"}, "matches": [TYPO]}


@pytest.fixture(scope="module")
def stand_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def other(stand_in):
    stand_in.asked, stand_in.reply, stand_in.may_answer = [], checked_as("de-DE"), threading.Event()
    stand_in.may_answer.set()
    yield stand_in
    stand_in.may_answer.set()


@pytest.fixture(scope="module")
def url(serving, stand_in):
    with serving(upstream=Upstream(f"http://127.0.0.1:{stand_in.server_port}/v2/")) as address:
        yield address


def check(client, **fields):
    return client.post("/v2/check", data={"language": "de-DE", "text": FAULTY} | fields)


def rules(reply):
    return [match["rule"]["id"] for match in reply.json()["matches"]]


def test_the_matches_are_joined_and_the_body_is_handed_on(client, other):
    reply = check(client, level="picky")
    assert rules(reply) == ["planted", "SPELLING"]
    assert reply.json()["language"]["name"] == "theirs"
    assert other.asked == [("POST", "/v2/check", reply.request.content)]


def test_both_servers_read_the_same_text_however_it_was_sent(client, other):
    client.post("/v2/check", content=f"text={FAULTY}&language=de".encode())
    client.get("/v2/check", params={"text": FAULTY, "language": "de"})
    sent = [parse_qs(body.decode()) for *_, body in other.asked]
    assert sent == [{"text": [FAULTY], "language": ["de"]}] * 2


def test_other_languages_and_the_dictionary_are_theirs(client, other):
    other.reply = checked_as("nl")
    assert (
        rules(check(client, language="nl")) == rules(check(client, language="auto")) == ["SPELLING"]
    )
    other.asked, other.reply = [], (200, ["theirs"])
    assert client.get("/v2/languages").json() == ["theirs"]
    assert client.get("/v2/words?limit=3").json() == ["theirs"]
    assert client.post("/v2/words/add", data={"word": "Werft"}).json() == ["theirs"]
    assert other.asked == [
        ("GET", "/v2/languages", b""),
        ("GET", "/v2/words?limit=3", b""),
        ("POST", "/v2/words/add", b"word=Werft"),
    ]
    other.reply = 400, "Error: 'xx' is no language."
    refused = check(client, language="xx")
    assert (refused.status_code, refused.text) == other.reply


@pytest.mark.parametrize("answer", [(500, "Error"), (200, "<html>"), (200, []), (307, "")])
def test_when_they_fail_ours_come_alone_and_no_redirect_is_followed(client, other, answer):
    other.reply = answer
    reply = check(client)
    assert (rules(reply), reply.json()["warnings"]) == (["planted"], {"incompleteResults": True})
    assert len(other.asked) == 1


def test_when_we_fail_theirs_come_alone(client, other):
    assert rules(check(client, text="Ja. " * 30_000)) == ["SPELLING"]
    other.reply = 500, "Error"
    assert check(client, text="Ja. " * 30_000).status_code == 413


def test_a_late_half_is_not_waited_for(client, other, monkeypatch):
    monkeypatch.setattr(replies, "_PATIENCE_SECONDS", 0.01)
    other.may_answer.clear()
    assert rules(check(client)) == ["planted"]
    assert client.get("/v2/languages").json()[0]["code"] == "de"
    other.may_answer.set()
    release = threading.Event()
    monkeypatch.setattr(Jobs, "score", lambda *_, **__: release.wait(30))
    assert rules(check(client)) == ["SPELLING"]
    release.set()


def test_a_proxy_of_the_environment_gets_no_text(client, other, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{other.server_port}")
    monkeypatch.setenv("no_proxy", "none.example")
    check(client)
    # A proxy would be asked for the whole address.
    assert [path for _, path, _ in other.asked] == ["/v2/check"]


def test_a_failure_is_said_once_and_without_the_text(client, other, log):
    check(client)
    other.reply = 500, FAULTY
    check(client), check(client)
    assert (log.text.count("--upstream"), "Kiel" in log.text) == (1, False)


def test_a_server_that_is_its_own_upstream_does_not_go_in_circles(serving, client):
    listener = listen("127.0.0.1", 0)
    with serving(listener, upstream=Upstream(url_of(listener))) as address:
        client.base_url = address
        assert rules(check(client)) == ["planted"]
        assert "this very server" in check(client, language="nl").text


@pytest.mark.parametrize("address", ["localhost:8010", "http://", "http://127.0.0.1:port"])
def test_what_is_no_address_is_refused_at_the_start(address):
    with pytest.raises(CoherenceError, match="--upstream"):
        Upstream(address)
