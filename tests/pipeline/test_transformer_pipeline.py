"""A tagger and a link network on a transformer, which are trained here on a tiny one."""

import pickle
import shutil
import sys

import numpy as np
import pytest
import spacy
from samples import BIOGRAPHY, ROOT, TEXT, reports
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin

import spacy_coherence as sc
from spacy_coherence.fields.encoder.transformer import Encoder
from spacy_coherence.pipeline.standalone import encoder_in
from spacy_coherence.research.corpora.catalogue import CORPORA
from spacy_coherence.research.corpora.parsed import parse_passages, write_shards
from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.research.evaluation.raw.protocol import run_tasks
from spacy_coherence.research.evaluation.raw.samples import Sample
from spacy_coherence.research.evaluation.raw.study import Study
from spacy_coherence.research.steps import project, training_steps
from spacy_coherence.research.steps.step_parts import pipeline_with
from spacy_coherence.training import user_ensemble

OURS = ["topo_fields", "entity_merger", "coherence"]


def on(name):
    return {"name": name, "layers": 2}


def train_tagger(config, folder, name, output):
    overrides = {f"components.topo_fields.model.{key}": value for key, value in on(name).items()}
    overrides |= dict.fromkeys(("paths.train", "paths.dev"), str(folder / "fields.spacy"))
    overrides |= {"paths.base": None, "training.max_steps": 6, "training.eval_frequency": 6}
    overrides["training.optimizer.learn_rate.warmup_steps"] = 1
    overrides["training.optimizer.learn_rate.initial_rate"] = 0.005
    spacy_train(ROOT / "configs" / config, output, overrides=overrides)
    return output / "model-last"


@pytest.fixture(scope="module")
def folder(nlp, tiny, tmp_path_factory):
    """The steps of the workflow `trf-finetune`, with the encoder frozen."""
    folder = tmp_path_factory.mktemp("trf")
    passages = [Passage(str(i), text, [0]) for i, text in enumerate([BIOGRAPHY, *reports(7)])]
    with nlp.select_pipes(disable=OURS):
        docs = list(parse_passages(nlp, passages))
        for name, corpus in CORPORA.items():
            for part in {"train", "validation", "whole"} & set(corpus.parts):
                own = passages if name in ("wikinews", "freifunk") else []
                write_shards(nlp, own, folder / name / part)
    DocBin(docs=nlp.get_pipe("topo_fields").pipe(docs)).to_disk(folder / "fields.spacy")
    tagger = train_tagger("topo_fields_trf.cfg", folder, tiny, folder / "tagger")
    training_steps.train_trf_scorer(folder, tagger, folder / "coherence.zip")
    project.assemble(folder / "pipeline", tagger, folder / "coherence.zip")
    return folder


@pytest.fixture(scope="module")
def trf(folder):
    return sc.load(folder / "pipeline")


def close_to(doc):
    return pytest.approx([link.score for link in doc._.coherence.links], abs=1e-4)


def links(doc):
    return [link.score for link in doc._.coherence.links]


def test_an_evaluation_encodes_each_sentence_once_and_leaves_no_cache(trf, monkeypatch):
    encoder, encoded = encoder_in(trf), []
    predict = encoder._predict
    monkeypatch.setattr(encoder, "_predict", lambda found: encoded.extend(found) or predict(found))
    samples = [Sample(" ".join(text), text) for text in (BIOGRAPHY[:3], BIOGRAPHY[3:])]
    study = Study(trf, {"own": samples})
    encoded.clear()
    run_tasks(study, ["real", "permuted", "reordered"])
    assert len(encoded) == len(BIOGRAPHY)
    trf(TEXT)
    assert len(encoded) == 2 * len(BIOGRAPHY)


def test_it_has_the_same_components_and_results_and_leaves_no_encodings(nlp, trf):
    default, doc = nlp(TEXT), trf(TEXT)
    assert trf.pipe_names == nlp.pipe_names
    assert doc._.coherence.to_dict().keys() == default._.coherence.to_dict().keys()
    assert doc._.coherence.scores.keys() == default._.coherence.scores.keys()
    assert doc.user_data.keys() == default.user_data.keys()
    assert len(doc.to_bytes()) < 1.05 * len(default.to_bytes())
    assert [trf(text)._.coherence.score for text in ("", " \n", "Ja.")] == [None] * 3


