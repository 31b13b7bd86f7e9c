import json
import os
import signal
import threading
import time

import pyarrow as arrow
import pytest
from distributed import Client, LocalCluster
from pyarrow import parquet
from samples import reports

from spacy_coherence import CoherenceError, score_shards

TEXTS = [" ".join(sentences) for sentences in reports(160)]


@pytest.fixture(scope="module")
def client():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as connected:
        yield connected


def test_a_killed_worker_loses_nothing_and_a_second_run_skips(client, nlp, tmp_path):
    shards, output = tmp_path / "in", tmp_path / "out"
    shards.mkdir()
    for part in range(3):
        rows = [json.dumps({"id": i, "text": TEXTS[i]}) for i in range(part * 40, part * 40 + 40)]
        (shards / f"{part}.jsonl").write_text("\n".join([*rows, *["oops"] * (part == 2)]))
    parquet.write_table(
        arrow.table({"id": range(120, 161), "text": [*TEXTS[120:], None]}), shards / "3.parquet"
    )
    victim = next(iter(client.run(os.getpid).values()))

    def kill_midway():
        while len(list(output.glob(".*/new"))) < 2 and not list(output.glob("*.jsonl")):
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)

    threading.Thread(target=kill_midway, daemon=True).start()
    first = score_shards(shards, output, client)
    rows = [
        json.loads(line)
        for path in sorted(output.glob("*.jsonl"))
        for line in path.read_text().splitlines()
    ]
    rows += parquet.read_table(output / "3.parquet").to_pylist()
    assert victim not in client.run(os.getpid).values()
    assert [row["id"] for row in rows] == list(range(161))
    assert [row["score"] for row in rows] == [
        *(doc._.coherence.score for doc in nlp.pipe(TEXTS)),
        None,
    ]
    assert [len(summary["errors"]) for summary in first] == [0, 0, 1, 1]
    assert sorted(path.name for path in output.iterdir()) == [
        ".finished",
        "0.jsonl",
        "1.jsonl",
        "2.jsonl",
        "3.parquet",
    ]

    (output / "1.jsonl").unlink()
    (shards / "0.jsonl").write_text(json.dumps({"text": TEXTS[0]}))
    second = score_shards(shards, output, client.scheduler.address)
    assert [(s["skipped"], s["scored"]) for s in second] == [
        (False, 1),
        (False, 40),
        (True, 40),
        (True, 40),
    ]


def test_input_is_never_overwritten(tmp_path):
    (tmp_path / "a.jsonl").write_text("")
    with pytest.raises(CoherenceError, match="overwrite"):
        score_shards(tmp_path, tmp_path, scheduler=None)
