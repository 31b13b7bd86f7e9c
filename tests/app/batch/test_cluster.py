import gzip
import json
import os
import subprocess
import sys
import threading
import time
import tracemalloc
from datetime import datetime
from pathlib import Path

import dask
import numpy as np
import pyarrow as arrow
import pytest
import stand_in
from distributed import Client, LocalCluster, Worker
from distributed.utils import get_mp_context
from pyarrow import parquet
from samples import ROOT, TEXT

import spacy_coherence
from spacy_coherence import CoherenceError, score_shards
from spacy_coherence.app.batch import identity, local
from spacy_coherence.app.batch.cluster import filter_shards
from spacy_coherence.app.batch.planning import plan_shards
from spacy_coherence.app.batch.ratings import Cutoff, Screen
from spacy_coherence.formats.records import read_records

LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
IN_THREADS = LOCAL | {"processes": False, "protocol": "tcp", "memory_limit": None}


@pytest.fixture(scope="module")
def threads():
    with (
        LocalCluster(n_workers=2, **IN_THREADS) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def client(threads, monkeypatch, tmp_path):
    """Its workers are threads of this process, and have the stand-in."""
    stand_in.install(monkeypatch.setattr)
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    return threads


def write(path, *texts):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with (gzip.open if str(path).endswith(".gz") else open)(path, "wt") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)


def column(path, name="score"):
    return [json.loads(line)[name] for line in arrow.input_stream(str(path)).read().splitlines()]


def tree(folder):
    paths = (path.relative_to(folder).as_posix() for path in Path(folder).rglob("*"))
    return sorted(path for path in paths if not path.startswith(".finished"))


def test_shards_get_the_scores_of_the_pipeline(threads, nlp, tmp_path, monkeypatch):
    monkeypatch.setattr(local, "_LOADED", {})
    monkeypatch.setattr(local, "load", lambda _: nlp)
    write(tmp_path / "in/a.jsonl", TEXT)
    parquet.write_table(arrow.table({"text": [TEXT, None]}), tmp_path / "in/b.parquet")
    summaries = score_shards(tmp_path / "in", tmp_path / "out", threads.scheduler.address)
    result = nlp(TEXT)._.coherence
    first, second = parquet.read_table(tmp_path / "out/b.parquet").to_pylist()
    assert column(tmp_path / "out/a.jsonl") == [first["score"]] == [result.score]
    assert (json.loads(first["coherence"]), first["coverage"]) == (
        result.to_dict(),
        result.coverage,
    )
    assert set(second.values()) == {None}
    assert [(s["scored"], len(s["errors"])) for s in summaries] == [(1, 0), (1, 1)]


