import random
import tarfile
import threading
import time
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from samples import ROOT

from spacy_coherence import CoherenceError
from spacy_coherence.research.corpora.catalogue import CORPORA
from spacy_coherence.research.corpora.sources import Source, checksum, fetch, read_manifest


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "mirror/owner/name"
    (folder / "data").mkdir(parents=True)
    (folder / "data/a.txt").write_text("eins")
    (folder / "README").write_bytes(random.Random(0).randbytes(50_000))
    with tarfile.open(tmp_path / "abc.tar.gz", "w:gz") as archive:
        archive.add(folder, "name-abc")
    unverified = Source("demo", "owner/name", "abc", ["data/*.txt"], "", "", "", True)
    return replace(unverified, sha256=checksum(unverified, folder))


def test_a_mirror_gives_the_verified_files(source, tmp_path):
    arguments = tmp_path / "assets", tmp_path / "mirror"
    with pytest.raises(CoherenceError, match="checksum"):
        fetch(replace(source, sha256="0"), *arguments)
    assert not (tmp_path / "assets/demo").exists()
    for _ in range(2):
        fetch(source, *arguments)
        assert {p.name: p.read_text() for p in (tmp_path / "assets").rglob("*") if p.is_file()} == {
            "a.txt": "eins"
        }
        (tmp_path / "assets/demo/data/a.txt").write_text("changed")


def test_shipped_weights_come_from_no_restricted_source():
    for source in read_manifest(ROOT / "assets/sources.json"):
        assert not source.trains_shipped_weights or not (
            "-NC" in source.licence or "redistribute" in source.licence
        )


def test_the_notice_credits_exactly_the_sources_that_the_weights_saw():
    notice = (ROOT / "spacy_coherence/data/NOTICE.md").read_text("utf-8")
    for source in read_manifest(ROOT / "assets/sources.json"):
        assert (f"`{source.repository}`" in notice) == source.trains_shipped_weights, source.name


def test_only_the_unseen_corpora_come_from_sources_that_may_not_train():
    may_train = {
        s.name: s.trains_shipped_weights for s in read_manifest(ROOT / "assets/sources.json")
    }
    folders = {"wikipedia": "klexikon", "biographies": "klexikon", "dhd": "dhd_2019"}
    for name, corpus in CORPORA.items():
        assert may_train[corpus.source or folders.get(name, name)] == (corpus.role != "unseen")


@pytest.fixture
def download(source, tmp_path, monkeypatch):
    """Fetch from a local server that gives the listed answers in turn. Pauses are only noted."""
    archive, answers, pauses = (tmp_path / "abc.tar.gz").read_bytes(), [], []
    half = archive[: len(archive) // 2]
    bodies = {
        "whole": b"Content-Length: %d\r\n\r\n%s" % (len(archive), archive),
        "cut": b"Content-Length: %d\r\n\r\n%s" % (len(archive), half),
        "cut in a chunk": b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (len(archive), half),
        "cut after a chunk": b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(half), half),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers.pop(0)
            if answer in bodies:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n" + bodies[answer])
            else:
                self.wfile.write(
                    f"HTTP/1.1 {answer}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n".encode()
                )

    def run(*given):
        answers[:] = given
        fetch(
            source, tmp_path / "assets", None, f"http://127.0.0.1:{server.server_port}/{{commit}}"
        )
        [file] = (path for path in (tmp_path / "assets").rglob("*") if path.is_file())
        return file.read_text()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(
        "urllib3.util.retry.time", SimpleNamespace(sleep=pauses.append, time=time.time)
    )
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield SimpleNamespace(run=run, pauses=pauses)
        server.shutdown()


@pytest.mark.parametrize("fault", ["cut", "cut in a chunk", "cut after a chunk", "503 Busy"])
def test_a_failed_download_is_tried_again_and_then_advises_a_mirror(download, fault, tmp_path):
    with pytest.raises(CoherenceError, match=r"owner/name with --vars\.mirror"):
        download.run(*[fault] * 5)
    assert download.pauses == [4, 8, 16]
    assert list((tmp_path / "assets").iterdir()) == []
    assert download.run(fault, "whole") == "eins"


def test_retry_after_is_obeyed_in_seconds_and_as_a_date_up_to_five_minutes(download):
    moments = ["17", formatdate(time.time() + 200, usegmt=True), "86400"]
    assert download.run(*(f"429 Slow\r\nRetry-After: {m}" for m in moments), "whole") == "eins"
    assert download.pauses == [17, pytest.approx(170, abs=30), 300]


def test_a_hopeless_download_ends_at_once(download):
    with pytest.raises(CoherenceError, match=r"404.*mirror"):
        download.run("404 Not Found", "whole")
    assert download.pauses == []


def test_a_redirect_is_followed(download):
    assert download.run("302 Found\r\nLocation: /elsewhere", "whole") == "eins"
