import pytest
from marked import found, marked

FILLER = "Die Halle steht am Fluss. " * 12
OPEN = {
    "zum anderen": "Wir ziehen um. [Zum einen] ist die Halle zu klein. Der Umzug ist im Mai.",
    "zum anderen, before a plural": "Dafür fehlen [zum einen] Stühle. Der Umzug ist im Mai.",
    "andererseits": "Das Gerät ist [einerseits] billig. Wir kaufen es morgen.",
    "zweitens": "Das hat Gründe. [Erstens] fehlt das Geld. Wir warten bis Mai.",
    "oder": "Man kann [entweder] den Bus nehmen. Die Fahrt dauert eine Stunde.",
    "als auch": "Wir laden [sowohl] Eltern sowie Lehrer ein. Sie kommen als Gäste.",
    "noch": "Der Raum hat [weder] Fenster oder Türen.",
}
SOUND = {
    "in the sentence": "Wir laden sowohl Eltern als auch Lehrer ein.",
    "wie": "Wir laden sowohl Eltern wie Lehrer ein.",
    "much later": f"Zum einen ist die Halle klein. {FILLER}Zum anderen ist sie teuer.",
    "another second half": "Zum einen ist die Halle klein. Andererseits ist sie billig.",
    "aber auch": "Die Halle ist zum einen klein, aber auch teuer.",
    "in the next sentence": "Zum einen ist die Halle klein. Sie ist im Winter zudem kalt.",
    "opening a sentence": "Zum einen ist die Halle klein. Das stört. Ein weiterer Grund ist Lärm.",
    "literal": "Wir gehen bis zum einen Ende der Halle.",
    "any noun": "Die Schafe liefen zum einen Gatter hinaus.",
    "with an adjective": "Wir fahren zum einen kleinen Hafen der Insel.",
    "quoted": "Der Wirt sagte nur: „Zum einen fehlt das Geld.“ Dann ging er.",
    "after a formula": (
        "Die Spannung hängt, wie man weiß, sowohl von der folgenden Länge ab:\n\n$$l = 2r$$\n\n"
        "Als auch vom Strom, der fließt."
    ),
    "counted by a list": "Erstens fehlt das Geld.\n\n- Die Halle ist zu klein.",
    "oder in the next sentence": "Entweder fahren wir mit dem Bus. Oder wir gehen zu Fuß.",
}


@pytest.mark.parametrize(("second", "text"), OPEN.items(), ids=OPEN)
def test_an_open_pair_names_its_missing_half(nlp, second, text):
    (finding,) = found(nlp, "open_pair", text)
    assert marked(text, [finding]) == text
    assert f"'{second.partition(',')[0]}'" in finding.message and not finding.replacements


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_pair_that_is_taken_up_is_left_alone(nlp, text):
    assert found(nlp, "open_pair", text) == []


def test_a_second_half_before_the_first_does_not_close_it(nlp):
    text = "Als Gäste laden wir [sowohl] Eltern und Lehrer ein."
    assert marked(text, found(nlp, "open_pair", text)) == text
