from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.research.evaluation.raw.damage import permutations, versions
from spacy_coherence.research.evaluation.raw.samples import Sample, movable, usable

SOURCES = st.lists(st.integers(3, 12), min_size=2, max_size=15).map(
    lambda lengths: [[(text, place) for place in range(n)] for text, n in enumerate(lengths)]
)


def pairs(kind, texts):
    return zip(texts, versions(kind, texts), strict=True)


@given(SOURCES)
def test_a_salad_takes_each_sentence_from_another_text(texts):
    for text, salad in pairs("salad", texts):
        donors = Counter(number for number, _ in salad)
        assert text[0][0] not in donors
        assert len(donors) == min(len(text), len(texts) - 1)
        assert len(set(salad)) == len(salad) == min(len(text), sum(map(len, texts)) - len(text))


@given(SOURCES)
def test_joined_and_spliced_texts_have_one_seam(texts):
    for text, joined in pairs("joined", texts):
        assert joined in [text + other for other in texts if other != text]
    for text, spliced in pairs("spliced", texts):
        other = texts[spliced[-1][0]]
        own = [sentence for sentence in spliced if sentence in text]
        foreign = spliced[len(own) :]
        assert (own, foreign) == (text[: len(own)], other[-len(foreign) :])
        assert {2 * len(own) - len(text), 2 * len(foreign) - len(other)} <= {0, 1}


@given(SOURCES)
def test_repetition_leaves_the_text_whole_and_in_order(texts):
    for text, repeated in pairs("repeated", texts):
        assert list(dict.fromkeys(repeated)) == text
        assert list(Counter(repeated).values()).count(2) == (len(text) + 1) // 2


@given(SOURCES)
def test_shuffles_are_distinct_and_never_the_text(texts):
    for (text, shuffled), others in zip(pairs("shuffled", texts), permutations(texts), strict=True):
        assert shuffled == others[0]
        assert all(sorted(other) == text for other in others)
        assert len({tuple(other) for other in [text, *others]}) == len(others) + 1 > 2


def test_the_draws_are_the_same_in_every_run():
    texts = [list("abcd"), list("efg"), list("hijkl")]
    drawn = {kind: "".join(versions(kind, texts)[0]) for kind in ("salad", "spliced", "shuffled")}
    assert drawn == {"salad": "jfhg", "spliced": "abjkl", "shuffled": "bacd"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            ["Eines ist klar:", "Es regnet.", "Wir bleiben."],
            ["Eines ist klar: Es regnet.", "Wir bleiben."],
        ),
        (["„Wann?“", "fragte sie.", "…", "Gleich!"], ["„Wann?“ fragte sie. …", "Gleich!"]),
        (["Es\nregnet.", "Foto: privat"], ["Es regnet."]),
    ],
)
def test_no_sentence_can_run_into_a_new_neighbour(given, expected):
    assert movable(given) == expected


def test_samples_are_distinct_and_lose_their_layout():
    post = Passage("a", ["Es regnet.", "Es schneit.", "Es taut."], [0, 2], {2: "Später"})
    short, long = Passage("b", ["Es regnet."] * 2, [0]), Passage("c", ["Es taut."] * 50, [0])
    passages = post, short, post, long, long
    first, second = usable((Sample(p.text, p.sentences) for p in passages), limit=5)
    assert first[:2] == ("Es regnet. Es schneit.\n\nSpäter\n\nEs taut.", post.sentences)
    assert len(second.sentences) == 40
