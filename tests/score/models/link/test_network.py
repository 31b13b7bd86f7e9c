from dataclasses import replace

import numpy as np
import pytest
from samples import BIOGRAPHY, STRANGER

from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.models.link.cues import CUE_FAMILIES
from spacy_coherence.score.models.link.loss import link_gradient
from spacy_coherence.score.models.link.network import Scores, build_link_network, extended
from spacy_coherence.score.models.link.sets import LINK_V1, LINK_V2


@pytest.fixture(scope="module")
def profiles(nlp):
    return [utterance.profile for utterance in analyse_sentences(nlp, [*BIOGRAPHY[:4], STRANGER])]


def test_scores_do_not_depend_on_the_order_of_the_bag(nlp, profiles):
    link, order = assessor_of(nlp).ensemble.link, [3, 0, 4, 2, 1]
    straight, shuffled = (
        link.scores(link.bag(bag)) for bag in (profiles, [profiles[i] for i in order])
    )
    for a, b in zip(straight, shuffled, strict=True):
        np.testing.assert_allclose(
            a[np.ix_(order, order)] if a.ndim == 2 else a[order], b, atol=1e-3
        )


def test_the_loss_has_the_gradient_that_it_reports():
    rng = np.random.default_rng(0)
    scores = Scores(*(rng.normal(size=shape) for shape in [(6, 6)] * 4 + [6, 6]))
    step = Scores(*(rng.normal(size=array.shape) * 1e-2 for array in scores))
    up, down = (
        link_gradient(
            Scores(*(a + sign * d for a, d in zip(scores, step, strict=True))), [2, 3], {5: 1}
        )[0]
        for sign in (1, -1)
    )
    gradient = link_gradient(scores, [2, 3], {5: 1})[1]
    assert (up - down) / 2 == pytest.approx(
        sum((g * d).sum() for g, d in zip(gradient, step, strict=True)), rel=0.02
    )


def test_backpropagation_matches_finite_differences(nlp, profiles, monkeypatch):
    no_dropout = [replace(family, dropout=0.0) for family in CUE_FAMILIES]
    monkeypatch.setattr("spacy_coherence.score.models.link.network.CUE_FAMILIES", no_dropout)
    np.random.seed(0)
    link = assessor_of(nlp).ensemble.link
    bags = [LINK_V1.inputs(link.bag(profiles[:n])) for n in (5, 3)]
    network = build_link_network(
        LINK_V1.name, rows=50, cue_width=4, width=8, pair_width=8, product_width=4
    ).initialize()

    def loss():
        return sum(
            link_gradient(scores, [len(scores.start) - 1, 1], {})[0]
            for scores in network.predict(bags)
        )

    scores, backprop = network.begin_update(bags)
    backprop([link_gradient(found, [len(found.start) - 1, 1], {})[1] for found in scores])
    for node in network.walk():
        for name in node.param_names:
            original, gradient = node.get_param(name), node.get_grad(name)
            norm = np.linalg.norm(gradient)
            losses = []
            for sign in (1, -1):
                node.set_param(name, (original + sign * 1e-3 * gradient / norm).astype("f"))
                losses.append(loss())
            node.set_param(name, original)
            assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(norm, rel=0.1), (node.name, name)


def test_a_network_scores_the_same_when_it_is_given_more_features(nlp, profiles):
    bag = assessor_of(nlp).ensemble.link.bag(profiles)
    small = build_link_network(LINK_V1.name, rows=500).initialize()
    [before] = small.predict([LINK_V1.inputs(bag)])
    [after] = extended(small, LINK_V2).predict([LINK_V2.inputs(bag)])
    assert before.follows.std() > 0.01
    for was, now in zip(before, after, strict=True):
        np.testing.assert_allclose(was, now, atol=1e-4)


def test_a_bag_scores_the_same_in_several_passes(nlp, profiles, monkeypatch):
    link = assessor_of(nlp).ensemble.link
    whole = link.scores(link.bag(profiles))
    monkeypatch.setattr("spacy_coherence.score.models.link.network._PAIRS_PER_PASS", 10)
    for at_once, in_passes in zip(whole, link.scores(link.bag(profiles)), strict=True):
        np.testing.assert_allclose(at_once, in_passes, atol=1e-4)
