import io
import sys

import pytest
import stand_in

from spacy_coherence.app.batch import local
from spacy_coherence.app.cli.main import main


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command in this process and in `tmp_path`, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["spacy-coherence", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def cli(command, monkeypatch, nlp):
    """With the session's pipeline."""
    monkeypatch.setattr("spacy_coherence.load", lambda *_, **__: nlp, raising=False)
    monkeypatch.setattr(local, "_LOADED", {"de": nlp})
    return command


@pytest.fixture
def quick_cli(command, monkeypatch):
    """With the stand-in."""
    stand_in.install(monkeypatch.setattr)
    return command
