import random
from collections import Counter
from itertools import accumulate, islice, pairwise

from spacy_coherence.training.mixtures import TrainingText, mixtures, other_documents


def source(name, documents=30):
    """A sentence is its source, its document, its passage and its place."""
    return [
        TrainingText(
            f"{name}{d}", [(name, d, p, i) for i in range(12)], [i // 4 for i in range(12)]
        )
        for d in range(documents)
        for p in range(2)
    ]


def test_texts_keep_their_order_and_meet_only_other_documents_of_their_source():
    drawn = list(islice(mixtures([(source("a"), 2), (source("b"), 0.5)], random.Random(0)), 600))
    for sentences, sizes, copies in drawn:
        texts = [sentences[a:b] for a, b in pairwise([0, *accumulate(sizes)])]
        assert len({sentence[0] for sentence in sentences}) == 1
        assert len({text[0][1] for text in texts}) == len(texts)
        assert all(b == (*a[:3], a[3] + 1) for text in texts for a, b in pairwise(text))
        assert all(sentences[copy] == sentences[original] for copy, original in copies.items())
        assert len(sentences) == sum(sizes) + len(copies)
    counts = Counter(mixture.sentences[0][0] for mixture in drawn)
    assert 3.3 < counts["a"] / counts["b"] < 4.8
    assert {min(sum(size > 1 for size in mixture.sizes), 2) for mixture in drawn} == {0, 1, 2}


def test_a_source_of_one_document_gives_its_other_passages():
    first, second = samples = source("a", 1)
    assert other_documents(samples, first, 3, random.Random(0)) == [second] * 3