def test_a_second_run_scores_only_what_has_changed(client, monkeypatch, capsys):
    def run():
        return [s["skipped"] for s in score_shards("in", "in/out", client, model="model")]

    Path("model").mkdir()
    Path("model/config.cfg").touch()
    Path("model/weights").write_text("1.0")
    for name in "abc":
        write(f"in/{name}.jsonl", "0.8 a")
    assert run() == [False] * 3
    assert "(1 of 3 shards, 00:" in capsys.readouterr().err
    Path("in/out/a.jsonl").unlink()
    write("in/b.jsonl", "0.8 a", "0.6 b")
    assert run() == [False, False, True]

    status = os.stat("model/weights")
    Path("model/weights").write_text("0.5")
    os.utime("model/weights", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (run(), column("in/out/b.jsonl")) == ([False] * 3, [0.4, 0.3])
    assert run() == [True] * 3
    monkeypatch.setattr(spacy_coherence, "__version__", "99")
    assert run() == [False] * 3


def test_another_onnx_runtime_scores_again(client, monkeypatch, tmp_path):
    write("in/a.jsonl", "0.8 a")
    assert [score_shards("in", "out", client)[0]["skipped"] for _ in range(2)] == [False, True]
    Path("onnxruntime-99.dist-info").mkdir()
    Path("onnxruntime-99.dist-info/METADATA").write_text("Name: onnxruntime\nVersion: 99\n")
    monkeypatch.syspath_prepend(tmp_path)
    # As in a worker that is started anew.
    monkeypatch.setattr(identity, "_installation", identity._installation.__wrapped__)
    assert not score_shards("in", "out", client)[0]["skipped"]


def test_progress_is_shown_within_a_shard(client, monkeypatch):
    seen = []
    monkeypatch.setattr("spacy_coherence.app.batch.shards._REPORT_SECONDS", 0)
    monkeypatch.setattr(local, "_BATCH_RECORDS", 1)
    write("in/a.jsonl", "0.5 a", "0.5 b", "0.5 hang:marker", "0.5 " + "a" * 50_000)

    def advance(_, index, done):
        seen.append(done)
        if len(seen) == 1:
            while not Path("marker").exists():
                time.sleep(0.05)
            Path("marker").unlink()

    monkeypatch.setattr("spacy_coherence.app.batch.dispatch._Progress._advance", advance)
    score_shards("in", "out", client)
    assert 0 < seen[0] < seen[-1] == os.path.getsize("in/a.jsonl")


@pytest.mark.parametrize("given", [["in"], ["in/2023", "in/2024"]])
def test_the_output_mirrors_the_folders(client, given, capsys):
    write("in/2023/part.jsonl", "0.1 a")
    write("in/2024/part.jsonl", "0.2 a")
    write("in/2024/more.jsonl.gz", "0.3 a")
    Path("in/2024/README.md").touch()
    score_shards(given, "out", client)
    names = ["2023/part.jsonl", "2024/part.jsonl", "2024/more.jsonl.gz"]
    assert [column(f"out/{name}") for name in names] == [[0.1], [0.2], [0.3]]
    assert "README.md" in capsys.readouterr().err


@pytest.mark.parametrize("output", ["in", "link", "in/2024"])
def test_input_is_never_overwritten(client, output):
    write("in/part.jsonl", "0.1 a")
    write("in/2024/part.jsonl", "0.2 a")
    os.symlink("in", "link")
    with pytest.raises(CoherenceError, match="overwrite"):
        score_shards("in", output, client)


def test_a_damaged_shard_is_named_and_stops_no_other(client):
    parquet.write_table(arrow.table({"text": ["0.5 a"] * 9}), "whole.parquet")
    whole = Path("whole.parquet").read_bytes()
    Path("in/footer.parquet").write_bytes(whole[:-60] + bytes(52) + whole[-8:])
    Path("in/page.parquet").write_bytes(whole[:4] + b"\xff" * 20 + whole[24:])
    Path("in/cut.jsonl.gz").write_bytes(gzip.compress(b'{"text": "0.5 a"}\n' * 99)[:-9])
    write("in/sound.jsonl", "0.5 a")
    *failed, sound = score_shards("in", "out", client)
    for summary, name in zip(failed, ("cut", "footer", "page"), strict=True):
        assert (summary["output"], f"in/{name}." in summary["errors"][0]) == (None, True)
    assert (sound["scored"], tree("out")) == (1, ["sound.jsonl"])
    with pytest.raises(CoherenceError, match=r"footer\.parquet"):
        score_shards("in/footer.parquet", "out", client)


@pytest.mark.parametrize("store_schema", [True, False])
def test_time_stamps_from_spark_stay(client, store_schema):
    stamps = {
        "far": [datetime(9999, 12, 31), datetime(1, 1, 1)],
        "fine": arrow.array([7, None], arrow.timestamp("ns")),
    }
    for name, values in stamps.items():
        table = arrow.table({"text": ["0.5 a"] * 2, "at": values})
        parquet.write_table(
            table,
            f"in/{name}.parquet",
            use_deprecated_int96_timestamps=True,
            store_schema=store_schema,
        )
    score_shards("in", "out", client)
    assert parquet.read_table("out/far.parquet")["at"].to_pylist() == stamps["far"]
    assert parquet.read_table("out/fine.parquet")["at"].cast("int64").to_pylist() == [7, None]


def test_a_cell_that_is_not_utf8_gives_a_null_row(client):
    cells = arrow.array([b"0.5 a", b"0.5 \xfc", b"0.7 a"])
    parquet.write_table(arrow.table({"text": cells.view("string")}), "in/a.parquet")
    (summary,) = score_shards("in", "out", client)
    table = parquet.read_table("out/a.parquet")
    assert table["score"].to_pylist() == [0.5, None, 0.7]
    assert table["text"].combine_chunks().view("binary") == cells
    assert ["row 2" in error for error in summary["errors"]] == [True]


@pytest.mark.parametrize("rows", [0, 1])
def test_columns_and_metadata_of_parquet_stay(client, rows):
    spark = "org.apache.spark.sql.parquet.row.metadata"
    metadata = {
        "pandas": {
            "columns": [{"name": "score", "field_name": "score"}],
            "index_columns": ["score"],
        },
        "huggingface": {"info": {"features": {"score": "label"}}},
        spark: {"fields": [{"name": name} for name in ("text", "score", "input_score")]},
        "own": "note",
    }
    table = arrow.table({"text": ["0.5 a"], "score": ["x"], "input_score": [3]}).slice(0, rows)
    parquet.write_table(
        table.replace_schema_metadata({k: json.dumps(v) for k, v in metadata.items()}),
        "in/a.parquet",
    )
    score_shards("in", "out", client)
    written = parquet.read_table("out/a.parquet")
    found = {key.decode(): json.loads(value) for key, value in written.schema.metadata.items()}
    names = ["text", "input_input_score", "input_score", "score", "coverage", "coherence"]
    assert written.column_names == [field["name"] for field in found[spark]["fields"]] == names
    assert [list(row.values())[:4] for row in written.to_pylist()] == [
        ["0.5 a", "x", 3, 0.5]
    ] * rows
    assert (
        found["pandas"]["index_columns"]
        == list(found["huggingface"]["info"]["features"])
        == names[1:2]
    )
    assert found["own"] == "note"


def test_parquet_is_read_a_part_at_a_time(tmp_path):
    noise = np.random.default_rng(0).bytes(40_000_000)
    blobs = [noise[start : start + 2000] for start in range(0, len(noise), 2000)]
    parquet.write_table(
        arrow.table({"text": ["a"] * len(blobs), "blob": blobs}), tmp_path / "a.parquet"
    )
    before = arrow.total_allocated_bytes()
    tracemalloc.start()
    try:
        held = [
            arrow.total_allocated_bytes() - before + tracemalloc.get_traced_memory()[0]
            for _ in read_records([tmp_path])
        ]
    finally:
        tracemalloc.stop()
    assert (len(held), max(held) < len(noise) / 2) == (len(blobs), True)


@pytest.mark.parametrize(
    ("rule", "kept"),
    [(0.4, ["0.9 a", "0.5 a"]), (Cutoff(0.3), ["0.9 a", "0.5 a", "0.5 b", "0.3 b"])],
)
def test_filtering_judges_all_shards_together(client, rule, kept):
    write("in/x/a.jsonl", "0.9 a", "0.5 a", "kurz")
    write("in/y/b.jsonl.gz", "0.5 b", "0.1 b", "0.3 b")
    Path("in/c.parquet").write_text("oops")
    shards = plan_shards(["in"], Path("kept"), "de", "text", Path("rest"))
    tally, errors = filter_shards(shards, client, Path("rest"), rule, Screen(), 30)
    found, rest = (
        column(f"{f}/x/a.jsonl", "text") + column(f"{f}/y/b.jsonl.gz", "text")
        for f in ("kept", "rest")
    )
    assert (found, len(rest)) == (kept, 6 - len(kept))
    assert tally.outcomes == {"kept": len(kept), "low_score": 5 - len(kept), "no_score": 1}
    assert ["c.parquet" in error for error in errors] == [True]


def test_a_scheduler_without_workers_says_so(tmp_path):
    write(tmp_path / "a.jsonl", "0.5 a")
    with (
        LocalCluster(n_workers=0, **IN_THREADS) as cluster,
        pytest.raises(CoherenceError, match="no workers"),
    ):
        score_shards(tmp_path / "a.jsonl", tmp_path / "out", cluster.scheduler_address, wait=0)


def test_killed_workers_lose_nothing(tmp_path):
    write(tmp_path / "in/deadly.jsonl", "0.1 kill")
    write(tmp_path / "in/sound.jsonl", "0.2 a")
    write(tmp_path / "in/unlucky.jsonl", "0.3 a", f"0.4 kill-once:{tmp_path}/marker")
    settings = {
        "distributed.scheduler.allowed-failures": 0,
        "distributed.deploy.lost-worker-timeout": "5m",
        "distributed.worker.multiprocessing-method": "forkserver",
    }
    with dask.config.set(settings):
        # So the workers that are started anew share one import.
        get_mp_context().set_forkserver_preload(["distributed", "spacy", "scipy.sparse"])
        with (
            LocalCluster(n_workers=1, preload=["stand_in"], **LOCAL) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            deadly, *_ = score_shards(tmp_path / "in", tmp_path / "out", client)
    assert "deadly.jsonl: it kills its worker" in deadly["errors"][0]
    assert tree(tmp_path / "out") == ["sound.jsonl", "unlucky.jsonl"]
    assert column(tmp_path / "out/unlucky.jsonl") == [0.3, 0.4]


SCHEDULER = """
import sys
sys.modules["spacy_coherence"] = None
from distributed import LocalCluster
cluster = LocalCluster(n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0")
print(cluster.scheduler_address, flush=True)
sys.stdin.readline()
"""


def test_a_scheduler_needs_no_library_and_its_loss_is_told(client, tmp_path):
    write("in/a.jsonl", "0.5 a")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen([sys.executable, "-c", SCHEDULER], **pipes) as scheduler:
        address = scheduler.stdout.readline().strip()

        async def start():
            return await Worker(
                address,
                nthreads=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                memory_limit=None,
            )

        def kill_midway():
            while not (tmp_path / "marker").exists():
                time.sleep(0.05)
            scheduler.kill()

        try:
            worker = client.sync(start)
            assert score_shards("in", "out", address)[0]["scored"] == 1
            write("in/b.jsonl", f"0.5 hang:{tmp_path}/marker")
            threading.Thread(target=kill_midway, daemon=True).start()
            with pytest.raises(CoherenceError, match="scheduler was lost"):
                score_shards("in", "out", address)
            assert tree("out") == ["a.jsonl"]
        finally:
            scheduler.kill()
            (tmp_path / "marker").unlink(missing_ok=True)
        client.sync(worker.close)
