"""What the reader adds. Its answers are given here, so that no test depends on its weights."""

import numpy as np
import pytest
from whole_texts import BEES, LIFE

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
    def read(text, section=-2.0, opens=0.0):
        def answer(_, sentences):
            links = np.zeros(len(sentences) - 1)
            return Reading(links, links, links, links + section, opens, {})

        monkeypatch.setattr(Reader, "read", answer)
        return trf(text)._.coherence

    return read


@pytest.mark.parametrize("link", [1, 3])
def test_a_cut_goes_where_the_reader_is_sure_of_a_section(read, link):
    result = read(BEES, section=np.where(np.arange(5) == link, 5, -5))
    assert result.segments(count=2)[1].span.start == result.sentences[link + 1].start


def test_the_reader_can_acquit_an_order_of_paragraphs_but_not_condemn_it(read):
    def arrangement(paragraphs, section):
        return read("\n\n".join(paragraphs), section=section).scores["arrangement"]

    assert arrangement(LIFE[::-1], -2) < 0.3 < arrangement(LIFE[::-1], -9)
    assert arrangement(LIFE, 5) == arrangement(LIFE, -2) > 0.9


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Sie wurden einfach ignoriert. Der Rat blieb hart.", ["Sie"]),
        ("Und der Rat blieb hart. Die Steuer steigt.", ["Und"]),
        ("Der Rat blieb hart. Die Steuer steigt.", []),
        ("Sie können den Antrag online stellen.", []),
        ("Habt ihr am Samstag Zeit?", []),
        ("Als er kam, schlief der Wächter.", []),
    ],
)
def test_a_doubtful_word_is_marked_if_the_sentence_can_open_no_text(read, text, words):
    assert [finding.span.text for finding in read(text, opens=-8).findings] == words
    assert read(text, opens=0).findings == []
