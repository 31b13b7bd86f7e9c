"""What plug-ins get from the real checks."""

import json

import pytest


def matches(client, **fields):
    return client.post("/v2/check", data={"language": "de-DE", **fields}).json()["matches"]


def test_a_relative_pronoun_is_judged_in_a_first_sentence(client):
    found = matches(client, text="Wir bauen ein Modell, welche den Ablauf zeigt.")
    assert [match["rule"]["id"] for match in found] == ["wrong_pronoun"]


@pytest.mark.parametrize(("second", "count"), [("$a$", 1), ("$b$", 0)])
def test_sentences_that_differ_in_their_markup_are_no_repetition(client, second, count):
    parts = [
        part
        for formula in ("$a$", second)
        for part in (
            {"text": "Danach wird der Wert "},
            {"markup": formula, "interpretAs": "Dummy0"},
            {"text": " aus allen Messungen berechnet. "},
        )
    ]
    found = matches(client, data=json.dumps({"annotation": parts}))
    assert [match["rule"]["id"] for match in found] == ["repetition"] * count
