import json
from pathlib import Path

import pytest
from faulty import EXAMPLES
from samples import ROOT, TEXT

FAULTY = "# Bericht\r\n\r\nDie Richterin fuhr nach Ulm.\r\nDort hielt er einen Vortrag.\r\n"


@pytest.fixture
def files(cli):
    Path("faulty.md").write_bytes(FAULTY.encode())
    Path("sound.txt").write_text(TEXT, "utf-8")


def test_a_finding_is_a_line_with_its_place_and_its_fix(cli, files):
    status, output, _ = cli("check", "sound.txt", "faulty.md")
    assert status == 1
    assert output.startswith("faulty.md:4:12: wrong_pronoun ")
    assert output.endswith('["er" -> "sie"]\n') and output.count("\n") == 1


def test_a_sound_file_is_silent(cli, files):
    assert cli("check", "sound.txt") == (0, "", "")
    assert cli("check", "sound.txt", "--format", "json")[:2] == (0, "[]\n")


def test_an_error_outranks_a_finding_and_the_other_files_are_checked(cli, files):
    status, output, errors = cli("check", "missing.txt", "faulty.md", "--format", "json")
    (row,) = json.loads(output)
    assert status == 2 and "missing.txt" in errors
    assert (row["file"], row["line"], row["column"]) == ("faulty.md", 4, 12)
    assert FAULTY[row["start"] : row["end"]] == row["text"] == "er"


def test_a_pipeline_that_does_not_load_is_an_error(command):
    status, _, errors = command("check", "--model", "nowhere", stdin=TEXT)
    assert status == 2 and "nowhere" in errors


def test_a_record_stands_on_its_line(cli):
    rows = [{"text": TEXT}, {"text": EXAMPLES["wrong_pronoun"].text}]
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("check", "rows.jsonl")[1].startswith("rows.jsonl:2:30: wrong_pronoun ")


def test_the_options_reach_the_pipeline(command, monkeypatch, nlp):
    calls = []
    monkeypatch.setattr(
        "spacy_coherence.load", lambda *_, **k: calls.append(k) or nlp, raising=False
    )
    command("check", "--proofread", "--messages", "de", "--min-confidence", "0.8", stdin=TEXT)
    settings = {"messages": "de", "min_confidence": 0.8}
    assert calls == [{"proofread": True, "config": {"coherence": settings}}]


def test_the_hook_runs_the_command(cli, files):
    lines = (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
    entry = next(line for line in lines if "entry:" in line).split()[2:]
    assert cli(*entry, "faulty.md")[0] == 1
