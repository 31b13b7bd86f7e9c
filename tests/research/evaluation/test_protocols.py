"""The `evaluate` command, on a user's files and on a tiny copy of the unseen sources."""

import json
import shutil

import pytest
from samples import BIOGRAPHY, HARBOUR, entity_texts, reports
from tiny_assets import write_tiny_assets
from typer.testing import CliRunner

from spacy_coherence import CoherenceError
from spacy_coherence.app.cli.main import app
from spacy_coherence.research.corpora.catalogue import read_unseen
from spacy_coherence.research.corpora.parsed import write_shards
from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.research.corpora.treebanks.pcc import read_pcc
from spacy_coherence.research.evaluation.driver import choose_tasks, figures_for_meta
from spacy_coherence.research.evaluation.raw import chains


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    return write_tiny_assets(tmp_path_factory.mktemp("assets"))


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


def test_gold_annotation_is_measured_like_any_other_task(evaluate, assets, tmp_path):
    gold = shutil.copytree(assets, tmp_path / "assets") / "classig/gold/Modern/wikipedia.conllup"
    gold.write_text(gold.read_text().replace("B-VF", "O"))
    tables = evaluate("--unseen", tmp_path / "assets", "--tasks", "fields,coreference,permuted")
    figures = figures_for_meta(tables)
    assert [figures[f"fields_{key}"] for key in "prf"] == [0.833, 1, 0.909]
    rows = tables["Coreference on the Potsdam Commentary Corpus (%)"]
    assert rows["merger"]["pronouns tied to the right noun"]["value"] == 100
    assert rows["same lemma"]["mean"]["value"] == 0 < rows["merger"]["mean"]["value"]


def test_drafts_and_faults_share_a_run(evaluate, tmp_path):
    text = "Wir nutzen ein Modell, welche den Verlauf abbildet. Es ist klein."
    (tmp_path / "drafts/a").mkdir(parents=True)
    (tmp_path / "drafts/a/b.md").write_text(text)
    fault = {"text": text, "start": 23, "end": 29, "replacement": "welches", "kind": "agreement"}
    (tmp_path / "faults.jsonl").write_text(json.dumps(fault | {"source": "a"}))
    (tmp_path / "drafts.jsonl").write_text('{"repo": "a", "path": "b.md"}')
    lists = [word for n in ("drafts", "faults") for word in (f"--{n}", tmp_path / f"{n}.jsonl")]
    tables = evaluate(*lists, "--part", "all")
    assert tables["Findings on real drafts"]["wrong_pronoun"]["findings"] == 1
    assert tables["Real faults that are found"]["agreement"]["found"] == 1
    assert "⟦welche⟧" in (tmp_path / "out.md").read_text("utf-8").partition("without a verdict")[2]


def test_short_texts_of_a_user_get_the_tasks_on_raw_text(evaluate, nlp, tmp_path):
    texts = [BIOGRAPHY[:3], BIOGRAPHY[:3][::-1], BIOGRAPHY[3:], ["Das ist alles."]]
    (tmp_path / "own.jsonl").write_text(jsonl(texts))
    tables = evaluate(tmp_path / "own.jsonl")
    under = sum(nlp(" ".join(text))._.coherence.score < 0.3 for text in texts[:3])
    assert tables["Real texts under 0.3 (%)"]["real: score"]["own.jsonl"]["value"] == pytest.approx(
        100 * under / 3
    )
    assert tables["Sources"]["texts"] == {"own.jsonl": 3}


