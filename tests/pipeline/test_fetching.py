import io
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy

from spacy_coherence.pipeline import fetching
from spacy_coherence.pipeline.base import MissingBaseError

WHEEL = io.BytesIO()
with zipfile.ZipFile(WHEEL, "w") as archive:
    archive.writestr("xx_core/__init__.py", "")
    archive.writestr("xx_core-3.8.0.dist-info/METADATA", "Name: xx_core\nVersion: 3.8.0\n")


@pytest.fixture
def releases(monkeypatch, tmp_path):
    """A local stand-in for Explosion's releases, an empty environment, and no installer."""
    over = threading.Event()

    class Releases(BaseHTTPRequestHandler):
        fault = None

        def do_GET(self):
            is_there = self.path == "/xx_core-3.8.0/xx_core-3.8.0-py3-none-any.whl"
            self.send_response(200 if is_there and self.fault != "absent" else 404)
            self.end_headers()
            self.wfile.write(WHEEL.getvalue()[: 99 if self.fault else None])
            if self.fault == "stalled":
                over.wait()

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(fetching.sysconfig, "get_path", lambda name: str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Releases) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(
            spacy.about, "__download_url__", f"http://127.0.0.1:{server.server_port}"
        )
        yield Releases
        over.set()
        server.shutdown()


def test_the_base_lands_in_this_interpreter_without_pip(releases, capsys):
    fetching.fetch_base("xx_core")
    assert spacy.util.is_package("xx_core")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("fault", ["absent", "cut short", "stalled"])
def test_a_failed_download_ends_with_advice_and_leaves_nothing(
    releases, tmp_path, monkeypatch, capsys, fault
):
    releases.fault = fault
    monkeypatch.setattr(fetching, "_SILENT_SECONDS", 0.3)
    with pytest.raises(MissingBaseError, match="spacy download xx_core"):
        fetching.fetch_base("xx_core")
    assert "Cannot download" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_conda_forge_is_the_second_choice(releases, monkeypatch):
    def conda(command, **_):
        assert command[-1] == "spacy-model-xx_core=3.8.0"
        assert command[command.index("--channel") + 1] == "conda-forge"
        zipfile.ZipFile(WHEEL).extractall(f"{command[command.index('--prefix') + 1]}/site-packages")

    releases.fault = "absent"
    monkeypatch.setattr(fetching.shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", conda)
    fetching.fetch_base("xx_core")
    assert spacy.util.is_package("xx_core")
