import http.client
import io
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict

import docx
import pytest
from samples import BIOGRAPHY, POORLY_OPENED, TEXT

import spacy_coherence as sc
from spacy_coherence.app.service import limits, schemas, worker
from spacy_coherence.app.service.jobs import Jobs
from spacy_coherence.app.service.server import listen
from spacy_coherence.text.hashing import feature_id

FAULTY = "Die Ministerin kam nach Kiel 🚢. Er sprach dort über die Werft."


@pytest.mark.parametrize("text", [f"# Leben\r\n\r\n{TEXT}\n", FAULTY, "Ja.", ""], ids=range(4))
def test_score_gives_what_the_library_gives_and_what_is_described(client, nlp, planted, text):
    reply = client.post("/score", json={"text": text}).json()
    assert reply == nlp(text)._.coherence.to_dict()
    assert schemas.Result(**reply).model_dump(exclude_unset=True) == reply


def test_a_requests_settings_hold_for_it_alone(client, planted):
    def messages(**settings):
        reply = client.post("/score", json={"text": FAULTY, **settings}).json()
        return [finding["message"] for finding in reply["findings"]]

    assert messages(messages="de") == ["Wer ist das?"]
    assert messages(min_confidence=0.9) == []
    assert messages() == ["Who is <b>he</b>?"]


def test_order_takes_sentences_or_a_text(client, nlp):
    sentences = BIOGRAPHY[3::-1]
    expected = list(map(asdict, sc.order(nlp, sentences, 2)))
    for given in ({"sentences": sentences}, {"text": " ".join(sentences)}):
        assert client.post("/order", json=given | {"k": 2}).json() == expected


def test_the_edits_of_a_suggestion_give_its_text(client, nlp):
    text, changed = POORLY_OPENED, []
    for suggestion in client.post("/suggestions", json={"text": text}).json():
        characters = list(text)
        for edit in sorted(suggestion["edits"], key=lambda edit: -edit["start"]):
            characters[edit["start"] : edit["end"]] = edit["text"]
        changed.append("".join(characters))
    assert changed == [found.apply() for found in nlp(text)._.coherence.suggestions()] != []


def test_open_reads_a_file_and_takes_its_name_for_no_path(client, tmp_path):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(TEXT)
    document.save(file)
    assert client.post("/open?name=a.docx", content=file.getvalue()).json()["text"].strip() == TEXT
    (tmp_path / "own.txt").write_text(TEXT, "utf-8")
    assert "Kessler" not in client.post("/open", params={"name": str(tmp_path / "own.txt")}).text
    refused = client.post("/open?name=a.docx", content=file.getvalue()[:500])
    assert (refused.status_code, "a.docx" in refused.text) == (422, True)


def test_a_file_that_cannot_be_opened_is_told_its_true_fault(client):
    half = client.post("/open?name=a.json", content='{"text": "Ja \\ud83d."}')
    assert (half.status_code, "surrogate" in half.text) == (422, True)
    large = client.post("/open?name=a.docx", content=bytes(limits.MOST_FILE_BYTES + 1))
    assert (large.status_code, "pictures" in large.text) == (413, True)


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("/score", "{}", 422, "'text': Field required"),
        ("/score", '{"text": 3}', 422, "string"),
        ("/score", '{"text": "Ja', 422, "JSON"),
        ("/score", '{"text": "Ja.", "mesages": "de"}', 422, "mesages"),
        ("/score", '{"text": "Ja \\ud83d."}', 422, "surrogate|unicode"),
        ("/score", f'{{"text": "{"a " * limits.MOST_CHARACTERS}"}}', 413, "100,000"),
        ("/score", " " * (5 * limits.MOST_BYTES), 413, "1,000,000"),
        ("/order", "{}", 422, "either"),
        ("/order", '{"sentences": ["Ja.", "..."]}', 422, "no word"),
        ("/order", '{"sentences": ["Ja.", "Nein \\ud83d."]}', 422, "surrogate|unicode"),
        ("/order", '{"sentences": [' + '"Ja.", ' * 100 + '"Nein."]}', 422, "up to 100"),
    ],
    ids=range(11),
)
def test_a_bad_request_is_told_its_fault(client, route, body, status, cause):
    reply = client.post(route, content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert any(words in reply.json()["detail"] for words in cause.split("|"))
    assert len(reply.text) < 400


def test_too_much_is_refused_before_it_is_sent_and_without_a_length(client):
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as connection:
        connection.sendall(
            b"POST /score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
        )
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert client.post("/score", content=iter([b" " * 100_000] * 20)).status_code == 413


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:8081", 200),
        ("Host", "[::1]:8081", 200),
        ("Host", "Schreibtisch", 200),
        ("Host", "foreign.example", 400),
        ("Host", "localhost.foreign.example", 400),
        ("Host", "192.0.2.1", 400),
        ("Host", "[", 400),
        ("Origin", "moz-extension://1234", 200),
        ("Origin", "https://allowed.example", 200),
        ("Origin", "https://foreign.example", 403),
        ("Origin", "null", 403),
    ],
)
def test_only_this_machine_and_its_plug_ins_are_served(client, header, value, status):
    reply = client.get("/v2/languages", headers={header: value})
    assert reply.status_code == status
    is_shared = header == "Origin" and status == 200
    assert reply.headers.get("Access-Control-Allow-Origin") == (value if is_shared else None)


