import json
from pathlib import Path

import pytest
import stand_in
from samples import BIOGRAPHY, STRANGER

from spacy_coherence import CoherenceError


def write(name, texts):
    rows = texts.items() if isinstance(texts, dict) else enumerate(texts)
    Path(name).write_text("\n".join(json.dumps({"id": key, "text": text}) for key, text in rows))


def compared(cli, *arguments):
    return json.loads(cli("compare", *arguments, "--format", "json")[1], parse_constant=pytest.fail)


def test_pairs_against_a_worked_example(quick_cli):
    write("a.jsonl", {1: "0.5 er b", 2: "0.7 a b", 3: "0.9 er er", 4: "0.1 a b", 6: "kurz"})
    Path("b.csv").write_text("ID;text\n3;0.6 a b\n1;0.4 a b\n2;0.5 a er\n5;0.9 a b\n")
    found = compared(quick_cli, "a.jsonl", "b.csv", "--pair-by", "id")
    # The differences are 0.1, 0.2 and 0.3: t is 3.464 with two degrees of freedom.
    assert [found["difference"], found["p"], *found["interval"]] == pytest.approx(
        [0.2, 0.0742, -0.0484, 0.4484], abs=1e-4
    )
    assert [pair["key"] for pair in found["most_different"]] == ["3", "2", "1"]
    assert [found[side]["findings"]["wrong_pronoun"] for side in "ab"] == pytest.approx(
        [50, 100 / 6]
    )
    assert [row["key"] for side in "ab" for row in found[side]["unpaired"]] == ["4", "5"]
    assert found["a"]["left_out"] == [
        {"place": "a.jsonl, line 5", "key": "6", "reason": "no_score"}
    ]
    table = quick_cli("compare", "a.jsonl", "b.csv", "--pair-by", "id")[1]
    for part in (
        "do not show",
        "+0.200",
        "p = 0.074",
        "wrong_pronoun",
        "No partner",
        "b.csv, line 5",
    ):
        assert part in table


def test_two_sets_against_a_worked_example(quick_cli):
    write("a.jsonl", ["0.1 a", "0.2 a", "0.3 a"])
    write("b.jsonl", ["0.7 a b c", "0.8 a b c", "0.9 a b c"])
    found = compared(quick_cli, "a.jsonl", "b.jsonl")
    # t is -7.348 with four degrees of freedom.
    assert [found["difference"], found["p"]] == pytest.approx([-0.6, 0.00183], abs=1e-5)
    assert found["most_different"][0]["difference"] == pytest.approx(-0.8)
    assert "different_lengths" in [warning["code"] for warning in found["warnings"]]
    assert "A is less coherent than B" in quick_cli("compare", "a.jsonl", "b.jsonl")[1]


def test_three_sets_are_corrected_by_holms_method(quick_cli):
    for name, low in (("a", 1), ("b", 7), ("c", 3)):
        write(f"{name}.jsonl", [f"0.{low + n} a" for n in range(3)])
    found = compared(quick_cli, "a.jsonl", "b.jsonl", "c.jsonl")
    # t is 7.348, 2.449 and 4.899 with four degrees of freedom. The least p is tripled, the next doubled.
    assert [pair["sets"] for pair in found["comparisons"]] == [[0, 1], [0, 2], [1, 2]]
    corrected = [pair["p_holm"] for pair in found["comparisons"]]
    assert corrected == pytest.approx([3 * 0.001826, 0.07048, 2 * 0.00805], abs=1e-5)
    assert found["sets"][1]["measures"] == pytest.approx({"order": 0.4, "mean_link": 0.9})
    link = found["comparisons"][0]["measures"]["mean_link"]
    assert [link["difference"], link["p_holm"]] == pytest.approx([-0.3, corrected[0]])
    table = quick_cli("compare", "a.jsonl", "b.jsonl", "c.jsonl")[1]
    assert "B is more coherent than C" in table and "not show that A or C" in table
    assert quick_cli("compare", "a.jsonl")[0] == 2


@pytest.mark.parametrize("options", [[], ["--pair-by", "name"]])
@pytest.mark.parametrize("scores", [(0.5, 0.5), (0.2, 0.9)])
def test_a_set_does_not_differ_from_itself(quick_cli, options, scores):
    for folder, suffix in (("a", "txt"), ("b", "md")):
        Path(folder).mkdir()
        for number, score in enumerate(scores):
            Path(f"{folder}/{number}.{suffix}").write_text(f"{score} a b")
    found = compared(quick_cli, "a", "b", *options)
    assert (found["difference"], found["p"]) == (0, 1)
    assert [warning["code"] for warning in found["warnings"]] == ["few_texts"]


@pytest.mark.parametrize(("column", "message"), [("nr", "no column 'nr'"), ("id", "0 pair up")])
def test_nothing_to_pair_is_an_error(quick_cli, column, message):
    write("a.jsonl", {1: "0.5 a", 2: "0.6 a"})
    write("b.jsonl", {3: "0.5 a", 4: "0.6 a"})
    status, _, err = quick_cli("compare", "a.jsonl", "b.jsonl", "--pair-by", column)
    assert (status, message in err) == (1, True)


def test_a_pipeline_without_findings_says_so(quick_cli, monkeypatch):
    def refuse(_):
        raise CoherenceError("This needs a parse.")

    monkeypatch.setattr(
        stand_in.Result, "findings", property(refuse, lambda *_: None), raising=False
    )
    write("a.jsonl", ["0.1 a", "0.2 a"])
    assert compared(quick_cli, "a.jsonl", "a.jsonl")["a"]["findings"] is None
    assert "gives no findings" in quick_cli("compare", "a.jsonl", "a.jsonl")[1]


def test_with_the_real_pipeline(cli, nlp):
    sound = [" ".join(BIOGRAPHY[:n]) for n in (4, 6)]
    damaged = [" ".join([*BIOGRAPHY[n:1:-1], STRANGER]) for n in (4, 6)]
    write("a.jsonl", sound)
    write("b.jsonl", damaged)
    found = compared(cli, "a.jsonl", "b.jsonl")
    a, b = (sum(doc._.coherence.score for doc in nlp.pipe(texts)) / 2 for texts in (sound, damaged))
    assert found["difference"] == pytest.approx(a - b)
    assert isinstance(found["b"]["findings"], dict)


def test_two_sets_may_differ_in_size_and_spread(quick_cli):
    write("a.jsonl", ["0.1 a", "0.5 a", "0.9 a"])
    write("b.jsonl", [f"{score} a" for score in (0.79, 0.81) * 4])
    found = compared(quick_cli, "a.jsonl", "b.jsonl")
    # Welch's t is -0.3 / 0.231 with 2.001 degrees of freedom, and for two, p is 1 - |t| / √(t² + 2).
    # Student's test pools the spreads, and would find a difference at p = 0.044.
    assert [found["p"], *found["interval"]] == pytest.approx([0.324, -1.293, 0.693], abs=2e-3)
