import pytest
from marked import found, marked

DU = "Zuerst öffnest du das Menü. Dort findest du deine Dateien. "
STRAY = [
    DU + "Dann klicken [Sie] auf Ihre Datei.",
    DU + "Viele Leute verlieren [Ihre] Dateien.",
    "Wir laden euch ein. Bringt eure Ideen mit. Wir helfen [Ihnen] gern.",
]
SOUND = {
    "only Sie": "Zuerst öffnen Sie das Menü. Dort finden Sie Ihre Dateien.",
    "at the start": DU + "Sie liegen in einem Ordner.",
    "after a colon": DU + "Eines ist wichtig: Sie liegen in einem Ordner.",
    "quoted": DU + "Das Programm fragt: „Wollen Sie speichern?“",
    "title": DU + "Lies dazu das Buch Was Sie wissen sollten.",
    "model letter": DU * 3 + "Bitte löschen Sie alles. Ich danke Ihnen. Antworten Sie bald.",
    "as much Sie as du": "Der Befehl du zählt Dateien. Damit sparen Sie Platz.",
}


@pytest.mark.parametrize("text", STRAY)
def test_a_sentence_with_a_stray_polite_form_is_one_finding(nlp, text):
    (finding,) = found(nlp, "address_shift", text)
    assert marked(text, [finding]) == text
    assert finding.related.text in ("du", "euch")


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_other_capitals_are_left_alone(nlp, text):
    assert found(nlp, "address_shift", text) == []
