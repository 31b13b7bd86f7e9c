"""The check no_antecedent, on model-written texts."""

import pytest
from faulty import selecting


def found(nlp, text, code):
    with selecting(nlp, select=[code], ignore=["wrong_pronoun"]):
        return [f for f in nlp(text)._.coherence.findings if f.code == code]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Er hat gestern die Rechnung bezahlt. Die Quittung liegt bei.", "Er"),
        ("Sie hat am Montag das Paket gebracht. Das Paket war schwer.", "Sie"),
        ("Die Tür war offen. Wir haben ihn sofort gerufen. Er kam nicht.", "ihn"),
    ],
)
def test_a_pronoun_before_any_noun_is_one_finding(nlp, text, word):
    assert [finding.span.text for finding in found(nlp, text, "no_antecedent")] == [word]


@pytest.mark.parametrize(
    "text",
    [
        "# Der Mond\n\nEr umkreist die Erde. Die Bahn ist fast rund.",
        "„Er hat uns sehr geholfen“, sagte die Nachbarin. Die Arbeit ist nun fertig.",
        "Als er die Tür öffnete, erschrak der Wächter. Die Halle war leer.",
        "Er war die Stimme einer Generation. Gestern ist Karl Brandt gestorben.",
        "Er ist klein und doch gefräßig: Den Käfer fürchten alle. Die Wälder leiden.",
        "Sie haben die Straße gesperrt. Die Umleitung ist lang.",
        "Die Tür war offen. Die Halle war leer. Das Licht brannte. Die Uhr tickte. Das Radio lief. Die Katze schlief. Er fehlte.",
    ],
    ids=["heading", "quotation", "held back", "named next", "colon", "plural", "late"],
)
def test_each_guard_keeps_a_sound_opening_silent(nlp, text):
    assert found(nlp, text, "no_antecedent") == []
