"""Model-written texts. Each silent one is kept so by the guard that names it, and by no other."""

import pytest

FAIR = "Der Flohmarkt beginnt um neun Uhr."
STALLS = "Die Stände stehen auf dem Schulhof."
CAKE = "Die Eltern backen Kuchen."
FILLING = [f"Stand {number} verkauft Bücher." for number in range(11, 24)]

# The repetition is in brackets. The second value tells whether it is offered for deletion.
FAULTY = [
    (f"{FAIR} [{FAIR}] {STALLS}", True),
    (f"{FAIR} {STALLS} [Um neun Uhr beginnt der Flohmarkt.] {CAKE}", True),
    (f"{FAIR} {STALLS} [Der Flohmarkt beginnt übrigens um neun Uhr.]", True),
    (f"{FAIR} {STALLS}\n\n{CAKE} [{FAIR}] Der Eintritt ist frei.", True),
    (f"{FAIR} {STALLS} {CAKE} [{FAIR} {STALLS}]", True),
    (f"{FAIR} {STALLS} {' '.join(FILLING)} [{FAIR} {STALLS}]", True),
    ("Der Eintritt ist frei. Wir öffnen um acht. [Der Eintritt ist frei.]", True),
    ("Bringt bitte feste Schuhe mit! Der Weg ist steil. [Bringt feste Schuhe mit!]", True),
    ("Lüften Sie den Raum täglich. Heizen Sie sparsam. [Lüften Sie täglich den Raum.]", True),
    ("Mia spielt Geige. Sie übt jeden Tag. Der Bogen ist alt. [Sie übt jeden Tag.]", True),
    (f"{FAIR} [{FAIR}] Er endet am Mittag.", True),
    ("Klicken Sie auf das Zahnrad. [Klicken Sie auf das Zahnrad.] Ein Menü erscheint.", True),
    (
        "Das Bad ist montags geschlossen. Die Sauna öffnet. [Am Montag hat das Bad geschlossen.]",
        False,
    ),
    (f"Der große Flohmarkt beginnt um neun Uhr. {STALLS} [{FAIR}]", False),
    (f"{FAIR} {STALLS} [Wie gesagt, der Flohmarkt beginnt um neun Uhr.]", False),
    (f"{FAIR} {STALLS} [{FAIR}] Er endet am Mittag.", False),
    (f"{FAIR} {STALLS} [{FAIR}] Deshalb öffnet die Schule früher.", False),
    (f"{FAIR} {STALLS} [{FAIR}] Das ist früh.", False),
    (f"- {FAIR}\n- [{FAIR}]\n- {STALLS}", False),
    (f"{FAIR} {STALLS} {CAKE} [{FAIR}\n\n{STALLS}] Der Eintritt ist frei.", False),
    (f"{FAIR} „Kommt alle her.“ {CAKE} [{FAIR} „Kommt alle her.“]", False),
]
SILENT = {
    "far apart": f"{FAIR} {' '.join(FILLING)} {FAIR}",
    "another section": f"# Mai\n\n{FAIR}\n\n# Juni\n\n{FAIR}",
    "refrain": f"{FAIR} {STALLS} {FAIR} {CAKE} {FAIR}",
    "question": "Wer baut die Stände auf? Das ist noch offen. Wer baut die Stände auf?",
    "block quotation": f"> {FAIR} {STALLS} {FAIR}",
    "speech": f"Der Rektor rief: „{CAKE} {FAIR} {STALLS} {FAIR} Kommt alle.“",
    "formula": f"Dann gilt $a = b$ für alle Werte. {STALLS} Dann gilt $a = b$ für alle Werte.",
    "no verb": f"Herzlichen Dank an alle Helfer! {CAKE} Herzlichen Dank an alle Helfer!",
    "short": "Paul nickte stumm. Die Tür ging auf. Paul nickte stumm.",
    "step": "Klicken Sie auf Weiter. Wählen Sie einen Ordner. Klicken Sie auf Weiter.",
    "something else": "Die Geige ist alt. Sie klingt sehr warm. Die Flöte ist neu. Sie klingt sehr warm.",
    "a surname": "Anna wohnt in Bonn. Sie ist dort Lehrerin. Kowalski wohnt in Ulm. Sie ist dort Lehrerin.",
    "someone else": "Anna wohnt in Bonn. Sie ist dort Lehrerin. Maria wohnt in Ulm. Sie ist dort Lehrerin.",
}


def found(nlp, text):
    return [f for f in nlp(text)._.coherence.findings if f.code == "repetition"]


@pytest.mark.parametrize(("marked", "can_go"), FAULTY)
def test_a_repetition_is_found_and_deleted_only_where_that_is_safe(nlp, marked, can_go):
    (finding,) = found(nlp, marked.replace("[", "").replace("]", ""))
    assert finding.span.start_char == marked.index("[")
    assert finding.span.end_char == marked.index("]") - 1
    assert finding.replacements == [""] * can_go


@pytest.mark.parametrize("guard", SILENT)
def test_a_sound_text_gets_no_finding(nlp, guard):
    assert found(nlp, SILENT[guard]) == []


@pytest.mark.parametrize("repeated", [(FAIR, FAIR), (CAKE, FAIR)])
def test_only_sentences_in_their_first_order_are_one_finding(nlp, repeated):
    text = " ".join([STALLS, *dict.fromkeys(repeated[::-1]), *repeated])
    assert [finding.span.text for finding in found(nlp, text)] == list(repeated)
