import json
import re
import resource
from datetime import date
from pathlib import Path

import openpyxl
import pyarrow as arrow
import pytest
from pyarrow import parquet
from samples import TEXT

from spacy_coherence import reason_to_reject
from spacy_coherence.findings.checker import Checker

LINES = [
    '{"text":"0.9 gut",  "x":1.50, "u":"\\u00fc"}\r\n',
    '{"text": "0.2 schlecht", "score": "mine"}\n',
    '{"text": "kurz"}\n',
    '{"text": "0.99 english"}\n',
    "{kaputt\n",
    '{"text": "0.5 knapp"}\n',
    '{"text": "0.5 gleich"}\n',
]


def rows_of(name):
    return list(map(json.loads, Path(name).read_text().splitlines()))


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize("given", ["in.jsonl", "-"])
@pytest.mark.parametrize(
    ("rule", "kept"),
    [(["--min-score", 0.5], [0, 5, 6]), (["--keep", 0.5], [0, 5]), (["--keep", 0], [])],
)
def test_each_record_is_kept_as_it_was_or_rejected_with_a_reason(
    quick_cli, rule, kept, given, processes
):
    Path("in.jsonl").write_bytes("".join(LINES).encode())
    options = ["--output", "kept.jsonl", "--rejected", "rest.jsonl", "--processes", processes]
    status, _, err = quick_cli("filter", given, *rule, *options, stdin="".join(LINES))
    assert Path("kept.jsonl").read_bytes().decode() == "".join(LINES[n] for n in kept)
    rest = {row["line"] - 1: row for row in rows_of("rest.jsonl")}
    assert list(rest) == [n for n in range(len(LINES)) if n not in kept]
    assert [(rest[n]["score"], rest[n]["reason"]) for n in (1, 2, 3, 4)] == [
        (0.2, "low_score"),
        (None, "no_score"),
        (0.99, "wrong_language"),
        (None, "unreadable"),
    ]
    assert (rest[1]["input_score"], rest[4]["raw"]) == ("mine", LINES[4])
    assert rest[1]["source"] == given.replace("-", "standard input")
    assert (status, err.count("line 5"), f"Kept {len(kept)} of 7" in err) == (1, 1, True)
    assert re.findall(r"1  (no_score|wrong_language)", err) == ["no_score", "wrong_language"]
    assert re.findall(r"\.\d +(\d)", err) == list("0010020001")


@pytest.mark.parametrize(
    "rule", [[], ["--keep", 0.5, "--min-score", 0.5], ["--keep", 80], ["--min-score", "nan"]]
)
def test_the_rule_is_checked(quick_cli, rule):
    status, _, err = quick_cli("filter", "--output", "kept.jsonl", *rule, stdin=LINES[0])
    assert (status, "--" in err, Path("kept.jsonl").exists()) == (1, True, False)


def kept_of(cli, texts, *options):
    rows = "\n".join(json.dumps({"text": text}) for text in texts)
    cli("filter", "--output", "kept.jsonl", "--rejected", "rest.jsonl", *options, stdin=rows)
    return [row["text"] for row in rows_of("kept.jsonl")]


def test_scores_that_differ_by_rounding_are_equal(quick_cli):
    texts = [f"0.500000{n % 3} Nr{n}" for n in range(10)]
    assert kept_of(quick_cli, texts, "--keep", 0.35) == texts[:4]


@pytest.mark.parametrize("rule", [["--keep", 0.5], ["--min-score", 0.5]])
def test_coverage_and_short_texts(quick_cli, rule):
    texts = ["0.9 menu", "0.8 menu", "0.6 a", "0.2 a", "kurz", "kurz menu", "kurz english"]
    options = [*rule, "--min-coverage", 0.5, "--keep-short"]
    assert kept_of(quick_cli, texts, *options) == ["0.6 a", "kurz"]
    reasons = [row["reason"] for row in rows_of("rest.jsonl")]
    assert reasons == [*["low_coverage"] * 2, "low_score", "low_coverage", "wrong_language"]


@pytest.mark.parametrize("rule", [["--keep", 1], ["--min-score", 0.3]])
def test_what_cannot_be_judged_is_rejected_by_default(quick_cli, rule):
    assert kept_of(quick_cli, ["0.9 menu", "0.9 garbled", "0.9 scan", "0.5 a"], *rule) == ["0.5 a"]
    reasons = [row["reason"] for row in rows_of("rest.jsonl")]
    assert reasons == ["low_coverage", "damaged_characters", "unread_part"]


@pytest.mark.parametrize("large", ["0.9", "0.1"])
def test_on_a_full_disk_both_outputs_stay_as_they_were(quick_cli, large):
    Path("in.jsonl").write_text(
        "".join(f'"{score} {"x" * 2000 * (score == large)}"\n' for score in ("0.9", "0.1"))
    )
    for name in ("a.jsonl", "b.jsonl"):
        Path(name).write_text("alt")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        status, _, err = quick_cli(
            "filter", "in.jsonl", "--min-score", 0.5, "--output", "a.jsonl", "--rejected", "b.jsonl"
        )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert status == 1 and "a.jsonl and b.jsonl: File too large" in err
    assert [path.read_text() for path in Path().iterdir() if path.stem != "in"] == ["alt"] * 2


