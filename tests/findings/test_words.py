"""The parts that know German: quotation marks and connectives."""

import pytest
from samples import parsed

from spacy_coherence.findings.connectives import find_connectives
from spacy_coherence.findings.quotations import quoted
from spacy_coherence.pipeline.repair.clause_order import read_utterances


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


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Darum bleibt er, obwohl er wegen des Lärms leidet.", ["Darum", "obwohl", "wegen"]),
        ("Es geht darum, dass er da ist.", []),
        ("Er kam nur deshalb, weil es regnete.", ["weil"]),
    ],
)
def test_only_connectives_in_that_use_are_found(nlp, text, found):
    sentence = read_utterances(nlp(text))[0].sentence
    assert [sentence.words[c.index] for c in find_connectives(sentence)] == found
