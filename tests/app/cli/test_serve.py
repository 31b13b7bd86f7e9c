import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.app.cli import serve

# Ordering never ends here, and says when it has begun.
SERVE = """
import sys, threading
from spacy_coherence.app.cli.main import main
from spacy_coherence.app.service.jobs import Jobs
Jobs.order = lambda *_: print("begun", flush=True) or threading.Event().wait()
sys.argv[1:] = ["serve", "--port", "0", "--ignore", "repetition"]
main()
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_obeys_the_settings_prints_no_text_and_ends_quietly_during_a_job(tmp_path, stop):
    (tmp_path / "spacy-coherence.toml").write_text(
        'select = ["repetition", "tense_shift"]\nignore = ["wrong_pronoun"]'
    )
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVE], cwd=tmp_path, **output) as server:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                fields = {"language": "de", "text": "Das ist eine Geheimsache. " * 400}
                assert client.get("/v2/check", params=fields).json()["software"]
                setup = client.get("/editor/setup.js").text
            checks = json.loads(setup.removeprefix("export default ")[:-1])["checks"]
            running = {check["code"] for check in checks if check["is_on"]}
            assert running & {"repetition", "tense_shift", "wrong_pronoun"} == {"tense_shift"}

            with closing(HTTPConnection(url.removeprefix("http://"))) as waiting:
                waiting.request(
                    "POST", "/order", '{"text": "Ja."}', {"Content-Type": "application/json"}
                )
                assert server.stdout.readline() == "begun\n"
                server.send_signal(stop)
                assert server.communicate(timeout=60)[0].strip() == ""
        finally:
            server.kill()


def test_without_its_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    with pytest.raises(CoherenceError, match=r"\.\[serve\]"):
        serve.serve()
