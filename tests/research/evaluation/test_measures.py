import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from spacy_coherence.research.evaluation.coreference import coreference_counts, f_scores
from spacy_coherence.research.evaluation.reproduction.ranking import folds, paper_split
from spacy_coherence.research.evaluation.statistics import (
    Estimate,
    auc,
    mean_across,
    mean_of,
    sign_test,
    spearman,
)


def test_the_worked_example_of_pradhan_et_al_2014():
    key, response = (
        [frozenset(chain) for chain in chains.split()] for chains in ("abc defg", "ab cd fghi")
    )
    assert f_scores(coreference_counts(key, response)) == pytest.approx([40, 45.5, 52], abs=0.1)
    assert f_scores(coreference_counts(key, key)) == pytest.approx([100] * 3)
    assert f_scores(coreference_counts(key, [])) == pytest.approx([0] * 3)


def test_auc_agrees_with_scikit_learn():
    a, b = np.random.default_rng(0).integers(5, size=(2, 30))
    assert auc(a, b) == pytest.approx(roc_auc_score([1] * 30 + [0] * 30, [*a, *b]))


def test_the_sign_test_ignores_ties():
    assert sign_test([True] * 9, [False] * 5 + [True] * 4) == pytest.approx(2 / 2**5)


def test_intervals_resample_documents_and_not_outcomes():
    estimate = mean_of([[1] * 50, [0] * 50] * 5)
    assert estimate.value == 0.5
    assert estimate.high - estimate.low > 0.5


def test_splits_do_not_overlap():
    assert list(map(len, paper_split(480))) == [216, 24, 240]
    for split in (paper_split(7), *folds(23)):
        assert sorted(i for part in split for i in part) == list(range(sum(map(len, split))))
    assert sorted(i for split in folds(23) for i in split.test) == list(range(23))


def test_partial_spearman_agrees_with_the_textbook_formula():
    held, noise, more = np.random.default_rng(0).integers(9, size=(3, 200))
    first, second = held + noise, held + more
    (_, both, a), (_, _, b), _ = spearmanr([first, second, held], axis=1).statistic
    assert spearman(first, second) == pytest.approx(both) and both > 0.4
    assert spearman(first, second, held) == pytest.approx(
        (both - a * b) / np.sqrt((1 - a**2) * (1 - b**2))
    )
    assert spearman(held, second, held) == 0


def test_the_margins_of_a_mean_add_up_as_squares():
    assert mean_across([Estimate(10, 7, 15), Estimate(20, 16, 32)]) == (15, 12.5, 21.5)
