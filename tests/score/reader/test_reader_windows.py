from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.score.reader.attention import HEADS, looks_in
from spacy_coherence.score.reader.rivals import CHOICES, pronouns_in
from spacy_coherence.score.reader.windows import CAPACITY, Line, Window, windows_over


def line_of(words):
    """Each letter is a piece."""
    return Line.of(words, lambda word: list(map(ord, word)))


@given(st.lists(st.integers(0, 400), min_size=1, max_size=40))
def test_any_windows_fit_and_have_every_two_neighbours(sizes):
    lines = [line_of(["x"] * size) for size in sizes]
    windows = list(windows_over(lines))
    assert (windows[0].start, windows[-1].stop) == (0, len(lines))
    assert all(a.start < b.start < a.stop < b.stop for a, b in pairwise(windows))
    for window in windows:
        assert len(Window.of(lines[window.start : window.stop], 1, 2).pieces) <= CAPACITY


@given(st.lists(st.lists(st.sampled_from(["ihm", "er", "Baum"]), max_size=90), max_size=3))
def test_any_pronoun_keeps_its_piece_also_in_a_sentence_that_is_cut(sentences):
    lines = list(map(line_of, sentences))
    window = Window.of(lines, 1, 2)
    words = [sentences[i][word] for i, line in enumerate(lines) for word, _ in line.pronouns]
    assert [chr(window.pieces[place]) for place in window.pronouns] == [w[0] for w in words]
    for line, (before, last) in zip(lines, pairwise(window.marks), strict=True):
        assert tuple(window.pieces[before + 1 : last + 1]) == (line.pieces or (2,))
    for sentence, line in zip(sentences, lines, strict=True):
        if len(line.pieces) == len("".join(sentence)):
            assert len(line.pronouns) == len(sentence) - sentence.count("Baum")


@pytest.mark.parametrize(("letter", "distance", "word"), [("U", 1, 0), ("t", 1, 1), ("x", 0, 2)])
def test_a_pronoun_looks_at_the_word_that_owns_the_piece(letter, distance, word):
    lines = [line_of(["Udo", "kommt"]), line_of(["Da", "er", "x"])]
    window = Window.of(lines, 1, 2)
    heads = np.zeros((len(HEADS), len(window.pieces), len(window.pieces)))
    for own in "er":
        heads[:, window.pieces.index(ord(own)), window.pieces.index(ord(letter))] = 1
    look = dict(looks_in(lines, window, heads))[1, 1]
    assert np.exp(look.at(distance, word)) == pytest.approx(1, abs=0.001)
    assert np.isnan(look.at(2, 0)) and np.isnan(look.at(1, 2))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sie sah den Hund , der ihr folgte", ["Sie", "der", "ihr"]),
        ("Das Haus , in dem seine Mutter wohnt", ["dem", "seine"]),
        ("Wir danken Ihnen , weil Sie dieses Buch lesen", []),
        ("Dieser kam , als „ Er “ ging", ["Dieser", "Er"]),
    ],
)
def test_pronouns_are_known_by_their_spelling(sentence, expected):
    words = sentence.split()
    assert [words[i] for i in pronouns_in(words)] == expected


def test_a_rival_has_the_written_form_among_its_own():
    assert all(form in CHOICES[rival] for form, rivals in CHOICES.items() for rival in rivals)
    assert CHOICES["seinem"] == ["ihrem", "seinem"]