def test_the_description_has_the_routes(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {"/score", "/order", "/suggestions", "/open", "/v2/check", "/v2/languages"}


def test_a_failure_is_logged_without_the_text(client, monkeypatch, log):
    def failing(self, text, *_, **__):
        raise KeyError(text)

    monkeypatch.setattr(Jobs, "score", failing)
    assert client.post("/score", json={"text": "Geheimsache"}).status_code == 500
    assert "KeyError" in log.text
    assert "Geheimsache" not in log.text


def test_eight_clients_get_what_one_gets(client):
    bodies = [{"text": " ".join(BIOGRAPHY[i:] + BIOGRAPHY[:i]) + f" Nr. {i}."} for i in range(8)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda body: client.post("/score", json=body).json(), bodies))
    assert together == [client.post("/score", json=body).json() for body in bodies]
    assert len({reply["score"] for reply in together}) == 8


def test_a_full_queue_answers_at_once_and_the_others_are_served(client, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(Jobs, "order", lambda *_: release.wait(60) and [])
    monkeypatch.setattr(worker, "MOST_LONG", 2)
    with ThreadPoolExecutor(4) as pool:
        replies = [pool.submit(client.post, "/order", json={"text": "Ja."}) for _ in range(4)]
        first = next(as_completed(replies)).result()
        assert (first.status_code, first.headers["Retry-After"]) == (503, "2")
        assert client.get("/").status_code == 200
        release.set()
    assert sum(reply.result().status_code == 200 for reply in replies) in (2, 3)


def test_a_search_for_suggestions_stops_when_its_client_leaves(client, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def searching(self, is_wanted, **_):
        started.set()
        for _ in range(3000):
            if stopped.wait(0.01) or not is_wanted():
                return stopped.set()

    monkeypatch.setattr(Jobs, "suggest", searching)
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("POST", "/suggestions", '{"text": ""}', {"Content-Type": "application/json"})
    assert started.wait(30)
    assert not stopped.is_set()
    connection.close()
    assert stopped.wait(30)


def test_new_words_stay_neither_in_the_vocabulary_nor_in_the_caches(client, nlp, monkeypatch):
    monkeypatch.setattr("spacy_coherence.app.service.jobs._MOST_CACHED_WORDS", 10)
    before = len(nlp.vocab.strings)
    sentences = [f"Der Quirl{letter}wurz rollt." for letter in "abc"]
    client.post("/score", json={"text": " ".join(sentences)}).raise_for_status()
    client.post("/order", json={"sentences": sentences}).raise_for_status()
    assert len(nlp.vocab.strings) == before
    assert "Quirlawurz" not in nlp.vocab
    assert feature_id.cache_info().currsize <= 10


def test_a_port_that_is_taken_is_named(client):
    with pytest.raises(sc.CoherenceError, match="--port"):
        listen("127.0.0.1", client.base_url.port)