def test_csv_keeps_its_dialect_and_its_header(quick_cli):
    head, good = "\ufeffNr;Text;Formel\r\n", '007;"0.9 gut\nso";=A1\r\n'
    Path("in.csv").write_bytes(f"{head}8;0.1 schlecht;=A2\r\n{good}".encode())
    for score, expected in ((0.5, head + good), (1, head)):
        quick_cli(
            "filter", "in.csv", "--min-score", score, "--output", "a.csv", "--rejected", "b.csv"
        )
        assert Path("a.csv").read_bytes().decode() == expected
    assert (
        Path("b.csv")
        .read_text()
        .splitlines()[1]
        .startswith("8,0.1 schlecht,'=A2,in.csv,2,0.1,low_score")
    )


def test_a_list_of_strings_stays_one(quick_cli):
    err = quick_cli("filter", "--keep", 0.5, "--output", "a.json", stdin='["0.2 a", "0.7 b"]')[2]
    assert json.loads(Path("a.json").read_text()) == ["0.7 b"]
    assert "kept is 0.700" in err


def test_inputs_of_several_kinds_lose_no_column(quick_cli):
    Path("in").mkdir()
    Path("in/a.csv").write_text("id;text\n1;0.9 a\n")
    Path("in/b.html").write_text("<p>0.8 b</p>")
    Path("in/c.json").write_text('[{"text": "0.7 c", "late": [1]}]')
    assert quick_cli("filter", "in", "--keep", 1, "--output", "kept.csv")[0] == 0
    assert Path("kept.csv").read_text().splitlines() == [
        "id,text,source,late",
        "1,0.9 a,,",
        ",0.8 b,in/b.html,",
        ",0.7 c,,[1]",
    ]


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_parquet_keeps_its_schema(quick_cli, score):
    fields = [
        ("text", "string"),
        arrow.field("n", "int16", False, {"unit": "m"}),
        ("at", arrow.timestamp("ns", "UTC")),
    ]
    columns = [[f"0.{n % 10} a" for n in range(700)], range(700), range(700)]
    parquet.write_table(
        arrow.table(columns, schema=arrow.schema(fields, {"by": "us"})), "in.parquet"
    )
    quick_cli("filter", "in.parquet", "--min-score", score, "--output", "kept.parquet")
    expected = parquet.read_table("in.parquet").filter([n % 10 >= score * 10 for n in range(700)])
    assert parquet.read_table("kept.parquet").equals(expected, check_metadata=True)


def test_a_workbook_keeps_its_values(quick_cli):
    book = openpyxl.Workbook()
    for row in (["Tag", "Text", "n"], [date(2024, 5, 1), "0.9 a", 1.5], [None, "0.1 b", 2]):
        book.active.append(row)
    book.save("in.xlsx")
    quick_cli("filter", "in.xlsx", "--keep", 0.5, "--output", "kept.xlsx")
    before, after = (
        list(openpyxl.load_workbook(n).active.values) for n in ("in.xlsx", "kept.xlsx")
    )
    assert after == before[:2]


def test_with_the_real_pipeline(cli, nlp):
    english = "The mayor opened a bridge on Monday. It links the old town with the harbour."
    rows = "\n".join(json.dumps({"text": text}) for text in (TEXT, "Guten Tag.", english))
    score = nlp(TEXT)._.coherence.score
    status, *_ = cli(
        "filter",
        "--min-score",
        score / 2,
        "--output",
        "a.jsonl",
        "--rejected",
        "b.jsonl",
        stdin=rows,
    )
    assert (status, rows_of("a.jsonl")) == (0, [{"text": TEXT}])
    assert [row["reason"] for row in rows_of("b.jsonl")] == ["no_score", "wrong_language"]
    docs = [nlp(text) for text in (TEXT, "Guten Tag.", english)]
    reasons = [reason_to_reject(doc, min_score=score) for doc in docs]
    assert reasons == [None, "no_score", "wrong_language"]
    assert reason_to_reject(docs[0], min_score=1) == "low_score"
    assert reason_to_reject(docs[1], keep_short=True) is None


def test_no_check_is_run(cli, monkeypatch):
    asked = []
    monkeypatch.setattr(Checker, "find", lambda *_, **__: asked.append(True) or [])
    Path("a.txt").write_text(TEXT, "utf-8")
    assert cli("filter", "a.txt", "--min-score", "0.1", "--output", "kept.jsonl")[0] == 0
    assert len(rows_of("kept.jsonl")) == 1 and not asked
    assert cli("score", "a.txt")[0] == 0 and asked
