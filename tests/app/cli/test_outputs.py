import csv
import gzip
import io
import json
import os
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pyarrow as arrow
import pytest
from pyarrow import parquet
from samples import TEXT

from spacy_coherence.app.cli.output import write_table
from spacy_coherence.formats.destinations import refuse_overwriting
from spacy_coherence.formats.record import Record

ROWS = '{"id": 1, "text": "0.8 gut"}\n{"id": 2, "text": "0.1 schlecht"}\n'
STEERING = "\x1b]0;Fenster\x07\x1b[2J\x9b31m\u202e"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus/deep").mkdir(parents=True)
    (tmp_path / "corpus/deep/rows.jsonl").write_text(ROWS)
    return tmp_path / "corpus/deep/rows.jsonl"


@pytest.mark.parametrize("given", ["corpus", "corpus/deep/rows.jsonl", "soft.jsonl"])
@pytest.mark.parametrize("output", ["corpus/deep/../deep/rows.jsonl", "soft.jsonl", "hard.jsonl"])
def test_no_output_replaces_an_input(quick_cli, corpus, given, output):
    os.symlink(corpus, "soft.jsonl")
    os.link(corpus, "hard.jsonl")
    for arguments in (
        ["score", given, "--output", output],
        ["filter", given, "--keep", 1, "--output", output],
        ["filter", given, "--keep", 1, "--output", "kept.jsonl", "--rejected", output],
        ["compare", given, given, "--format", "json", "--output", output],
        ["order", given, "--format", "json", "--output", output],
    ):
        status, _, err = quick_cli(*arguments)
        assert (status, "also the input" in err, corpus.read_text()) == (1, True, ROWS)


def test_nor_through_a_stem_a_folder_or_the_shell(quick_cli, corpus, monkeypatch):
    Path("own.json").write_text("[]")
    assert "also the input" in quick_cli("evaluate", "own.json", "--output", "own")[2]
    assert "holds the input" in quick_cli("train", corpus, "--output", "corpus")[2]
    with corpus.open("r+") as file, monkeypatch.context() as patch:
        for stream, inputs, output in (("stdin", ["-"], corpus), ("stdout", [corpus], None)):
            patch.setattr(sys, stream, file)
            with pytest.raises(ValueError, match="also the input"):
                refuse_overwriting(inputs, output)


@pytest.mark.parametrize("suffix", [".jsonl", ".json", ".csv", ".tsv", ".log"])
def test_an_earlier_output_is_not_read_again_and_nothing_else_is_left(quick_cli, corpus, suffix):
    rows = ROWS.replace("gut", "gut " * 50_000)
    corpus.write_text(rows)
    for name in ("a", "a", "b"):
        assert quick_cli("score", "corpus", "--output", f"corpus/{name}{suffix}")[0] == 0
        assert quick_cli("filter", "corpus", "--keep", 1, "--output", "kept.jsonl")[0] == 0
        assert Path("kept.jsonl").read_text() == rows
    assert sorted(os.listdir("corpus")) == [f"a{suffix}", f"b{suffix}", "deep"]


@pytest.mark.parametrize(
    "line", ["score a.txt", "score a.xlsx", "score a.csv.gz", "filter --keep=1 deep/a.jsonl"]
)
def test_an_output_that_would_pass_for_a_text_is_refused_in_an_input_folder(
    quick_cli, corpus, line
):
    *command, name = line.split()
    status, _, err = quick_cli(*command, "corpus", "--output", f"corpus/{name}")
    assert (status, "outside that folder" in err) == (1, True)
    assert list(Path("corpus").resolve().rglob("*.*")) == [corpus]


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "tsv"])
def test_nor_are_scores_that_the_shell_put_there(quick_cli, corpus, format):
    scores = quick_cli("score", corpus, "--format", format)[1]
    Path(f"corpus/scores.{format}").write_text(scores)
    _, out, err = quick_cli("score", "corpus", "--format", "jsonl")
    assert (len(out.splitlines()), f"not read: corpus/scores.{format}" in err) == (2, True)
    corpus.unlink()
    assert len(quick_cli("score", "corpus", "--format", "jsonl")[1].splitlines()) == 2


def read_table(path):
    if path.suffix == ".xlsx":
        names, *rows = openpyxl.load_workbook(path).active.values
        return [dict(zip(names, row, strict=True)) for row in rows]
    if path.suffix == ".parquet":
        return parquet.read_table(path).to_pylist()
    text = arrow.input_stream(path).read().decode()
    if ".csv" in path.suffixes or path.suffix == ".tsv":
        return list(csv.DictReader(io.StringIO(text), delimiter=",\t"[path.suffix == ".tsv"]))
    return json.loads(text) if path.suffix == ".json" else list(map(json.loads, text.splitlines()))


@pytest.mark.parametrize(
    "suffix", [".json", ".ndjson", ".csv", ".tsv", ".xlsx", ".parquet", ".jsonl.gz", ".csv.zst"]
)
def test_the_suffix_picks_the_format_and_each_has_the_coverage(quick_cli, corpus, suffix):
    assert quick_cli("score", corpus, "--output", f"out{suffix}")[0] == 0
    rows = read_table(Path(f"out{suffix}"))
    found = [[float(row[name]) for name in ("id", "line", "score", "coverage")] for row in rows]
    assert found == [[1, 1, 0.8, 1], [2, 2, 0.1, 1]]


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", "--output", "a.xml"],
        ["score", "--output", "a.docx"],
        ["score", "--output", "a.parquet.gz"],
        ["score", "--output", "a.xlsx", "--format", "csv"],
        ["filter", "--keep", 1, "--output", "a.txt"],
        ["order", "-", "--output", "a.csv"],
        ["report", "-", "--output", "a.pdf"],
    ],
)
def test_another_suffix_is_refused(quick_cli, tmp_path, arguments):
    status, _, err = quick_cli(*arguments, stdin="0.5 a")
    assert (status, err.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])


