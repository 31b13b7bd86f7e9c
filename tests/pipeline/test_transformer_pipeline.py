"""A tagger on a tiny transformer, and a link network that reads it, as saved pipelines may have."""

import pickle
import shutil
import sys

import numpy as np
import pytest
import spacy
from contextual import contextual_space
from samples import BIOGRAPHY, POORLY_OPENED, ROOT, TEXT, reports
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin

import spacy_coherence as sc
from spacy_coherence.fields.encoder.transformer import Encoder
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.loading import save
from spacy_coherence.pipeline.migrations.contextual import CONTEXTUAL_V1
from spacy_coherence.pipeline.standalone import analyse_sentences, encoder_in
from spacy_coherence.research.corpora.parsed import parse_passages
from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.support import weights
from spacy_coherence.training import user_ensemble
from spacy_coherence.training.fitting import new_link_network

OURS = ["topo_fields", "entity_merger", "coherence"]


def on(name):
    return {"@architectures": "spacy_coherence.FieldTransformer.v1", "name": name, "layers": 2}


def train_tagger(config, folder, name, output):
    overrides = {
        "components.topo_fields.model.name": name,
        "components.topo_fields.model.layers": 2,
    }
    overrides |= dict.fromkeys(("paths.train", "paths.dev"), str(folder / "fields.spacy"))
    overrides |= {"paths.base": None, "training.max_steps": 6, "training.eval_frequency": 6}
    overrides["training.optimizer.learn_rate.warmup_steps"] = 1
    overrides["training.optimizer.learn_rate.initial_rate"] = 0.005
    spacy_train(ROOT / "configs" / config, output, overrides=overrides)
    return output / "model-last"


@pytest.fixture(scope="module")
def folder(nlp, tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trf")
    passages = [Passage(str(i), text, [0]) for i, text in enumerate([BIOGRAPHY, *reports(7)])]
    with nlp.select_pipes(disable=OURS):
        docs = list(parse_passages(nlp, passages))
    DocBin(docs=nlp.get_pipe("topo_fields").pipe(docs)).to_disk(folder / "fields.spacy")
    whole = sc.load(train_tagger("topo_fields_trf.cfg", folder, tiny, folder / "tagger"))
    assessor, profiles = (
        assessor_of(whole),
        [u.profile for u in analyse_sentences(whole, BIOGRAPHY)],
    )
    link = assessor.ensemble.link
    link.lexicon.contextual = contextual_space(profiles)
    link.networks.append(new_link_network(CONTEXTUAL_V1, rows=500, width=32, pair_width=16))
    (folder / "coherence.zip").write_bytes(weights.dumps(assessor.to_state()))
    save(reading_encodings(whole, folder), folder / "pipeline")
    return folder


def reading_encodings(nlp, folder):
    nlp.get_pipe("coherence").use_weights((folder / "coherence.zip").read_bytes())
    return nlp


@pytest.fixture(scope="module")
def trf(folder):
    return sc.load(folder / "pipeline")


def close_to(doc):
    return pytest.approx([link.score for link in doc._.coherence.links], abs=1e-4)


def links(doc):
    return [link.score for link in doc._.coherence.links]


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
        return {words: 3000 * array[::-1] for words, array in predict(encoder, sentences).items()}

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
    monkeypatch.setattr("spacy_coherence.pipeline.repair.suggestions.OPENING_MARGIN", -9)
    monkeypatch.setattr("spacy_coherence.pipeline.repair.suggestions._SMALLEST_GAIN", -1)
    doc = trf(POORLY_OPENED)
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
    with pytest.raises(sc.CoherenceError, match="another encoder"):
        reading_encodings(sc.load(tuned), folder)(TEXT)


def test_coherence_weights_refuse_a_pipeline_without_their_encoder(folder):
    with pytest.raises(sc.CoherenceError, match="need a transformer"):
        reading_encodings(sc.load(), folder)(TEXT)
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
