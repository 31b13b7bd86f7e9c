"""The `evaluate` command, on a user's files and on a tiny copy of the unseen sources."""

import json

import pytest
from samples import BIOGRAPHY, entity_texts, reports
from typer.testing import CliRunner

from spacy_coherence import CoherenceError
from spacy_coherence.cli.main import app
from spacy_coherence.corpora.catalogue import read_unseen
from spacy_coherence.corpora.treebanks.pcc import read_pcc
from spacy_coherence.evaluation.protocols import choose_tasks
from spacy_coherence.evaluation.raw import chains

COMMENTARY = [
    "Besuch/NN",
    "Eine/ART Ministerin/NN kam/VVFIN nach/APPR {}/NE ./$.",
    "Sie/PPER besuchte/VVFIN eine/ART Werft/NN ./$.",
    "Die/ART Werft/NN dankte/VVFIN dem/ART Gast/NN ./$.",
]
MARKABLES = (
    '<m id="1" span="word_3"/><m id="2" span="word_8" anaphor_antecedent="1"/>'
    '<m id="3" span="word_17" anaphor_antecedent="2"/>'
)


def commentary(town):
    rows = [[word.split("/") for word in row.format(town).split()] for row in COMMENTARY]
    graphs = (
        "".join(f'<t id="{i}" word="{w}" pos="{t}"/>' for i, (w, t) in enumerate(row))
        for row in rows
    )
    return {
        f"pcc/syntax/{town}.xml": f"<corpus>{''.join(f'<graph>{g}</graph>' for g in graphs)}</corpus>",
        f"pcc/primary-data/{town}.txt": "\n".join(
            " ".join(w for w, _ in row) for row in rows
        ).replace(" .", "."),
        **{
            f"pcc/coreference-mmax/markables/{town}_{level}_level.xml": f"<a>{MARKABLES * (level == 'primmark')}</a>"
            for level in ("primmark", "secmark", "groups")
        },
    }


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    texts = [" ".join(sentences[:3]) for sentences in reports(4)]
    long = [s for sentences in reports(3) for s in sentences]
    ratings = "sentence;sprachliche logik\n"
    files = {
        "10kgnad/test.csv": "".join(f"Web;{text}\n" for text in texts),
        "web/txt/sources/a.de": "\n".join(texts),
        "textq/a/ats-merged_folds.csv": ratings
        + "".join(f"{t};{i}\n" for i, t in enumerate(texts)),
        "textq/a/ats-new_folds.csv": ratings + "".join(f"{t};0\n" for t in texts[:2]),
    }
    for number, town in enumerate(["Emden", "Kiel", "Rostock", "Wismar"]):
        post = " ".join([texts[number], *long * (number == 1)])
        files |= commentary(town) | {
            f"microtexts/corpus/de/{number}.txt": texts[number],
            f"travel_blogs/Korpus/a/{number}.xml": f"<a><body><head>Tag</head><p>{post}</p></body></a>",
        }
    for name in ("wiki", "klexikon"):
        files[f"klexikon/data/splits/test/{name}/a.txt"] = "\n".join(
            [*long[:9], "", "== Mehr", *long[9:]]
        )
    folder = tmp_path_factory.mktemp("assets")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder


@pytest.fixture
def evaluate(nlp, monkeypatch, tmp_path):
    monkeypatch.setattr("spacy_coherence.load", lambda name, **_: nlp, raising=False)

    def run(*arguments, stdin=None):
        arguments = ["evaluate", *map(str, arguments), "--output", str(tmp_path / "out")]
        CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)
        return json.loads((tmp_path / "out.json").read_text("utf-8"))

    return run


def jsonl(texts):
    return "".join(json.dumps({"text": " ".join(sentences)}) + "\n" for sentences in texts)


def test_every_table_of_the_unseen_sources_has_both_baselines(evaluate, assets):
    tables = evaluate(
        "--unseen", assets, "--tasks", "real,damage,permuted,reordered,whole,readers,chains"
    )
    assert tables.pop("Sources")["texts"] == dict.fromkeys(
        ["10kgnad", "pcc", "travel_blogs", "microtexts", "web"], 2
    )
    assert len(tables) == 9
    for rows in tables.values():
        assert {"cosine", "n-grams"} <= {row.split(": ")[-1] for row in rows}


def test_short_texts_of_a_user_get_the_tasks_on_raw_text(evaluate, nlp, tmp_path):
    texts = [BIOGRAPHY[:3], BIOGRAPHY[:3][::-1], BIOGRAPHY[3:], ["Das ist alles."]]
    (tmp_path / "own.jsonl").write_text(jsonl(texts))
    tables = evaluate(tmp_path / "own.jsonl")
    under = sum(nlp(" ".join(text))._.coherence.score < 0.3 for text in texts[:3])
    assert tables["Real texts under 0.3 (%)"]["real: score"]["own.jsonl"]["value"] == pytest.approx(
        100 * under / 3
    )
    assert "Shuffle accuracy (%)" not in tables
    with pytest.raises(CoherenceError, match="fewer than two texts of 5 to 40"):
        evaluate(tmp_path / "own.jsonl", "--tasks", "shuffle,real")


def test_standard_input_serves_both_protocols(evaluate):
    tables = evaluate("-", "--tasks", "reversal,real", "--limit", 2, stdin=jsonl(reports(3)))
    assert (tables["Corpora"]["documents"], tables["Sources"]["texts"]) == ({"-": 2}, {"-": 2})


def test_what_cannot_run_is_refused_with_its_cause(evaluate, assets):
    for arguments, cause in [
        ([], "either your texts"),
        (["-", "--unseen", assets], "either your texts"),
        (["-"], "fewer than two"),
        (["-", "--tasks", "chains"], "no task 'chains' for your texts"),
        (["--unseen", assets, "--part", "development", "--tasks", "readers"], "development part"),
        (["--unseen", assets, "--models", "grid"], "Leave out --models"),
        (["--unseen", assets / "pcc"], "project run fetch"),
    ]:
        with pytest.raises(CoherenceError, match=cause):
            evaluate(*arguments, stdin=jsonl(reports(1)))


def test_the_tables_never_replace_the_input(evaluate, tmp_path):
    (tmp_path / "out.md").write_text("Mein Text.")
    with pytest.raises(CoherenceError, match="also the input"):
        evaluate(tmp_path / "out.md")


def test_a_pipeline_without_a_parser_gets_the_tasks_that_need_none(nlp):
    with nlp.select_pipes(disable="entity_merger"):
        assert choose_tasks(nlp, [], "own") == ["real", "damage", "permuted", "whole"]
        with pytest.raises(CoherenceError, match="without a parser"):
            choose_tasks(nlp, ["ordering"], "own")


def test_each_condition_scores_with_its_own_chains(nlp, assets, monkeypatch):
    passage = read_unseen(assets, "pcc", "test")[0]
    [article] = (a for a in read_pcc(assets / "pcc") if a.name == passage.name)
    first, second, third = chains.marked(passage, article)
    seen = []

    def result_of(doc):
        seen.append([texts for texts in entity_texts(doc) if len(texts) > 1])
        return doc._.coherence

    monkeypatch.setattr(chains, "result_of", result_of)
    conditions = [
        condition for condition, _ in chains.scores_by_chains(nlp, [first, third, second])
    ]
    found = dict(zip(conditions, seen, strict=True))
    assert found[chains.SAME_WORD] == [["Die Werft", "eine Werft"]]
    assert found[chains.GOLD] == [["Eine Ministerin", "dem Gast", "Sie"]]
    assert any("Sie" in chain for chain in found[chains.OURS])
