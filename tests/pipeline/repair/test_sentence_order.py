import random
from itertools import pairwise, permutations

import pytest
from samples import BIOGRAPHY

import spacy_coherence as sc
from spacy_coherence.ordering.metrics import kendall_tau
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences


def test_orders_a_biography_whatever_the_input_order(nlp):
    results = [sc.order(nlp, random.Random(seed).sample(BIOGRAPHY, 7), k=3) for seed in range(3)]
    assert all(
        [(o.sentences, o.score) for o in r] == [(o.sentences, o.score) for o in results[0]]
        for r in results
    )
    assert results[0][0].exact
    assert kendall_tau([BIOGRAPHY.index(sentence) for sentence in results[0][0].sentences]) > 0.6


def test_indices_point_into_the_input_and_k_is_capped_by_the_orders_there_are(nlp):
    bag = [BIOGRAPHY[2], BIOGRAPHY[0], BIOGRAPHY[0]]
    orders = sc.order(nlp, bag, k=10)
    assert sorted(tuple(o.indices) for o in orders) == list(permutations(range(3)))
    assert all(o.sentences == [bag[i] for i in o.indices] for o in orders)
    assert [o.score for o in orders] == sorted((o.score for o in orders), reverse=True)


def test_an_expression_is_obeyed(nlp):
    a, b, c, d, e, f, g = BIOGRAPHY
    for found in sc.order(
        nlp, sc.concat(g, sc.interleave(sc.lock(c, a), b, sc.one_of(d, e, f))), k=5
    ):
        sentences = found.sentences
        assert (sentences[0], sentences[sentences.index(c) + 1], len(sentences)) == (g, a, 5)


@pytest.mark.parametrize("name", ["ibm1", "ibm1_inverse", "link"])
def test_the_given_weights_choose_the_model(nlp, name):
    bag = sorted(BIOGRAPHY[:4])
    terms = assessor_of(nlp).ensemble.analyse(analyse_sentences(nlp, bag)).terms[name]

    def merit(indices):
        steps = sum(terms.follows[a, b] for a, b in pairwise(indices))
        return steps + terms.start[indices[0]] + terms.end[indices[-1]]

    found = sc.order(nlp, bag, k=24, weights={name: 2})
    for order in found:
        assert order.score - found[0].score == pytest.approx(
            2 * (merit(order.indices) - merit(found[0].indices)), abs=1e-3
        )
    assert found[0].score > found[-1].score


def test_nothing_and_one_sentence(nlp):
    assert [sc.order(nlp, bag)[0].indices for bag in ([], ["Ja."])] == [[], [0]]
    assert [place.index for place in sc.insert(nlp, [], "Ja.")] == [0]


@pytest.mark.parametrize("index", [0, 5, 6])
def test_insert_puts_a_sentence_back(nlp, index):
    places = sc.insert(nlp, BIOGRAPHY[:index] + BIOGRAPHY[index + 1 :], BIOGRAPHY[index])
    assert places[0].index == index
    assert sorted(place.index for place in places) == list(range(7))


@pytest.mark.parametrize(
    ("sentences", "options", "message"),
    [
        (["Ja."] * 301, {}, "limit is 300"),
        ("Ein Text.", {}, "list of sentences"),
        (["Ja.", " "], {}, "no word"),
        (["Ja.", None], {}, "NoneType"),
        (["Ja.", "und " * 2000], {}, "too long"),
        (BIOGRAPHY, {"k": 0}, "k must"),
        (BIOGRAPHY, {"beam": 10**9}, "beam must"),
        (BIOGRAPHY, {"search": "best"}, "no search"),
        (BIOGRAPHY, {"weights": {"ibm2": 1}}, "no model"),
        (BIOGRAPHY, {"weights": {"ibm1": float("nan")}}, "from 0 up"),
    ],
)
def test_bad_arguments(nlp, sentences, options, message):
    with pytest.raises(sc.CoherenceError, match=message):
        sc.order(nlp, sentences, **options)
