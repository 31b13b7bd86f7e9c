import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.score.models.link.profile import AGREEMENTS, NEEDS, Trait
from spacy_coherence.score.models.link.surface import surface_profile


def words_with(trait, text):
    profile = surface_profile(text)
    return [word for word, bits in zip(profile.words, profile.traits, strict=True) if bits & trait]


@pytest.mark.parametrize(
    ("text", "vorfeld"),
    [
        ("Die schmale Brücke verbindet zwei Ufer.", ["schmale", "Brücke"]),
        ("Nach dem langen Winter ist der Weg frei.", ["langen", "Winter"]),
        ("Deshalb prüft der Rat die Rechnung.", []),
        ("„Der Bus kam spät“, sagte sie.", ["Bus"]),
    ],
)
def test_the_vorfeld_ends_at_the_finite_verb(text, vorfeld):
    assert words_with(Trait.VORFELD, text) == vorfeld


def test_articles_and_prepositions_mark_their_nouns():
    text = "Der Hund fand einen alten Knochen hinter diesem Zaun."
    assert words_with(Trait.DEFINITE, text) == words_with(Trait.SUBJECT, text) == ["Hund"]
    assert words_with(Trait.INDEFINITE, text) == ["Knochen"]
    assert words_with(Trait.IN_PP, text) == words_with(Trait.DEMONSTRATIVE, text) == ["Zaun"]


def test_a_pronoun_asks_for_its_gender():
    needs = surface_profile("Gestern kam er.").agreement[NEEDS.index("personal")]
    assert [gender for gender, wanted in zip(AGREEMENTS, needs, strict=True) if wanted] == ["Masc"]


def test_spaces_around_punctuation_and_the_style_of_quotes_do_not_count():
    raw, tokenised = map(surface_profile, ("„Ja“, sagt Anna (12).", '" Ja " , sagt Anna ( 12 ) .'))
    assert raw.cues.tolist() == tokenised.cues.tolist()


@given(st.text())
def test_any_text_has_a_profile(text):
    profile = surface_profile(text)
    assert len(profile.keys) == len(profile.traits) == len(profile.words) > 0
