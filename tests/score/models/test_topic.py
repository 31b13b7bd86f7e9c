import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import toy_topics

from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.score.models.topic import GRAM_BUCKETS, TopicLexicon
from spacy_coherence.training.topic import count_gram_rarity

FLAT = TopicLexicon(np.full(GRAM_BUCKETS, 15, np.uint8))


def grams(sentence):
    padded = [f" {word} " for word in sentence.split()]
    return {word[i : i + n] for word in padded for n in (4, 5) for i in range(len(word) - n + 1)}


@given(st.lists(st.text("abc ", max_size=25), min_size=1, max_size=5))
def test_the_cosines_are_those_of_the_sets_of_n_grams(sentences):
    sets = list(map(grams, sentences))
    expected = [[len(a & b) / (len(a) * len(b) or 1) ** 0.5 for b in sets] for a in sets]
    np.testing.assert_allclose(FLAT.read(sentences).gram_cosines, expected, atol=1e-5)


def test_case_umlauts_and_the_sharp_s_do_not_count():
    assert FLAT.read(["GRÖSSE", "Große"]).gram_cosines[0, 1] == pytest.approx(1)


def test_what_every_text_says_counts_for_little():
    texts = [["Der Unfall", word] for word in ("Kran", "Leiter", "Stapler", "Gerüst") * 2]
    sentences = ["Unfall Kran", "Unfall Leiter", "Kran"]
    cosines = TopicLexicon(count_gram_rarity(texts)).read(sentences).gram_cosines
    assert cosines[0, 1] < 0.01 < 0.99 < cosines[0, 2]


def test_an_unknown_compound_is_the_sum_of_its_parts():
    vectors = toy_topics().embed([["motoratelier"], ["motor"], ["atelier"], ["xyzxyz"], []])
    np.testing.assert_allclose(vectors[0], vectors[1] + vectors[2], atol=1e-5)
    assert vectors[1].any() and not vectors[3:].any()


def test_the_shipped_vectors_tie_words_of_one_topic(nlp):
    pairs = ["Torwart", "Elfmeter", "Teig", "Backofen", "Klage", "Richterin", "Impfung", "Virus"]
    cosines = assessor_of(nlp).ensemble.link.lexicon.topics.read(pairs).vector_cosines
    assert (cosines - 2 * np.eye(8)).argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4, 7, 6]
