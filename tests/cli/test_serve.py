import re
import signal
import subprocess
import sys

import httpx
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.cli import serve


def test_it_serves_on_loopback_prints_no_text_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "spacy_coherence", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            fields = {"language": "de", "text": "Das ist eine Geheimsache. " * 400}
            reply = httpx.get(f"{url}/v2/check", params=fields, timeout=60, trust_env=False)
            assert reply.json()["software"]["name"] == "spacy-coherence"
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[0].strip() == ""
        finally:
            server.kill()


def test_without_its_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    with pytest.raises(CoherenceError, match=r"\.\[serve\]"):
        serve.serve()
