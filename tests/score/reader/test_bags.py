import numpy as np

from spacy_coherence.score.reader.bags import pair_terms, pairs_to_read


def test_of_a_large_bag_each_sentence_is_read_with_its_likeliest_neighbours_alone():
    follows = np.random.default_rng(0).normal(size=(40, 40))
    is_read = pairs_to_read(follows)
    np.fill_diagonal(follows, -np.inf)
    rows = np.arange(40)
    assert is_read[rows, follows.argmax(1)].all() and is_read[follows.argmax(0), rows].all()
    assert not is_read.diagonal().any() and is_read.sum() <= 6 * 40


def test_each_judgement_alone_puts_its_sentence_first():
    is_read, says = ~np.eye(2, dtype=bool), np.array([[0, 0], [1.0, 0]])
    for which in range(3):
        judged = np.zeros((3, 2, 2))
        judged[which] = says
        terms = pair_terms(is_read, *judged)["pairs_precedence"]
        assert terms.score([1, 0]) > terms.score([0, 1])
