"""The parts that know German: quotation marks, connectives and replacements."""

import pytest
from samples import parsed

from spacy_coherence.entities.resolver import merge
from spacy_coherence.findings.analysed import AnalysedText
from spacy_coherence.findings.connectives import find_connectives
from spacy_coherence.findings.quotations import quoted
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.repair.clause_order import read_utterances


def suspects(nlp, code, text):
    utterances = read_utterances(nlp(text))
    analysed = AnalysedText(utterances, merge(utterances))
    return analysed, list(CHECKS[code].suspects(analysed))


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


@pytest.mark.parametrize(
    ("code", "text", "replacement"),
    [
        ("wrong_pronoun", "Die Ärztin betrat das Zimmer. Sie suchte nach seinem Stift.", "ihrem"),
        ("wrong_pronoun", "Der Nachbar war krank. Wir brachten ihr eine Suppe.", "ihm"),
        ("wrong_pronoun", "Die Lampe ist kaputt. Wir müssen ihn reparieren.", "sie"),
        ("wrong_pronoun", "Das Museum ist neu. Er zeigt moderne Kunst.", "Es"),
        ("ambiguous_pronoun", "Jonas besuchte Peter. Sein Hund bellte.", "Jonas’"),
        (
            "ambiguous_pronoun",
            "Die Lehrerin rief eine Schülerin an. Sie war krank.",
            "Die Lehrerin",
        ),
    ],
)
def test_a_replacement_is_grammatical_in_its_place(nlp, code, text, replacement):
    fixes = suspects(nlp, code, text)[1][-1].fixes
    assert (fixes[0].replacement if fixes else None) == replacement
