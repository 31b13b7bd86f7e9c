import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

from spacy_coherence.ordering.mert import Candidates, line_search, train_weights
from spacy_coherence.ordering.metrics import METRICS, bleu, kendall_tau
from spacy_coherence.ordering.search import search
from spacy_coherence.score.models.terms import Terms, mix


@given(st.integers(2, 9).flatmap(lambda n: st.permutations(range(n))))
def test_tau_agrees_with_scipy(order):
    assert kendall_tau(order) == pytest.approx(kendalltau(order, range(len(order))).statistic)


def test_bleu_over_indices():
    assert bleu([0, 1, 2]) == 1
    assert bleu([3, 1, 2, 0]) == 0
    assert bleu([5, 0, 1, 2, 3, 4]) == pytest.approx((4 / 5 * 3 / 4 * 2 / 3) ** 0.25)


@given(st.integers(0, 10**6), st.integers(0, 2))
def test_no_weight_beats_the_line_search(seed, axis):
    rng = np.random.default_rng(seed)
    lists = [Candidates(rng.normal(size=(6, 3)), rng.random(6)) for _ in range(5)]
    weights = rng.random(3)

    def utility(value):
        changed = np.where(np.arange(3) == axis, value, weights)
        return sum(utilities[(features @ changed).argmax()] for features, utilities in lists)

    best, weight = line_search(lists, weights, axis)
    assert weight >= 0
    assert utility(weight) == pytest.approx(best)
    assert best >= max(map(utility, np.geomspace(1e-3, 1e3, 200))) - 1e-9


@pytest.mark.parametrize("metric", METRICS)
def test_training_mutes_a_loud_but_useless_model(metric):
    rng = np.random.default_rng(0)

    def text():
        useful = np.eye(6, k=1) + rng.normal(size=(6, 6)) * 0.1
        return {
            "useful": Terms.of(6, follows=useful),
            "noise": Terms.of(6, follows=rng.normal(size=(6, 6)) * 50),
        }

    weights = train_weights([text() for _ in range(15)], METRICS[metric])
    mixes = (mix(((weights[name], terms) for name, terms in text().items()), 6) for _ in range(10))
    assert np.mean([kendall_tau(search(terms)[0][0].order) for terms in mixes]) > 0.85
