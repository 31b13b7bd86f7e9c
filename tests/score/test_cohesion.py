from itertools import combinations, product

import numpy as np
import pytest
from samples import BIOGRAPHY, toy_topics

from spacy_coherence.score import cohesion
from spacy_coherence.score.evidence import add_cohesion, stretches, weigh
from spacy_coherence.score.factors import salad_columns
from spacy_coherence.score.models.link.network import Scores


def random_scores(n, rng):
    follows, skips, before, related = rng.normal(size=(4, n, n))
    return Scores(follows, skips, before - before.T, related + related.T, *rng.normal(size=(2, n)))


@pytest.mark.parametrize("n", [2, 3, 9])
def test_what_crosses_a_cut_matches_brute_force(n):
    matrix = random_scores(n, np.random.default_rng(n)).related
    (across,), (within,) = cohesion._means_at_cuts(matrix[None])
    best = cohesion._best_across(matrix[None])
    for cut, (row, size) in product(range(1, n), enumerate([2, 4, 10, 40])):
        left, right = range(max(cut - size, 0), cut), range(cut, min(cut + size, n))
        inner = [matrix[pair] for side in (left, right) for pair in combinations(side, 2)]
        assert across[row, cut - 1] == pytest.approx(matrix[np.ix_(left, right)].mean())
        assert within[row, cut - 1] == pytest.approx(np.mean(inner or [0]), abs=1e-9)
        block = matrix[:cut, cut:]
        matches = [*block.max(axis=1), *block.max(axis=0)]
        expected = [np.mean(matches), block.max(), block[-1].max(), block[:, 0].max()]
        assert best[cut - 1] == pytest.approx(expected)


def evidence_of(sentences, opinions):
    topics, evidence = toy_topics(), weigh(opinions)
    similarities = [topics.read(sentences[part]) for part in stretches(len(sentences))]
    add_cohesion(evidence, opinions, similarities, sentences, topics)
    return evidence


@pytest.mark.parametrize("n", [41, 161, 162, 400])
def test_a_long_text_is_read_in_chunks_as_it_would_be_whole(n):
    rng = np.random.default_rng(0)
    words = " ".join(BIOGRAPHY).split()
    sentences = [" ".join(rng.choice(words, 12)) for _ in range(n)]
    found = evidence_of(sentences, [random_scores(p.stop - p.start, rng) for p in stretches(n)])
    whole = cohesion.wording_at_cuts(toy_topics().read(sentences))
    for name in ("sides", "wording across", "wording within", "size of the sides"):
        np.testing.assert_allclose(found.cuts[name], whole[name], atol=1e-3)
    assert {len(rows) for rows in found.cuts.values()} == {n - 1}
    assert {len(rows) for rows in found.relatives.values()} == {n}


def test_every_stretch_of_a_long_text_counts():
    parts = stretches(73)
    for favoured in range(len(parts)):
        opinions = []
        for rank, part in enumerate(parts):
            n = part.stop - part.start
            follows = np.eye(n, k=1) * (rank == favoured)
            opinions.append(Scores(follows, *np.zeros((3, n, n)), *np.zeros((2, n))))
        # 24 links of 1, each less the mean of 1/25, among the text's 72.
        assert weigh(opinions).order["link_follows"] == pytest.approx(24 * (1 - 1 / 25) / 72)


def test_belonging_sees_the_same_in_any_order():
    scores, order = random_scores(7, np.random.default_rng(0)), np.array([4, 0, 6, 2, 1, 5, 3])
    shuffled = Scores(*(a[np.ix_(order, order)] if a.ndim == 2 else a[order] for a in scores))
    first = salad_columns(evidence_of(BIOGRAPHY, [scores]))
    second = salad_columns(evidence_of([BIOGRAPHY[i] for i in order], [shuffled]))
    for name, values in first.items():
        np.testing.assert_allclose(values, second[name], atol=1e-5)
