import random
from itertools import combinations

import pytest

from spacy_coherence.entities.detectors.repetition import find_repetitions
from spacy_coherence.text.plain import read_text

FERRY = "Die Fähre legt jeden Morgen um sieben Uhr von Kiel nach Oslo mit vielen Gästen an Bord ab."
SAME = [
    (FERRY, FERRY.upper(), True),
    (FERRY, FERRY.replace("legt", "legt übrigens"), True),
    (FERRY, FERRY.replace("vielen ", ""), False),
    (FERRY, FERRY.replace("legt", "legt pünktlich"), False),
    ("Heute kommt Paul.", "Paul kommt heute.", True),
    ("Ja.", "Ja!", True),
]
DIFFERENT = {
    "denied": (FERRY, FERRY.replace("legt", "legt nicht")),
    "no longer denied": (FERRY.replace("legt", "legt nie"), FERRY),
    "asked": (FERRY.replace(".", "?"), FERRY),
    "a condition": ("Falls der Bus heute pünktlich kommt.", "Der Bus kommt heute pünktlich."),
    "once more": (FERRY, FERRY.replace("legt", "legt wieder")),
    "another word": (FERRY, FERRY.replace(" um ", " vor ")),
    "a number more": (FERRY, FERRY.replace("Uhr", "Uhr 15")),
    "a noun more": (FERRY, FERRY.replace("Gästen", "Gästen, Autos")),
    "much more": ("Die Fähre legt ab.", "Die Fähre legt langsam ab."),
    "much less": (FERRY, "Die Fähre legt ab."),
    "exchanged": (FERRY, FERRY.replace("Kiel nach Oslo", "Oslo nach Kiel")),
    "a sign": ("Es gilt a < b.", "Es gilt a > b."),
}
VOTE, OPEN = "Der Antrag wird einstimmig angenommen.", "Die Frage bleibt offen."
FORMULAS = {
    "sections": f"# Kasse\n\n{OPEN} Ute berichtet.\n\n# Fest\n\n{OPEN} Jan plant.",
    "vote": f"Ute will streichen. {VOTE} Jan will feiern. {VOTE} Die Sitzung endet.",
    "closing": f"Ute berichtet. {OPEN}\n\nJan plant. {OPEN}",
    "items": f"- {OPEN} Ute berichtet.\n- {OPEN} Jan plant.",
}
NO_FORMULAS = {
    "a section with little else": f"# A\n\n{OPEN} {VOTE} {FERRY}\n\n# B\n\n{OPEN} {VOTE} {FERRY} Gut.",
    "nothing new between": f"Ute will streichen. {VOTE} {VOTE}",
    "one paragraph": f"{OPEN} Ute berichtet. {OPEN}",
    "only one closes": f"{OPEN} Ute berichtet.\n\nJan plant. {OPEN}",
    "long": f"Ute reist. {FERRY}\n\nJan plant. {FERRY}",
}


@pytest.mark.parametrize(("first", "second", "is_copy"), SAME)
def test_the_same_words_are_a_repetition(first, second, is_copy):
    (found,) = find_repetitions([first, "Es regnet.", second])
    assert found[:3] == (2, 0, is_copy)


@pytest.mark.parametrize("difference", DIFFERENT)
def test_a_small_difference_in_meaning_is_none(difference):
    assert find_repetitions(DIFFERENT[difference]) == []


@pytest.mark.parametrize("kind", FORMULAS | NO_FORMULAS)
def test_the_layout_excuses_formulas_only(kind):
    sentences = read_text((FORMULAS | NO_FORMULAS)[kind]).sentences
    texts = [sentence.text for sentence in sentences]
    assert find_repetitions(texts)
    assert (find_repetitions(texts, sentences) == []) == (kind in FORMULAS)


def test_an_exact_copy_is_found_at_any_distance():
    rng = random.Random(0)
    pool = [" ".join(words) for words in combinations("abcdefghijk", 4)]
    sentences = rng.choices(pool, k=600)
    expected = [row for row, sentence in enumerate(sentences) if sentence in sentences[:row]]
    found = find_repetitions(sentences)
    assert [repetition.sentence for repetition in found] == expected
    assert all(sentences[r.earlier] == sentences[r.sentence] for r in found)
