import random

import pytest
from marked import found, marked

DOUBLED = {
    "Hingegen blieb es [jedoch] gleich.": "Hingegen blieb es gleich.",
    "Wir wollen deshalb im Mai [deshalb] umziehen.": "Wir wollen deshalb im Mai umziehen.",
    "Des Weiteren fehlt [darüber hinaus] das Geld.": "Des Weiteren fehlt das Geld.",
    "Denn es fehlt [nämlich] das Geld.": "Denn es fehlt das Geld.",
    "[Aber jedoch] fehlt das Geld.": "Jedoch fehlt das Geld.",
}
SOUND = {
    "other senses": "Deshalb fehlt jedoch das Geld.",
    "idiom": "Aber dennoch fehlt das Geld.",
    "after a comma": "Jedoch fehlt das Geld, allerdings nur im Mai.",
    "two conjuncts": "Zudem fehlen die Stühle und außerdem die Tische.",
    "two clauses without a comma": "Zudem fehlt das Geld die Halle ist außerdem zu klein.",
    "a list": "Jedoch mag sie Äpfel aber auch Birnen.",
    "particle": "Aber es geht doch.",
    "object": "Der Rat ist jedoch dagegen.",
    "darum": "Darum geht es daher im zweiten Teil.",
    "daher": "Folglich kommt der Lärm daher, dass die Wand dünn ist.",
    "within a phrase": "Jedoch schließt der kleine aber feine Laden.",
    "between adverbs": "Jedoch wächst der Verein langsam aber sicher.",
    "quoted": "Der Wirt sagte: „Hingegen blieb es jedoch gleich.“",
}


@pytest.mark.parametrize(("text", "mended"), DOUBLED.items())
def test_one_of_two_connectives_goes(nlp, text, mended):
    (finding,) = found(nlp, "doubled_connective", text)
    assert (marked(text, [finding]), finding.apply()) == (text, mended)


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_connectives_that_each_say_something_stay(nlp, text):
    assert found(nlp, "doubled_connective", text) == []


@pytest.mark.parametrize("seed", range(8))
def test_the_fix_gives_the_sentence_as_it_was_before_the_doubling(nlp, seed):
    rng = random.Random(seed)
    alike = rng.choice([["jedoch", "allerdings"], ["deshalb", "folglich"], ["zudem", "außerdem"]])
    first, second = rng.choices(alike, k=2)
    frame = rng.choice(["{} bleibt der Saal {}leer.", "{} hat der Rat den Plan {}abgelehnt."])
    (finding,) = found(nlp, "doubled_connective", frame.format(first.title(), f"{second} "))
    assert finding.apply() == frame.format(first.title(), "")
    assert ("twice" in finding.message) == (first == second)
