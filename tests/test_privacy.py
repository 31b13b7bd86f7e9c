"""What a run leaves behind, and what it takes of the machine."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from samples import TEXT

import spacy_coherence
from spacy_coherence.score.reader import runtime
from spacy_coherence.score.reader.reader import shipped_reader
from spacy_coherence.support import weights

pytest.importorskip("onnxruntime")

FAULTY = f"{TEXT} Die Lotsin brachte die Fähre nach Kiel. Er legte dort an."
RUN = """
import functools, os, sys
from pathlib import Path

reached = []
watched = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto")
sys.addaudithook(lambda event, args: reached.append(args) if event in watched else None)

import spacy_coherence
from spacy_coherence.app.cli.main import main

# Commands that ask for the same pipeline share it.
load, shared = spacy_coherence.load, functools.cache(spacy_coherence.load)
spacy_coherence.load = lambda name, proofread=False: shared(name, proofread=proofread)

for command in sys.argv[1:]:
    sys.argv = ["spacy-coherence", *command.split()]
    try:
        main()
    except SystemExit as stop:
        assert stop.code in (None, 0, 1), command
assert not reached, reached

# A native library's connections and threads pass no hook of Python's.
if Path("/proc/self").exists():
    assert not [fd for fd in Path("/proc/self/fd").iterdir() if "socket:" in os.path.realpath(fd)]
    for thread in os.listdir("/proc/self/task"):
        assert os.sched_getaffinity(int(thread)) == os.sched_getaffinity(0)
    if not (child := os.fork()):
        sys.exit(load("de_trf")("Er kam. Dann ging er.")._.coherence.score is None)
    assert os.waitpid(child, 0)[1] == 0
"""


def test_no_command_connects_or_writes_more_than_its_output_and_a_fork_ends(tmp_path, de_trf):
    from huggingface_hub.constants import HF_HOME

    # The first use may download, and converts the model.
    de_trf(FAULTY)
    shipped_reader().read([["Er", "kam", "."]])
    (tmp_path / "a.txt").write_text(FAULTY, "utf-8")
    (tmp_path / "b.txt").write_text(FAULTY.replace(". ", ".\n"), "utf-8")
    commands = [
        "check a.txt --proofread",
        "score a.txt --model de_trf",
        "filter a.txt --model de_fast --min-score 0 --output kept.jsonl",
        "report a.txt --output a.html",
        "annotate a.txt",
        "order b.txt",
    ]
    homes = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(tmp_path))
    # ONNX Runtime keeps quiet of itself where it sees signs of a build server.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    done = subprocess.run(
        [sys.executable, "-c", RUN, *commands],
        cwd=tmp_path,
        env=kept | homes | {"HF_HOME": HF_HOME},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    left = {str(path.relative_to(tmp_path)) for path in Path(tmp_path).rglob("*")}
    assert left == {"a.txt", "b.txt", "kept.jsonl", "a.html"}


@pytest.mark.parametrize(("asked", "expected"), [("", 6), ("2", 2), ("3,1", 3), ("64", 6)])
def test_the_language_model_takes_the_threads_that_it_may(asked, expected, monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 6)
    monkeypatch.setattr("multiprocessing.parent_process", lambda: None)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert runtime._threads() == expected
    assert runtime.in_threads(abs, range(0, -9, -1)) == list(range(9))


def test_threads_that_start_at_once_load_each_file_of_weights_once(monkeypatch):
    nlp, loaded, loads = spacy_coherence.load(), [], weights.loads

    def slowly(data, origin):
        loaded.append(origin)
        time.sleep(0.1)
        return loads(data, origin)

    monkeypatch.setattr(weights, "loads", slowly)
    with ThreadPoolExecutor(8) as pool:
        scores = set(pool.map(lambda _: nlp(TEXT)._.coherence.score, range(8)))
    assert len(scores) == 1 and len(loaded) == len(set(loaded)) > 2