@pytest.mark.parametrize("output", ["corpus", "corpus/deep/rows.jsonl/a.jsonl"])
def test_a_wrong_output_path_is_told_before_any_scoring(quick_cli, corpus, output):
    status, _, err = quick_cli("filter", "--keep", 1, "--output", output, stdin="0.5 crash")
    assert (status, err.count("\n"), output in err) == (1, 1, True)


def test_a_run_that_fails_leaves_the_old_output(quick_cli, tmp_path):
    Path("old.xlsx").write_text("kept")
    long = json.dumps({"text": "0.5 " + "a" * 40_000})
    assert "does not fit" in quick_cli("score", "--output", "old.xlsx", stdin=ROWS + long)[2]
    assert "No record" in quick_cli("score", "--output", "old.xlsx", stdin="0.5 crash")[2]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.xlsx": "kept"}


def test_text_stays_text_in_a_workbook(quick_cli):
    row = {"text": "0.5 a", "=A1": "=SUMME(A1)", "b": "\x1b_x0041_", "c": "#N/A", "d": 2**60}
    quick_cli("score", "--output", "out.xlsx", stdin=json.dumps(row))
    head, cells = openpyxl.load_workbook("out.xlsx").active.rows
    assert {cell.data_type for cell in [*head, *cells[:5]]} == {"s"}
    again = json.loads(quick_cli("score", "out.xlsx", "--format", "jsonl")[1])
    assert {name: again[name] for name in row} == row | {"d": str(2**60)}


def test_no_control_sequence_reaches_a_terminal(cli):
    text = TEXT.replace("Görlitz", f"{STEERING}Görlitz")
    row = json.dumps({"text": text, STEERING: 1})
    Path(f"{STEERING}.txt").write_text(text)
    runs = [cli("score", "--format", format, stdin=row) for format in ("jsonl", "csv")]
    runs += [cli("order", "-", stdin=text), cli("score", "."), cli("score", STEERING)]
    for _, out, err in runs:
        assert "Fenster" in out + err
        assert not set(out + err) & set("\x1b\x07\x9b\u202e")
    assert json.loads(runs[0][1])["text"] == text


def test_a_document_comes_with_the_text_that_its_offsets_count(cli, nlp):
    Path("a.html.gz").write_bytes(gzip.compress(f"<nav>Start</nav><p>{TEXT}".encode()))
    row = json.loads(cli("score", "a.html.gz", "--format", "jsonl")[1])
    assert (row["text"], row["score"]) == (TEXT, nlp(TEXT)._.coherence.score)


def test_a_low_score_is_never_said_to_have_no_weak_place():
    links = [
        {"after": n, "score": s, "is_weak": False, "reasons": []} for n, s in ((1, 0.9), (2, 0.6))
    ]
    result = {
        "score": 0.1,
        "scores": {"order": 0.9, "unity": 0.12},
        "coverage": 0.5,
        "sentences": [{"start": n, "end": n + 2} for n in (0, 3, 6)],
        "links": links,
        "warnings": [],
    }
    write_table([(Record("a", 4, "A. B. C."), result)], file := io.StringIO())
    assert file.getvalue().splitlines() == [
        "a, line 4: score 0.10 (3 sentences, coverage 50%)",
        "  it seems to be two texts in a row (order 0.90, unity 0.12)",
        " ! 0.60   3  C.",
    ]


def test_any_json_fits_into_parquet(quick_cli):
    early = {"text": "0.5 a", "n": 1, "mixed": 1, "meta": {}, "none": None}
    late = {
        "text": "0.5 \ud800",
        "n": 1.5,
        "mixed": "x",
        "meta": {"a": 1},
        "none": [1],
        "new": True,
    }
    rows = "\n".join(map(json.dumps, [*[early] * 256, late]))
    assert quick_cli("score", "--output", "out.parquet", stdin=rows)[0] == 0
    table = parquet.read_table("out.parquet", columns=["n", "mixed", "meta", "none", "new"])
    assert [list(row.values()) for row in table.to_pylist()[-2:]] == [
        [1.0, "1", "{}", None, None],
        [1.5, "x", '{"a": 1}', [1], True],
    ]


def test_any_parquet_fits_into_json(quick_cli):
    columns = {
        "text": arrow.array(["0.5 a"]).dictionary_encode(),
        "day": [datetime(2024, 5, 1)],
        "fine": arrow.array([1], arrow.timestamp("ns")),
        "blob": [b"\xff"],
        "vector": [[float("nan"), 1.0]],
    }
    parquet.write_table(arrow.table(columns), "in.parquet")
    row = json.loads(quick_cli("score", "in.parquet", "--format", "jsonl")[1])
    assert row["fine"].endswith("00:00:00.000000001")
    assert (row["day"], row["blob"], row["vector"]) == ("2024-05-01T00:00:00", "/w==", [None, 1])
