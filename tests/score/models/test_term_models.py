import random
from collections import defaultdict
from itertools import permutations, product

import numpy as np
import pytest

from spacy_coherence.score.models.entity_transitions import EntityTransitionModel, _grid
from spacy_coherence.score.models.ibm1 import Ibm1, expected_counts
from spacy_coherence.score.models.permutations import block_shuffles, inner_shuffles, shuffles
from spacy_coherence.score.models.terms import Topics


def test_em_matches_the_textbook_loop():
    rng = np.random.default_rng(0)
    pairs = [
        (rng.integers(5, size=rng.integers(1, 5)), rng.integers(5, size=rng.integers(1, 5)))
        for _ in range(12)
    ]
    chances = defaultdict(lambda: 1.0)
    for _ in range(3):
        counts = np.zeros((6, 5))
        for source, target in pairs:
            for word in target:
                total = sum(chances[origin, word] for origin in [*source, 5])
                for origin in [*source, 5]:
                    counts[origin, word] += chances[origin, word] / total
        chances = counts / counts.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(expected_counts(pairs, 5, 3).toarray(), counts)


def test_ibm1_terms_match_the_formula(report_utterances):
    model = Ibm1.fit(report_utterances)
    table = model.table.toarray() + np.outer(model.leftover, model.unigram)
    np.testing.assert_allclose(table.sum(axis=1), 1, atol=1e-5)
    source, target = (model.vocabulary.ids(utterance) for utterance in report_utterances[0][:2])
    expected = sum(
        np.log(table[[*source, -1], word].mean() / model.unigram[word]) for word in target
    )
    assert model.terms(report_utterances[0]).follows[0, 1] == pytest.approx(expected, abs=1e-3)


def test_names_dates_and_numbers_become_generic(nlp):
    from spacy_coherence.pipeline.standalone import analyse_sentences

    (utterance,) = analyse_sentences(nlp, ["Petra Lindner kaufte im Mai 2014 drei Häuser."])
    assert utterance.tokens == ["<name>", "kaufen", "im", "<date>", "<number>", "haus", "."]


def test_viterbi_matches_brute_force():
    rng = np.random.default_rng(0)
    topics = Topics(*(rng.normal(size=shape) for shape in (3, (3, 3), 3, (4, 3))))
    order = [2, 0, 3, 1]

    def score(path):
        steps = topics.transition[path[:-1], path[1:]].sum()
        return (
            topics.initial[path[0]]
            + steps
            + topics.final[path[-1]]
            + topics.emission[order, path].sum()
        )

    best = max(map(list, product(range(3), repeat=4)), key=score)
    assert (topics.path(order), topics.score(order)) == (best, pytest.approx(score(best)))


def test_entity_terms_add_up_to_the_grids_score(report_utterances):
    model, text = EntityTransitionModel.fit(report_utterances, "subj/obj"), report_utterances[0]
    for order in list(permutations(range(5)))[::17]:
        features = _grid(text, "subj/obj").features(2, 2, order)
        assert model.terms(text).score(order) == pytest.approx(4 * features @ model.weights.ravel())


@pytest.mark.parametrize("make", [shuffles, inner_shuffles, block_shuffles])
@pytest.mark.parametrize("n", [2, 4, 5, 7, 30])
def test_permutations_are_distinct_and_never_the_identity(make, n):
    orders = make(n, random.Random(0))
    assert len({*map(tuple, orders), tuple(range(n))}) == len(orders) + 1 <= 21
    assert all(sorted(order) == list(range(n)) for order in orders)
