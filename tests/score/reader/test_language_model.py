import json
import pickle

import numpy as np
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.score.reader import language_model
from spacy_coherence.score.reader.language_model import UNKNOWN, Gap, LanguageModel

pytest.importorskip("onnxruntime")


def test_the_converted_graph_gives_the_chances_of_the_original(tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    import onnxruntime

    from spacy_coherence.research.training.adapted_layers import AdaptedLayers
    from spacy_coherence.score.reader.conversion import convert

    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=50,
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=4,
        intermediate_size=64,
    )
    model = transformers.BertForMaskedLM(config).eval()
    for parameter in model.parameters():
        parameter.data += 0.15 * torch.randn_like(parameter)
    model.save_pretrained(tmp_path)
    assert json.loads((tmp_path / "config.json").read_text())["num_hidden_layers"] == 3
    convert(tmp_path / "model.safetensors", tmp_path / "config.json", tmp_path / "model.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    rng = np.random.default_rng(0)
    for length in (3, 11, 40):
        pieces, gap = rng.integers(1, 50, (1, length)), rng.integers(0, length, 1)
        with torch.no_grad():
            expected = model(torch.tensor(pieces)).logits[0, gap[0]].log_softmax(0).numpy()
        inputs = {"pieces": pieces, "segments": 0 * pieces, "places": gap}
        (found,) = session.run(["log_chances"], inputs | language_model.without_adapters(session))
        assert expected.std() > 0.5
        assert found[0, 0] == pytest.approx(expected, abs=0.12)

    # An adapter is a change to its matrix, in the graph and in the layers that train it.
    layers = AdaptedLayers(tmp_path / "model.safetensors", tmp_path / "config.json")
    for values in layers.learned.values():
        values.data = 0.15 * torch.randn_like(values)
    adapters = {name: values.detach().numpy() for name, values in layers.learned.items()}
    head, bias = adapters.pop("head"), adapters.pop("bias")
    for name in {name.rpartition(".")[0] for name in adapters}:
        change = adapters[f"{name}.down"] @ adapters[f"{name}.up"]
        model.get_submodule(name).weight.data += torch.tensor(change.T)
    inputs |= {"segments": (np.arange(40) > 20)[None].astype(np.int64), "places": np.array([0, 21])}
    with torch.no_grad():
        original = model.bert(torch.tensor(pieces), None, torch.tensor(inputs["segments"]))
        expected = original.last_hidden_state[0, [0, 21]].numpy()
        states, frozen = session.run(["states", "frozen"], inputs | adapters)
        logits = layers([torch.tensor(frozen[0])] * 2, [[0, 21]] * 2).numpy()
    assert states[0] == pytest.approx(expected, abs=0.15)
    assert logits[1] == pytest.approx(expected.ravel() @ head + bias, abs=0.15)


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
    (_, _, before, after, _), special = asked[0], {100, 102, 103, 104}
    assert (len(before), len(after)) == (30, 7) and special.isdisjoint(before)


def test_it_is_pickled_without_its_model_and_the_texts():
    model = LanguageModel()
    model.fill(Gap(["Anna", "sagt", ",", "dass"], ["kommt"]), ["sie"])
    assert len(pickle.dumps(model)) < 300


def test_a_model_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *_: tmp_path)
    with pytest.raises(CoherenceError, match="language model 'no such/name/at all'"):
        LanguageModel("no such/name/at all").fill(Gap([], []), ["er"])
