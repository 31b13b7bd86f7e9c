from itertools import product

import numpy as np
import pytest
from scipy.special import logsumexp

from spacy_coherence.fields.grammar import N_SCORES, Grammar, _parts_of

GRAMMAR = Grammar.induce(
    [
        ["B-VF", "I-VF", "B-LK", "B-MF", "I-MF", "B-VC"],
        ["B-LK", "B-NF|B-LK", "I-NF|B-VC"],
        ["B-VF", "B-LK"],
    ]
)


def path_scores(scores):
    paths = (
        tags
        for tags in product(GRAMMAR.tags, repeat=len(scores))
        if GRAMMAR.encode(tags) is not None
    )
    return {
        tags: sum(row @ _parts_of(tag) for row, tag in zip(scores, tags, strict=True))
        for tags in paths
    }


@pytest.mark.parametrize("seed", range(4))
def test_decoding_finds_the_best_allowed_path(seed):
    rng = np.random.default_rng(seed)
    batch = [rng.normal(size=(n, N_SCORES)).astype("f") for n in (3, 1, 4, 2)]
    for scores, tags in zip(batch, GRAMMAR.decode(batch), strict=True):
        candidates = path_scores(scores)
        assert tuple(tags) == max(candidates, key=candidates.get)


def test_loss_and_gradient_match_brute_force():
    scores = np.random.default_rng(0).normal(size=(3, N_SCORES)).astype("f")
    gold = ("B-VF", "B-LK", "B-NF|B-LK")
    assert GRAMMAR.encode(gold) is None
    gold = ("B-VF", "I-VF", "B-LK")
    candidates = path_scores(scores)
    total = logsumexp(list(candidates.values()))
    expected = sum(
        np.exp(score - total) * np.array([_parts_of(t) for t in tags])
        for tags, score in candidates.items()
    )
    loss, gradient = GRAMMAR.gradient(scores, GRAMMAR.encode(gold))
    assert loss == pytest.approx(total - candidates[gold], abs=1e-3)
    np.testing.assert_allclose(gradient, expected - [_parts_of(t) for t in gold], atol=1e-4)
