from itertools import count, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence import CoherenceError, concat, interleave, lock, one_of
from spacy_coherence.ordering.idl import Graph
from spacy_coherence.ordering.search import search
from spacy_coherence.ordering.space import Prefix, Space
from spacy_coherence.score.models.terms import Terms, Topics


def random_terms(n, seed, n_topics=0, rounded=False):
    rng = np.random.default_rng(seed)

    def draw(*shape):
        values = rng.normal(size=shape) + rng.normal()
        return values.round() if rounded else values

    k = n_topics
    return Terms(
        draw(n),
        draw(n),
        draw(n, n),
        draw(n, n),
        Topics(draw(k), draw(k, k), draw(k), draw(n, k)) if k else None,
    )


def merges(first, second):
    if not first or not second:
        return [first + second]
    return [first[:1] + rest for rest in merges(first[1:], second)] + [
        second[:1] + rest for rest in merges(first, second[1:])
    ]


def language(expression, numbers):
    """By the definition: sequences of blocks, where a block is what a lock holds together."""
    if isinstance(expression, str):
        return [((next(numbers),),)]
    parts = [language(part, numbers) for part in expression._parts]
    if expression._operator == "one_of":
        return [text for part in parts for text in part]
    if expression._operator == "interleave":
        texts = [()]
        for part in parts:
            texts = [merged for a, b in product(texts, part) for merged in merges(a, b)]
        return texts
    joined = [sum(choice, ()) for choice in product(*parts)]
    return [(sum(text, ()),) for text in joined] if expression._operator == "lock" else joined


def orders_of(expression):
    return {sum(text, ()) for text in language(expression, count())}


def build(parts):
    return st.builds(
        lambda op, items: op(*items),
        st.sampled_from([concat, interleave, interleave, lock, one_of]),
        st.lists(parts, min_size=1, max_size=3),
    )


expressions = build(st.recursive(st.just("s"), build, max_leaves=3)).filter(
    lambda e: len(e.sentences) <= 7
)
variety = (st.integers(0, 10**6), st.sampled_from([0, 2, 3]), st.booleans())


def assert_k_best(terms, graph, orders, k):
    # A beam of one leaves the work to A*.
    found, exact = search(terms, graph, k=k, method="astar", beam=1)
    assert exact
    assert [f.score for f in found] == pytest.approx(
        sorted(map(terms.score, orders), reverse=True)[:k]
    )
    for method in ("astar", "beam", "greedy"):
        found, _ = search(terms, graph, k=k, method=method, beam=2)
        assert len({f.order for f in found} & orders) == len(found) > 0
        assert [f.score for f in found] == pytest.approx([terms.score(f.order) for f in found])


@given(st.integers(1, 6), st.integers(1, 5), *variety)
def test_k_best_of_a_bag_match_brute_force(n, k, seed, n_topics, rounded):
    assert_k_best(random_terms(n, seed, n_topics, rounded), None, set(permutations(range(n))), k)


@pytest.mark.parametrize("k", [1, 3])
def test_a_prefix_that_leads_in_one_topic_only_is_not_pruned(k):
    """Strong topics and weak other terms make many such prefixes, and each in a close race."""
    orders = list(permutations(range(5)))
    for seed in range(60):
        start, end, follows, before, topics = vars(random_terms(5, seed, n_topics=4)).values()
        terms = Terms(start / 4, end / 4, follows / 4, before / 4, topics)
        found, _ = search(terms, k=k, method="astar", beam=1)
        best = sorted(map(terms.score, orders), reverse=True)[:k]
        assert [f.score for f in found] == pytest.approx(best)


@given(expressions, st.integers(1, 5), *variety)
def test_k_best_of_an_expression_match_brute_force(expression, k, seed, n_topics, rounded):
    terms = random_terms(len(expression.sentences), seed, n_topics, rounded)
    assert_k_best(terms, Graph(expression), orders_of(expression), k)


@given(expressions, *variety)
def test_unfolding_gives_the_language_and_the_bound_is_admissible(
    expression, seed, n_topics, rounded
):
    terms = random_terms(len(expression.sentences), seed, n_topics, rounded)
    space = Space(terms, Graph(expression))

    def completions(prefix):
        if prefix.order and space.final_score(prefix) is not None:
            return {prefix.order}
        growth, found = space.grow([prefix]), set()
        for j in np.flatnonzero(np.isfinite(growth.bound[0])).tolist():
            below = completions(
                Prefix((*prefix.order, j), prefix.placed | 1 << j, growth.scores(0, j))
            )
            assert growth.bound[0, j] >= max(map(terms.score, below)) - 1e-9
            found |= below
        return found

    assert completions(space.root) == orders_of(expression)


def test_greedy_takes_the_bait_that_the_heuristic_sees_through():
    terms = Terms.of(2, start=np.array([1, 0]), follows=np.array([[0, -9], [0, 0]]))
    assert search(terms, method="greedy")[0][0].order == (0, 1)
    assert search(terms, method="beam", beam=1)[0][0].order == (1, 0)


def test_beyond_the_budget_auto_falls_back_and_astar_refuses():
    terms = random_terms(30, 0)
    found, exact = search(terms, budget=2000)
    assert not exact
    assert found == search(terms, method="beam")[0]
    with pytest.raises(CoherenceError, match="budget"):
        search(terms, method="astar", budget=2000)


def test_equal_terms_are_settled_without_search():
    assert search(Terms.of(40), method="astar", budget=100)[1]


@pytest.mark.parametrize(
    "make", [lambda: concat(), lambda: interleave(["a", "b"]), lambda: one_of(*"a" * 301)]
)
def test_bad_expressions_are_refused(make):
    with pytest.raises(CoherenceError):
        make()


@pytest.mark.parametrize("grow", [lock, lambda e: concat(e, e)])
def test_an_expression_cannot_grow_without_bound(grow):
    expression = lock("a")
    with pytest.raises(CoherenceError, match=r"nested|too many"):
        for _ in range(200):
            expression = grow(expression)
