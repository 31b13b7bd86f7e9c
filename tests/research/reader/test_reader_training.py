"""The training of the reader, on a tiny model."""

import random
from itertools import islice, pairwise

import numpy as np
import pytest
from samples import reports

from spacy_coherence import CoherenceError
from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.research.reader.batches import Row, batch_of
from spacy_coherence.research.reader.examples import Sample, Twins, excerpts, pairs_of, twins_of
from spacy_coherence.score.reader.attention import _OF_PRONOUNS
from spacy_coherence.score.reader.heads import Judged
from spacy_coherence.score.reader.pieces import Pieces
from spacy_coherence.score.reader.reader import Reader
from spacy_coherence.score.reader.rivals import CHOICES, FORMS

torch = pytest.importorskip("torch")


@pytest.fixture(autouse=True)
def without_compiling():
    with torch.compiler.set_stance("force_eager"):
        yield


def words_of(text):
    return [[*sentence[:-1].split(), "."] for sentence in text]


def test_a_twin_differs_and_each_line_is_the_sentence_that_its_row_names(tiny_bert):
    pieces, rng = Pieces(tiny_bert[0].file("vocab.txt")), random.Random(0)
    documents = [
        Passage(str(n), [f"{'Er ' * (row + 1)}kam." for row in range(30)], [0, 9, 21])
        for n in range(5)
    ]
    drawn = list(islice(excerpts({"news": documents, "law": []}), 200))
    exchanged = []
    for excerpt in drawn:
        twins = twins_of(excerpt, drawn[0], pieces, rng)
        assert twins.real.rows == list(excerpt.rows)[: len(twins.real.rows)] != twins.damaged.rows
        pairs = pairs_of(excerpt, pieces, rng)
        assert np.diff(pairs.real.rows) == 1 != np.diff(pairs.damaged.rows)
        for sample in (twins.real, twins.damaged, pairs.real, pairs.damaged):
            for line, row in zip(sample.lines, sample.rows, strict=True):
                assert row is None or len(line.pieces) == row + 3
        assert all(right == "er" and shown in CHOICES["er"] for shown, right in twins.forms)
        exchanged += [shown != right for shown, right in twins.forms]
    assert 0.12 < np.mean(exchanged) < 0.22


def test_a_batch_wants_what_the_document_says_and_no_more(tiny_bert):
    pieces = Pieces(tiny_bert[0].file("vocab.txt"))
    document = Passage("", ["Er kam ."] * 9, [0, 2, 3], {0: "Eins", 3: "Zwei"})

    def sample(*rows):
        return Sample(document, [pieces.line(["Er", "kam", "."])] * len(rows), [*rows])

    twins = [
        Twins(sample(0, 1), sample(1, 0), []),
        Twins(sample(1, 2, 3), sample(3, 2, None), [("er", "sie"), ("er", "er"), ("er", "es")]),
    ]
    row, answers = batch_of(twins, pieces)
    signs = ["".join("-" if np.isnan(x) else str(int(x)) for x in head) for head in answers.wanted]
    assert Judged(*signs) == Judged(
        follows="-1-0-11-00",
        later="---0----0-",
        paragraph="-0---11---",
        section="-0---01---",
        opens="1-0-0-----",
    )
    assert answers.links.tolist() == [[5, 8]]
    assert np.sign(answers.signs).tolist() == [
        [0, 1, 0, -1, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 1, 1, 0, -1, -1],
    ]
    places, _, right = answers.pronouns.T
    assert places.tolist() == (row.marks[4:7] + 1).tolist()
    assert [FORMS[form] for form in right] == ["sie", "er", "es"]


def test_the_merged_graph_says_what_the_trained_network_says(tiny_bert):
    from spacy_coherence.research.reader.network import Network

    source, original = tiny_bert
    pieces = Pieces(source.file("vocab.txt"))
    network = Network(source, pieces)
    sentences = [*words_of(reports(1)[0]), ["Er", "sie"]]
    window = pieces.window([pieces.line(words) for words in sentences])
    before = pieces.window([pieces.line(words) for words in words_of(reports(1, seed=1)[0])])
    row, size = network.moved(Row.of([before, window])), len(window.pieces)
    network.standardise(row)
    with torch.no_grad():
        unadapted = network.read(row)[1][-size:]
        (expected,) = original.bert(torch.tensor([window.pieces]))[0]
        assert unadapted.numpy() == pytest.approx(expected.numpy(), abs=0.15)
        for _, up in network.adapters.values():
            up += 0.15 * torch.randn_like(up)
        network.standardise(row)
        odds, states = network.read(row)
        alone, _ = network.read(network.moved(Row.of([window])))
        torch.testing.assert_close(odds[:, -len(sentences) :], alone, rtol=0, atol=1e-3)
        expected, states = Judged(*odds[:, -len(sentences) :].numpy()), states[-size:]
        forms = network.forms(states[window.pronouns])[-2, [*map(FORMS.index, CHOICES["er"])]]
    assert (states - unadapted).abs().max() > 1
    reading = Reader(*source, *network.arrays()).read(sentences)
    assert reading.follows == pytest.approx(expected.follows[1:], abs=0.05)
    assert reading.section == pytest.approx(expected.section[1:], abs=0.05)
    assert reading.opens == pytest.approx(expected.opens[0], abs=0.05)
    chances = [*reading.forms[len(sentences) - 1, 0].values()]
    assert chances == pytest.approx(forms.log_softmax(0).numpy(), abs=0.1)


