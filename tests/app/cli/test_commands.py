import csv
import io
import json

import pytest
from samples import BIOGRAPHY, ROOT, TEXT, reports


def test_the_readme_shows_what_the_example_prints(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "100")
    status, out, _ = cli("score", "examples/bibliothek.txt")
    assert status == 0
    readme = (ROOT / "README.md").read_text("utf-8")
    assert out.splitlines()[0] in readme
    status, out, _ = cli("check", "examples/entwurf.md")
    assert status == 1
    assert f"check examples/entwurf.md\n{out}```" in readme


@pytest.mark.parametrize("processes", [1, 2])
def test_a_batch_goes_on_after_a_bad_record(cli, nlp, tmp_path, processes, monkeypatch):
    monkeypatch.setattr("spacy_coherence.app.batch.local._BATCH_RECORDS", 1)
    rows = [
        {"id": 1, "text": TEXT, "score": "mine"},
        {"id": 2},
        {"id": 3, "text": "\ud800"},
        {"id": 4, "text": "a" * 1_000_001},
        {"id": 5, "text": ""},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    status, _, err = cli("score", "in.jsonl", "--output", "out.jsonl", "--processes", processes)
    first, last = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert status == 1
    assert [line.split(":")[1] for line in err.splitlines() if "error" in line] == [
        f" in.jsonl, line {n}" for n in (2, 3, 4)
    ]
    assert (first["id"], first["input_score"], first["score"]) == (
        1,
        "mine",
        nlp(TEXT)._.coherence.score,
    )
    assert (last["id"], last["score"]) == (5, None)


def test_csv_keeps_text_from_becoming_a_formula(cli):
    rows = [
        {"n": "-5", "=h": "@x", "text": "=SUMME(A1) ist eine Formel. =Sie rechnet."},
        {"text": "Ja.", "late": 1},
    ]
    _, out, _ = cli("score", "--format", "csv", stdin="\n".join(map(json.dumps, rows)))
    first, second = csv.DictReader(io.StringIO(out))
    assert (first["n"], first["'=h"], first["text"][:3]) == ("-5", "'@x", "'=S")
    assert not any(cell.startswith("=") for cell in first.values())
    assert json.loads(second["other"]) == {"late": 1}


def test_json_from_standard_input(cli, nlp):
    (result,) = json.loads(cli("score", "-", "--format", "json", stdin=TEXT)[1])
    assert result["links"] == nlp(TEXT)._.coherence.to_dict()["links"]


@pytest.mark.parametrize("name", ["score", "order", "report", "train", "convert", "evaluate"])
def test_a_missing_file_is_one_line_and_spares_the_output(cli, tmp_path, name):
    (tmp_path / "old").write_text("kept")
    status, _, err = cli(name, "absent.txt", "--output", "old")
    assert (status, err.count("\n"), (tmp_path / "old").read_text()) == (1, 1, "kept")
    assert "absent.txt" in err


@pytest.mark.parametrize("separator", ["\n", "\n\n", " "])
def test_order_takes_lines_or_running_text(cli, separator):
    lines = cli("order", "-", stdin=separator.join(BIOGRAPHY[::-1]))[1].splitlines()
    assert (lines[0], sorted(lines)) == (BIOGRAPHY[0], sorted(BIOGRAPHY))


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
@pytest.mark.parametrize("count", [1, 2])
def test_order_returns_every_sentence(cli, separator, count):
    odd = [
        "Quelle: das Archiv.",
        "Hiermit erkläre ich, dass ich die Arbeit selbständig schrieb.",
        "Roth, Eva (2011): Wer malt, der bleibt.",
        "[1] Das steht in der Chronik.",
        "She painted the harbour and the ships that lay there.",
    ]
    text = separator.join([" ".join(BIOGRAPHY[:count]), *odd])
    lines = cli("order", "-", stdin=text)[1].splitlines()
    assert sorted(lines) == sorted([*BIOGRAPHY[:count], *odd])


def test_evaluate_on_own_texts(cli, tmp_path):
    (tmp_path / "own.jsonl").write_text(
        "\n".join(json.dumps({"text": " ".join(s)}) for s in [BIOGRAPHY, *reports(2)])
    )
    status, out, _ = cli(
        "evaluate", "own.jsonl", "--models", "score,grid", "--output", "metrics/own"
    )
    metrics = json.loads((tmp_path / "metrics/own.json").read_text())
    assert (status, out) == (0, (tmp_path / "metrics/own.md").read_text())
    accuracies = metrics["Shuffle accuracy from raw text (%)"]
    assert list(accuracies) == ["score", "grid", "cosine", "n-grams"]
    # The cosine of neighbours cannot tell a text from its reversal, and a tie is wrong.
    assert metrics["Reversal (%)"]["cosine"]["own.jsonl"]["value"] == 0
