import pickle

import numpy as np
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.score.reader import language_model
from spacy_coherence.score.reader.language_model import UNKNOWN, Gap, LanguageModel

pytest.importorskip("onnxruntime")


def test_the_converted_graph_gives_the_chances_of_the_original(tiny_bert):
    import torch

    source, original = tiny_bert
    model, rng = language_model._loaded(source), np.random.default_rng(0)
    for length in (3, 11, 40):
        pieces, gap = rng.integers(1, 40, length), rng.integers(0, length)
        with torch.no_grad():
            expected = original(torch.tensor(pieces)[None]).logits[0, gap].log_softmax(0).numpy()
        ((found,),) = model.run(pieces, [0] * length, [gap])
        assert expected.std() > 0.5
        assert found == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize(
    ("before", "after", "best"),
    [
        ("Der Hund bellt , weil", "Hunger hat .", "er"),
        ("Die Katze ist satt .", "schläft nun .", "sie"),
        ("Das Kind weint , weil", "müde ist .", "es"),
    ],
)
def test_the_model_knows_what_fills_a_gap(before, after, best):
    words = ["er", "sie", "es", "Donaudampfschifffahrt"]
    chances = LanguageModel().fill(Gap(before.split(), after.split()), words)
    assert words[chances.argmax()] == best and chances.max() > np.log(0.4)
    assert chances[-1] == UNKNOWN


def test_it_reads_only_within_reach_and_takes_special_tokens_as_text(monkeypatch):
    asked = []
    monkeypatch.setattr(language_model, "_fill", lambda *arguments: asked.append(arguments))
    LanguageModel().fill(Gap(["Haus"] * 90 + ["[MASK]", "[SEP]"], ["Haus"] * 90, (30, 7)), ["er"])
    (_, before, after, _), special = asked[0], {100, 102, 103, 104}
    assert (len(before), len(after)) == (30, 7) and special.isdisjoint(before)


def test_it_is_pickled_without_its_model_and_the_texts():
    model = LanguageModel()
    model.fill(Gap(["Anna", "sagt", ",", "dass"], ["kommt"]), ["sie"])
    assert len(pickle.dumps(model)) < 300


def test_a_model_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *_: tmp_path)
    with pytest.raises(CoherenceError, match="language model 'no such/name/at all'"):
        LanguageModel("no such/name/at all").fill(Gap([], []), ["er"])
