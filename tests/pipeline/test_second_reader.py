"""`de_trf`, with its shipped weights, and the training of its second reader on a tiny model."""

import pickle
import sys

import numpy as np
import pytest
import spacy
from samples import BIOGRAPHY, HARBOUR, TEXT, reports

import spacy_coherence as sc
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.models.pairs import PairModel
from spacy_coherence.score.reader import language_model
from spacy_coherence.score.reader.language_model import LanguageModel
from spacy_coherence.support.checkpoints import Checkpoints
from spacy_coherence.training.contrast_sets import HeldOutSource
from spacy_coherence.training.mixtures import TrainingText
from spacy_coherence.training.second_reader import with_pairs


@pytest.fixture(scope="module")
def trf():
    return sc.load("de_trf")


@pytest.fixture
def read(monkeypatch):
    pairs, judge = [], PairModel._judge
    monkeypatch.setattr(PairModel, "_judge", lambda m, *pair: pairs.append(pair) or judge(m, *pair))
    return pairs


def test_it_reads_the_neighbours_and_adds_its_say_to_the_default(nlp, trf, read):
    default, found = nlp(TEXT)._.coherence, trf(TEXT)._.coherence
    assert len(read) == len(BIOGRAPHY) - 1
    assert found.scores.keys() - default.scores.keys() == {"pairs"}
    assert found.scores["unity"] == default.scores["unity"]
    assert found.scores["pairs"] > max(
        trf(" ".join(BIOGRAPHY[::-1]))._.coherence.scores["pairs"], 0
    )
    assert [trf(text)._.coherence.score for text in ("", " \n", "Ja.")] == [None] * 3


def test_ordering_a_large_bag_reads_few_pairs_whatever_its_order(trf, read):
    bag = [*BIOGRAPHY, *HARBOUR]
    first = sc.order(trf, bag)[0]
    assert 3 * len(bag) <= len(read) <= 6 * len(bag)
    assert sc.order(trf, bag[::-1])[0].sentences == first.sentences
    read.clear()
    sc.order(trf, bag, weights={"link": 1})
    assert not read


def test_a_move_is_found_and_its_gain_is_true(trf):
    doc = trf(" ".join(BIOGRAPHY[i] for i in (1, 2, 3, 0, 4, 5, 6)))
    suggestion = doc._.coherence.suggestions()[0]
    assert suggestion.apply() == TEXT
    assert trf(TEXT)._.coherence.score - doc._.coherence.score == pytest.approx(suggestion.gain)


def test_it_is_saved_and_pickled(trf, tmp_path):
    trf.to_disk(tmp_path)
    score = trf(TEXT)._.coherence.score
    assert spacy.load(tmp_path)(TEXT)._.coherence.score == score
    model = assessor_of(trf).pairs
    assert model._read and not pickle.loads(pickle.dumps(model))._read


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(sc.CoherenceError, match=r'de_trf.*pip install "\.\[proofread\]"'):
        sc.load("de_trf")


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("bert")
    words = sorted({w for text in reports(30) for s in text for w in s[:-1].split() if w.isalpha()})
    words = ["[UNK]", "[CLS]", "[SEP]", *words]
    (folder / "vocab.txt").write_text("\n".join(words), "utf-8")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=3, initializer_range=0.2, **sizes
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.hf_hub_download", lambda _, file, **__: folder / file)
        patch.setattr("huggingface_hub.cached_assets_path", lambda *_: folder)
        yield LanguageModel("tiny", "1")
    language_model._load.cache_clear()


def test_each_rival_is_another_pair_of_the_same_text():
    from spacy_coherence.research.training.pairs import draw_rivalries

    texts = {
        name: [[f"{name} {t} {n}" for n in range(6)] for t in range(40)]
        for name in ("wikinews", "laws")
    }
    rivalries = draw_rivalries(texts, 105)
    assert len({rivalry.true for rivalry in rivalries}) == 105
    assert sum(rivalry.true[0].startswith("laws") for rivalry in rivalries) == pytest.approx(
        20, abs=1
    )
    for true, rival, is_in_order in rivalries:
        assert len({sentence[:-1] for sentence in (*true, *rival)}) == 1
        steps = [int(second[-1]) - int(first[-1]) for first, second in (true, rival)]
        assert steps[0] == 1 and steps[1] not in (0, 1) and is_in_order == (steps[1] > 0)


def test_a_trained_reader_knows_a_new_order_and_outlasts_a_stop(
    nlp, tiny_model, tmp_path, monkeypatch
):
    from spacy_coherence.research.training import pairs

    monkeypatch.setattr(pairs, "_STEPS_PER_ROUND", 60)
    monkeypatch.setattr(pairs, "_RATES", dict.fromkeys(pairs._RATES, 0.01))
    rivalries = pairs.draw_rivalries({"wikinews": reports(240)}, 960)
    model = pairs.train_pairs(tiny_model, rivalries, Checkpoints(tmp_path))
    max(tmp_path.iterdir(), key=lambda file: file.stat().st_mtime_ns).unlink()
    resumed = pairs.train_pairs(tiny_model, rivalries, Checkpoints(tmp_path))
    np.testing.assert_array_equal(resumed.head, model.head)

    texts = reports(8, seed=1)
    samples = [
        TrainingText(str(n), analyse_sentences(nlp, t), [0] * 5) for n, t in enumerate(texts)
    ]
    default = assessor_of(nlp)
    weighed = with_pairs(default, model, [HeldOutSource(samples[1:])])
    assert (
        weighed.log_odds(samples[0].sentences) > max(default.log_odds(samples[0].sentences), 0) + 1
    )
    assert weighed.log_odds(samples[0].sentences[::-1]) < 0
