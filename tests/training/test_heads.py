import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression

from spacy_coherence.training.heads import (
    binary_loss,
    choice_loss,
    fit_head,
    new_head,
    signed_logistic,
)

RNG = np.random.default_rng(0)
X = RNG.normal(size=(400, 2))
COLUMNS = {"a": X[:, 0], "b": X[:, 1]}


def fitted(labels, units=0, **settings):
    loss = binary_loss(labels, np.ones(len(labels)))
    return fit_head(new_head(COLUMNS, units), COLUMNS, loss, **{"stiffness": 1e-3} | settings)


def test_without_hidden_units_a_head_is_a_logistic_regression():
    labels = X @ [2, -1] + 0.5 + np.random.default_rng(1).logistic(size=400) > 0
    expected = LogisticRegression(C=1e4).fit(X, labels).decision_function(X)
    np.testing.assert_allclose(fitted(labels)(COLUMNS), expected, atol=0.03)


def test_hidden_units_learn_what_holds_only_in_combination():
    labels = X[:, 0] * X[:, 1] > 0
    assert ((fitted(labels, 6)(COLUMNS) > 0) == labels).mean() > 0.95


def test_evidence_with_a_ceiling_lowers_the_odds_whatever_the_data_say():
    head = fitted(X[:, 0] > 0, 4, ceilings={"a": -0.1})
    raised = head(COLUMNS | {"a": X[:, 0] + 1}) - head(COLUMNS)
    np.testing.assert_allclose(raised, -0.1, atol=1e-6)


def test_the_choice_of_a_seam_is_a_softmax_with_one_more_option():
    loss = choice_loss(np.array([2, 3]), np.array([-1, 1]), np.array([1.0, 2.0]))
    logits = np.log([1.0, 2, 1, 4, 2])
    assert loss(logits)[0] == pytest.approx(-np.log(1 / 4) - 2 * np.log(4 / 8))
    assert loss(logits)[1] == pytest.approx(approx_fprime(logits, lambda x: loss(x)[0]), abs=1e-5)


def test_no_weight_falls_below_its_floor():
    labels, importance = np.sign(-X.sum(axis=1)), np.ones(400)
    held, free = signed_logistic(3 * X, labels, importance, [0.2, None])
    assert held == pytest.approx(0.2) and free < 0
