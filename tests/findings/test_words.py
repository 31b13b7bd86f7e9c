"""Which words stand in quotation marks."""

import pytest
from samples import parsed

from spacy_coherence.findings.quotations import quoted


@pytest.mark.parametrize(
    ("sentences", "inside"),
    [
        (['Moritz " Werkstatt brennt .', "Er flieht ."], ""),
        (['Hans " Hund und Max " Katze spielen .'], ""),
        (['Das hab " ich gesagt .', "Er flieht ."], ""),
        (['Sie hört Bachs " Passion " gern .'], "Passion"),
        (['" Das ist Moritz " Hund " , sagt sie .'], "Das ist Moritz Hund"),
        (['Er ruft : " Komm .', 'Schnell . "', "Sie kommt ."], "Komm Schnell"),
    ],
)
def test_an_apostrophe_opens_no_quotation(sentences, inside):
    rows = [parsed(" ".join(f"{word}/X/x/0" for word in text.split())) for text in sentences]
    words = [
        word
        for row, states in zip(rows, quoted(rows), strict=True)
        for word, is_quoted in zip(row.words, states, strict=False)
        if is_quoted and word.isalpha()
    ]
    assert " ".join(words) == inside