def test_a_pronouns_attention_is_that_of_the_published_model(tiny_bert):
    from spacy_coherence.research.reader.network import Network

    source, original = tiny_bert
    pieces = Pieces(source.file("vocab.txt"))
    network = Network(source, pieces)
    sentences = [*words_of(reports(1)[0][:2]), ["Er", "kam"]]
    window = pieces.window([pieces.line(words) for words in sentences])
    network.standardise(network.moved(Row.of([window])))
    original.set_attn_implementation("eager")
    with torch.no_grad():
        layers = original.bert(torch.tensor([window.pieces]), output_attentions=True).attentions
    shares = np.array([layers[n][0, head % 4, window.pronouns[-1]] for n, head in _OF_PRONOUNS])
    ends = np.cumsum([1, *(len(pieces.of(word)) for words in sentences for word in words)])
    expected = [np.log(shares[:, a:b].sum(axis=1) + 1e-6).mean() for a, b in pairwise(ends)]
    words = [(row, i) for row, words in enumerate(sentences) for i in range(len(words))]
    reading = Reader(*source, *network.arrays()).read(sentences)
    assert np.ptp(expected) > 0.5
    assert reading.attention((2, 0), words) == pytest.approx(expected, abs=0.05)
    assert np.isnan(reading.attention((2, 1), words)).all()


def test_a_trained_reader_knows_a_new_order_and_outlasts_a_stop(tiny_bert, tmp_path, monkeypatch):
    from spacy_coherence.research.reader import training

    monkeypatch.setattr(training, "_RATES", dict.fromkeys(training._RATES, 0.004))
    for name, value in {"_TWINS": 4, "_PAIRS": 2, "_PARTS_ON_A_CPU": 1, "_WARM_UP": 30}.items():
        monkeypatch.setattr(training, name, value)
    documents = {"news": [Passage("", text, [0]) for text in reports(200)]}
    reader = training.train(tiny_bert[0], documents, 60, tmp_path / "whole")

    def stop(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "say", stop)
        training.train(tiny_bert[0], documents, 60, tmp_path / "stopped")
    resumed = training.train(tiny_bert[0], documents, 60, tmp_path / "stopped")
    np.testing.assert_equal(resumed.to_state(), reader.to_state())

    for text in map(words_of, reports(5, seed=1)):
        assert reader.read(text).follows.mean() > 0 > reader.read(text[::-1]).follows.mean()


@pytest.mark.parametrize(("steps", "gpu_id", "fix"), [(0, -1, "1 or more"), (9, 99, "-1")])
def test_an_impossible_training_is_refused(tiny_bert, tmp_path, steps, gpu_id, fix):
    from spacy_coherence.research.reader.training import train

    with pytest.raises(CoherenceError, match=fix):
        train(tiny_bert[0], {}, steps, tmp_path / "none", gpu_id=gpu_id)


def test_a_step_in_parts_has_the_gradient_of_the_whole(tiny_bert, monkeypatch):
    from spacy_coherence.research.reader import network, training

    monkeypatch.setattr(network, "_DROPOUT", 0.0)
    texts = [[*text, "Er sah sie."] for text in reports(32)]
    drawn = list(islice(excerpts({"news": [Passage("", text, [0, 2]) for text in texts]}), 32))
    source, gradients = tiny_bert[0], []
    for count in (1, 5):
        own = network.Network(source, Pieces(source.file("vocab.txt")))
        own.heads |= {"centre": torch.tensor(0), "scale": torch.tensor(1)}
        training._backpropagate(own, training._parts_at(drawn, source.file("vocab.txt"), count, 1))
        gradients.append(torch.cat([up.grad.flatten() for _, up in own.adapters.values()]))
    assert (gradients[0] - gradients[1]).norm() < 0.02 * gradients[0].norm()


@pytest.mark.parametrize("at_the_limit", [False, True])
def test_a_frozen_product_and_its_gradient_are_those_of_the_plain_one(at_the_limit):
    from spacy_coherence.research.reader.products import frozen, times_frozen

    noise = torch.Generator().manual_seed(0)
    drawn = (torch.randn(shape, generator=noise) for shape in [(96, 64), (40, 64), (40, 96)])
    weight, states, gradient = (values.sign() if at_the_limit else values for values in drawn)
    product = times_frozen(states.requires_grad_(), frozen(weight))
    product.backward(gradient)
    for found, expected in [(product, states @ weight.T), (states.grad, gradient @ weight)]:
        assert (found - expected).norm() < 0.02 * expected.norm()