def test_a_parsed_corpus_gets_the_tasks_on_other_orders_and_intruders(evaluate, nlp, tmp_path):
    for name, texts in {"wikipedia": [BIOGRAPHY[:5], HARBOUR[:5]], "klexikon": reports(2)}.items():
        with nlp.select_pipes(disable=["topo_fields", "entity_merger", "coherence"]):
            passages = [Passage(str(n), text, [0]) for n, text in enumerate(texts)]
            write_shards(nlp, passages, tmp_path / name / "test")
    tasks = "permuted,inner,blocks,reversal,insertion,intruder,twin,across"
    tables = evaluate(tmp_path / "wikipedia/test", "--tasks", tasks, "--models", "score,grid")
    rows = {
        "Shuffle accuracy from raw text (%)": "score|grid",
        "Shuffle with the first and last sentence fixed (%)": "score|grid|cosine",
        "Shuffle in blocks of three (%)": "score|grid|cosine",
        "Reversal (%)": "score|grid|cosine",
        "Insertion: exact returns (%)": "score|grid|cosine",
        "The weakest link touches an intruder (%)": "score|cosine|chance",
        "The weakest link touches an intruder on the same topic (%)": "score|cosine|chance",
        "Across texts": "grid: AUC against unrelated|score: Spearman with length|weak links in real texts (%)",
    }
    for title, names in rows.items():
        assert f"### {title}\n" in (tmp_path / "out.md").read_text("utf-8")
        for row in names.split("|"):
            assert tables[title][row]["wikipedia"].keys() == {"value", "low", "high"}
    assert tables["The weakest link touches an intruder (%)"]["score"]["wikipedia"]["value"] > 80


def test_standard_input_is_read(evaluate):
    tables = evaluate("-", "--tasks", "reversal,real", "--limit", 2, stdin=jsonl(reports(3)))
    assert tables["Sources"]["texts"] == {"-": 2}


def test_what_cannot_run_is_refused_with_its_cause(evaluate, assets):
    for arguments, cause in [
        ([], "either your texts"),
        (["-", "--unseen", assets], "either your texts"),
        (["-"], "fewer than two"),
        (["-", "--tasks", "chains"], "no task 'chains' for your texts"),
        (["--unseen", assets, "--part", "development", "--tasks", "readers"], "development part"),
        (["--unseen", assets, "--models", "grids"], "no model 'grids'"),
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
        assert choose_tasks(nlp, [], ["test"]) == [
            "real",
            "damage",
            "permuted",
            "dropped",
            "whole",
            "readers",
            "fields",
            "paragraphs",
            "cuts",
        ]
        for tasks, data in ((["reordered"], "own"), ([], "drafts")):
            with pytest.raises(CoherenceError, match="without 'entity_merger'"):
                choose_tasks(nlp, tasks, [data])


def test_each_condition_scores_with_its_own_chains(nlp, assets, monkeypatch):
    passage = read_unseen(assets, "pcc", "test")[0]
    [article] = (a for a in read_pcc(assets / "pcc") if a.name == passage.name)
    first, second, third = chains.marked(passage, article)
    seen = []

    def result_of(doc):
        seen.append([texts for texts in entity_texts(doc) if len(texts) > 1])
        return doc._.coherence

    monkeypatch.setattr(chains, "result_of", result_of)

    def chains_in(*text):
        seen.clear()
        return {condition: seen[-1] for condition, _ in chains.scores_by_chains(nlp, text)}

    found = chains_in(first, second, third)
    assert found[chains.SAME_WORD] == [["eine Werft", "Die Werft"]]
    assert any("Sie" in chain for chain in found[chains.OURS])
    assert chains_in(first, third, second)[chains.GOLD] == [["Eine Ministerin", "dem Gast", "Sie"]]


def test_whole_documents_are_tasks_like_any_other(evaluate, assets, tmp_path):
    copy = shutil.copytree(assets, tmp_path / "assets")
    sections = (f"# Teil {n}\n\n" + "\n\n".join(text) for n, text in enumerate(reports(3)))
    (copy / "drafts/b").mkdir(parents=True)
    (copy / "drafts/b/c.md").write_text("\n\n".join(sections), "utf-8")
    (copy / "drafts.jsonl").write_text('{"repo": "b", "path": "c.md"}', "utf-8")
    tables = evaluate("--unseen", copy, "--tasks", "paragraphs,cuts,openings,ends")
    paragraphs, cuts, openings, ends = list(tables.values())[1:]
    assert paragraphs["drafts"]["documents"] == cuts["drafts"]["documents"] == 1
    assert openings["openings that lost an antecedent"]["with a finding (%)"] == 100
    assert ends["ends of whole texts"]["with a finding (%)"] == 0
