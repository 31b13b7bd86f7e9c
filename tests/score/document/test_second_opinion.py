"""What the reader adds. Its answers are given here, so that no test depends on its weights."""

import numpy as np
import pytest
from whole_texts import BEES

import spacy_coherence
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.score.reader.reader import Reader, Reading, shipped_reader


@pytest.fixture(scope="module")
def trf():
    nlp = spacy_coherence.load("de_trf", config={"coherence": {"ignore": ["wrong_pronoun"]}})
    assessor_of(nlp).reader = shipped_reader()
    return nlp


@pytest.fixture
def read(trf, monkeypatch):
    def read(text, section=-2.0, opens=0.0, follows=0.0):
        def answer(_, sentences):
            links = np.zeros(len(sentences) - 1)
            return Reading(links + follows, links, links, links + section, opens, {})

        monkeypatch.setattr(Reader, "read", answer)
        return trf(text)._.coherence

    return read


@pytest.mark.parametrize("link", [1, 3])
def test_a_cut_goes_where_the_reader_is_sure_of_a_section(read, link):
    result = read(BEES, section=np.where(np.arange(5) == link, 5, -5))
    assert result.segments(count=2)[1].span.start == result.sentences[link + 1].start


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Sie wurden einfach ignoriert. Der Rat blieb hart.", ["Sie"]),
        ("Und der Rat blieb hart. Die Steuer steigt.", ["Und"]),
        ("Fällt der Zug aus, muss die Bahn dieses Geld erstatten.", ["dieses Geld"]),
        ("Der Rat blieb hart. Die Steuer steigt.", []),
        ("Sie können den Antrag online stellen.", []),
        ("Habt ihr am Samstag Zeit?", []),
        ("Als er kam, schlief der Wächter.", []),
    ],
)
def test_a_doubtful_word_is_marked_if_the_sentence_can_open_no_text(read, text, words):
    assert [finding.span.text for finding in read(text, opens=-8).findings] == words
    assert read(text, opens=-1).findings == []


def test_a_sure_word_is_spared_if_the_sentence_can_open_a_text(read):
    text = "Auch die Schulen bleiben geschlossen. Der Rat berät im Mai."
    assert [len(read(text, opens=opens).findings) for opens in (-1, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("Dieser Vorwurf traf den Trainer.", ["Dieser Vorwurf"]),
        ("Diese Steuer trifft die Mieter.", []),
        ("Dabei fehlt es an Geld.", []),
    ],
)
def test_a_later_word_that_needs_a_noun_is_marked_after_a_gap(read, second, words):
    text = f"Der Rat erhöht die Steuer. {second}"
    assert [finding.span.text for finding in read(text, follows=-4).findings] == words
    assert read(text, follows=2).findings == []
