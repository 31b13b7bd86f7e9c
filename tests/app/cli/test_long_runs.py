import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from samples import ROOT


def write(texts):
    Path("in.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))


@pytest.mark.parametrize(
    ("fault", "processes", "named"),
    [("kill-once:marker", 2, []), ("kill", 2, [8]), ("crash", 2, [8]), ("crash", 1, [8])],
)
def test_a_record_that_kills_or_trips_a_worker_costs_only_itself(
    quick_cli, monkeypatch, fault, processes, named
):
    monkeypatch.setattr("spacy_coherence.app.batch.local._BATCH_RECORDS", 3)
    write(f"0.{n:02} {fault if n == 8 else 'a'}" for n in range(1, 41))
    status, out, err = quick_cli("score", "in.jsonl", "--format", "jsonl", "--processes", processes)
    rows = list(map(json.loads, out.splitlines()))
    assert [(row["line"], row["score"]) for row in rows] == [
        (n, n / 100) for n in range(1, 41) if n not in named
    ]
    assert [line.split(":")[1] for line in err.splitlines() if "error" in line] == [
        f" in.jsonl, line {n}" for n in named
    ]
    assert status == len(named)


def test_workers_that_always_die_end_the_run(quick_cli):
    write(["0.5 kill"] * 30)
    status, _, err = quick_cli("score", "in.jsonl", "--processes", 2)
    assert (status, "fewer --processes" in err) == (1, True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_worker(tmp_path, monkeypatch, number):
    monkeypatch.chdir(tmp_path)
    write(f"0.5 hang:marker{n} {'a' * 50_000}" for n in range(2))
    program = "import stand_in; stand_in.install(); import spacy_coherence.__main__"
    arguments = ["score", "in.jsonl", "--processes", "2", "--output", "out/scores.jsonl"]
    Path("torch.py").write_text("raise ImportError")  # Thinc takes it if it is there
    paths = os.pathsep.join([str(ROOT), str(ROOT / "tests")])
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments], env=os.environ | {"PYTHONPATH": paths}
    ) as process:
        while len(list(tmp_path.glob("marker*"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children()
        process.send_signal(number)
    deadline = time.monotonic() + 60
    while (
        alive := [worker for worker in workers if _runs(worker)]
    ) and time.monotonic() < deadline:
        time.sleep(0.05)
    for worker in alive:
        worker.kill()
    assert (len(workers), alive) == (2, [])
    # Nothing can tidy up after SIGKILL.
    assert len(os.listdir("out")) == (number == signal.SIGKILL)


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
