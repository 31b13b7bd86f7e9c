import json

import pytest
import spacy
from samples import BIOGRAPHY, ROOT, TEXT, reports
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_coherence as sc
from spacy_coherence.training import user_ensemble

CONFIGS = ROOT / "configs"


@pytest.fixture(scope="module")
def paths(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    lines = (json.dumps({"text": " ".join(sentences)}) for sentences in reports(24))
    (folder / "train.jsonl").write_text("\n".join(lines))
    dev = DocBin(docs=[nlp.make_doc(" ".join(sentences)) for sentences in reports(4, seed=1)])
    dev.to_disk(folder / "dev.spacy")
    return {"paths.train": str(folder / "train.jsonl"), "paths.dev": str(folder / "dev.spacy")}


@pytest.fixture(scope="module")
def gold(nlp, tmp_path_factory):
    """The shipped components' own fields and chains."""
    doc = nlp(TEXT)
    chains = (chain for chain in doc._.merger_chains if len(chain) > 1)
    for number, chain in enumerate(chains, 1):
        doc.spans[f"coref_clusters_{number}"] = chain
    path = tmp_path_factory.mktemp("gold") / "gold.spacy"
    DocBin(docs=[doc]).to_disk(path)
    return path


def test_spacy_train_fits_the_coherence_weights(nlp, paths, tmp_path, monkeypatch):
    monkeypatch.setattr(user_ensemble, "_PASSES", (2, 4))
    train(CONFIGS / "coherence.cfg", tmp_path, overrides=paths)
    trained = sc.load(tmp_path / "model-best")
    versions = [pipeline.get_pipe("coherence").weights_version for pipeline in (nlp, trained)]
    assert versions[0] != versions[1]
    (unseen,) = reports(1, seed=2)
    assert sc.order(trained, sorted(unseen))[0].sentences == unseen
    assert trained.meta["performance"] == {"coherence_shuffle_acc": pytest.approx(1, abs=0.1)}
    assert (trained.meta["name"], trained.meta["license"]) == ("coherence_trained", "CC BY-SA 4.0")
    untidy = "# Titel\n\n" + "\n".join(BIOGRAPHY).replace("Nach der", "Z. B. nach\nder")
    assert [(t.text, t.tag_, t.head.i) for t in trained(untidy)] == [
        (t.text, t.tag_, t.head.i) for t in nlp(untidy)
    ]


def test_an_update_that_trains_nothing_says_so(nlp):
    blank = spacy.blank("de")
    blank.add_pipe("coherence")
    with pytest.warns(UserWarning, match="configs/coherence.cfg"):
        blank.update([Example(blank.make_doc(TEXT), blank.make_doc(TEXT))])


def test_spacy_evaluate_takes_a_trained_tagger_and_gives_all_figures(gold, tmp_path):
    overrides = {
        "paths.train": str(gold),
        "paths.dev": str(gold),
        "paths.base": None,
        "training.max_steps": 60,
        "training.optimizer.learn_rate.warmup_steps": 5,
        "training.eval_frequency": 60,
        "components.topo_fields.model.rows": 500,
    }
    train(CONFIGS / "topo_fields.cfg", tmp_path, overrides=overrides)
    scores = evaluate(str(tmp_path / "model-best"), gold, spans_key="fields")
    assert scores["spans_fields_f"] == scores["fields_f"] > 0.8
    assert scores["merger_f"] > 0.8
    assert scores["coherence_shuffle_acc"] > 0.8


@pytest.mark.parametrize("config", sorted(CONFIGS.glob("topo*.cfg")), ids=lambda path: path.name)
def test_debug_config_accepts_the_taggers_configs(config):
    if "Transformer" in config.read_text("utf-8"):
        pytest.importorskip("spacy_transformers")
    debug_config(config)


def test_debug_data_accepts_the_taggers_config(nlp, tmp_path, capsys):
    docs = nlp.pipe(sentence for text in reports(21) for sentence in text)
    DocBin(docs=docs).to_disk(path := tmp_path / "gold.spacy")
    overrides = {"paths.train": str(path), "paths.dev": str(path), "paths.base": None}
    debug_data(CONFIGS / "topo_fields.cfg", config_overrides=overrides, silent=False)
    assert "Pipeline can be initialized" in capsys.readouterr().out


def test_debug_config_and_data_accept_the_config_for_coherence(paths, capsys):
    debug_config(CONFIGS / "coherence.cfg")
    debug_data(CONFIGS / "coherence.cfg", config_overrides=paths, silent=False)
    assert "24 training docs" in capsys.readouterr().out
