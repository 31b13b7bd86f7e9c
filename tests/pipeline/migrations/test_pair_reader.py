"""The model of pairs that `de_trf` had in format 2."""

import copy

import numpy as np
import pytest
from samples import FIXTURES, reports

import spacy_coherence as sc
from spacy_coherence.score.reader.pieces import Pieces
from spacy_coherence.support import weights

torch = pytest.importorskip("torch")

ADAPTED = "bert.encoder.layer.1.attention.self.value"


def test_a_saved_model_of_pairs_judges_as_its_network_does_in_torch(tiny_bert):
    source, original = tiny_bert
    rng, width = np.random.default_rng(0), original.config.hidden_size
    down, up, head = (
        rng.normal(0, 0.3, shape).astype("f") for shape in ((width, 2), (2, width), (2 * width, 2))
    )
    state = weights.read(FIXTURES / "saved/0.3.0/coherence/weights.zip")
    state["pairs"] = source._asdict() | {
        "adapters": {f"{ADAPTED}.down": down, f"{ADAPTED}.up": up},
        "head": head,
        "bias": np.array([1, 0], "f"),
    }
    state["calibration"]["order_weights"] |= {"pairs_follows": 1.0, "pairs_before": 0.5}
    state["ordering_weights"] |= {"pairs": 0.3, "pairs_precedence": 6.0}
    ours = sc.load()
    component = ours.get_pipe("coherence").from_bytes(weights.dumps(state))
    component.from_bytes(component.to_bytes())

    model, pieces = copy.deepcopy(original), Pieces(source.file("vocab.txt"))
    first, second, *_ = text = reports(1)[0]
    left, right = [pieces.start, *pieces.of(first), pieces.end], [*pieces.of(second), pieces.end]
    with torch.no_grad():
        model.get_submodule(ADAPTED).weight += torch.tensor(down @ up).T
        segments = torch.tensor([[0] * len(left) + [1] * len(right)])
        (states,) = model.bert(torch.tensor([left + right]), None, segments)[0].numpy()
    expected = (states[[0, len(left)]].ravel() @ head + [1, 0]) @ [1, 0.5]
    found = ours(f"{first} {second}")._.coherence.scores["pairs"]
    assert found == pytest.approx(expected, abs=0.15)
    assert sorted(sc.order(ours, text)[0].sentences) == sorted(text)