def test_one_pass_feeds_both_heads(trf, monkeypatch):
    before = links(trf(TEXT))
    encoded, predict = [], Encoder._predict

    def spoil(encoder, sentences):
        encoded.extend(sentences)
        return {words: 300 * array[::-1] for words, array in predict(encoder, sentences).items()}

    fields = [token._.field for token in trf(TEXT)]
    tagged = trf(TEXT, disable=OURS[1:]).copy()
    monkeypatch.setattr(Encoder, "_predict", spoil)
    assert [token._.field for token in trf(TEXT)] != fields
    assert len(encoded) == len(BIOGRAPHY)
    assert links(trf(tagged, disable=trf.pipe_names[:-2])) != pytest.approx(before, abs=1e-3)


def test_neither_order_nor_batch_nor_a_stored_doc_matters(trf):
    first, second = (sc.order(trf, bag)[0] for bag in (BIOGRAPHY, BIOGRAPHY[::-1]))
    assert (first.sentences, first.score) == (second.sentences, second.score)
    texts = [TEXT, "Die Kund:innen\nwarten " + "und warten " * 150 + "noch. Sie zahlen."]
    for processes in (1, 2):
        for doc in trf.pipe(texts, n_process=processes):
            assert links(doc) == close_to(trf(doc.text))
    doc = trf(TEXT)
    with trf.select_pipes(enable=["coherence"]):
        assert links(trf(doc.copy())) == close_to(doc)


def test_suggestions_and_the_page(trf, monkeypatch):
    # A network on a random encoder is never as sure as the shipped ones.
    monkeypatch.setattr("spacy_coherence.pipeline.repair.suggestions.MOVE_MARGIN", 0.2)
    monkeypatch.setattr("spacy_coherence.pipeline.repair.suggestions._DOUBTFUL_LINK", 1)
    doc = trf(" ".join(BIOGRAPHY[i] for i in (1, 2, 3, 0, 4, 5, 6)))
    suggestion = doc._.coherence.suggestions()[0]
    gain = trf(suggestion.apply())._.coherence.score - doc._.coherence.score
    assert gain == pytest.approx(suggestion.gain)
    assert "Kessler" in sc.render(doc)


def test_a_trained_pipeline_holds_its_encoder_and_pickles(trf, folder, tiny, tmp_path, monkeypatch):
    copy = shutil.copytree(tiny, tmp_path / "encoder")
    sc.load(folder / "pipeline", config={"topo_fields": {"model.name": str(copy)}}).to_disk(
        tmp_path / "start"
    )
    shutil.rmtree(copy)
    monkeypatch.setattr(user_ensemble, "_PASSES", (2, 6))
    texts = [" ".join(sentences) for sentences in reports(24, seed=2)]
    assert sc.train(texts, tmp_path / "own", model=tmp_path / "start")["after"]["tau"] > 0.9
    own = spacy.load(tmp_path / "own")
    np.testing.assert_allclose(encoder_in(own).signature, encoder_in(trf).signature, atol=1e-6)
    assert links(pickle.loads(pickle.dumps(own))(texts[0])) == close_to(own(texts[0]))


def test_fine_tuning_changes_the_encoder_and_old_coherence_weights_refuse_it(trf, folder, tiny):
    frozen = encoder_in(spacy.load(folder / "tagger/model-last"))
    pretrained = Encoder(tiny, 2)
    pretrained.load_pretrained()
    np.testing.assert_array_equal(frozen.signature, pretrained.signature)
    tuned = train_tagger("topo_fields_finetune.cfg", folder, tiny, folder / "tuned")
    project.assemble(folder / "mixed", tuned, folder / "coherence.zip")
    with pytest.raises(sc.CoherenceError, match="another encoder"):
        sc.load(folder / "mixed")(TEXT)


def test_coherence_weights_refuse_a_pipeline_without_their_encoder(folder):
    with pytest.raises(sc.CoherenceError, match="need a transformer"):
        pipeline_with(scorer=folder / "coherence.zip")(TEXT)
    with pytest.raises(sc.CoherenceError, match="true, false or 'de_trf'"):
        spacy.blank("de").add_pipe("coherence", config={"shipped_weights": "trf"})


def test_a_config_that_gives_de_trf_a_transformer_still_works(nlp, tiny):
    old = sc.load(
        "de_trf", config={"topo_fields": {"model": on(tiny), "shipped_weights": "de_trf"}}
    )
    assert encoder_in(old).layers == 2
    assert [token._.field for token in old(TEXT)] == [token._.field for token in nlp(TEXT)]


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_transformers.architectures", None)
    with pytest.raises(sc.CoherenceError, match=r'pip install "\.\[trf\]".*"spacy-transformers'):
        sc.load(config={"topo_fields": {"model": on("any")}})
