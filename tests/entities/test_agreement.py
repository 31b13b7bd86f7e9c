import pytest

from spacy_coherence.entities.agreement import agreement
from spacy_coherence.entities.forms import pronoun_at
from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.pipeline.standalone import analyse_sentences


@pytest.mark.parametrize(
    ("sentence", "rivals"),
    [
        ("Heute kommt sie zu uns.", ["er", "es"]),
        ("Heute kommen sie zu uns.", None),
        ("Wir rufen sie morgen an.", ["es", "ihn"]),
        ("Wir warten auf sie.", ["ihn"]),
        ("Wir sprechen mit ihr.", ["ihm", "ihnen"]),
        ("Wir danken Ihnen sehr.", None),
        ("Morgen bekommt ihr die Noten.", None),
        ("Der Bus steht vor ihrem Haus.", ["seinem"]),
        ("Dort steht das Haus, in dem wir wohnen.", ["denen", "der"]),
        ("Dort stehen Häuser, welches alt sind.", ["welche"]),
        ("Wir kennen diese Stadt.", None),
    ],
)
def test_the_rivals_are_grammatical_in_their_place(nlp, sentence, rivals):
    parsed = analyse_sentences(nlp, [sentence])[0].sentence
    pronouns = filter(None, (pronoun_at(parsed, index) for index in range(len(parsed))))
    assert [pronoun.rival_forms for pronoun in pronouns] == ([rivals] if rivals else [])


@pytest.mark.parametrize(
    ("sentence", "possible"),
    [
        ("Der Lehrer schläft.", "Masc"),
        ("Die Lehrer schlafen.", "Plur"),
        ("Wir sehen das Fenster.", "Neut"),
        ("Wir sehen Fenster.", "Neut Plur"),
        ("Dort steht ein kleiner Quux.", "Masc"),
        ("Dort liegt einen Gegend.", "Fem Masc"),
        ("Dort steht ein Berliner Museum.", "Neut"),
        ("Das Mädchen schläft.", "Fem Neut"),
        ("Der Hund und die Katze schlafen.", "Masc Plur"),
        ("Wir fahren nach Italien.", "Neut"),
    ],
)
def test_the_genders_that_can_take_a_noun_up(nlp, sentence, possible):
    (utterance,) = analyse_sentences(nlp, [sentence])
    noun = next(mention for mention in utterance.mentions if not mention.is_pronoun)
    found = agreement(utterance.sentence, noun, shipped_resolver().describer.nouns)
    assert sorted(found.possible) == possible.split()


@pytest.mark.parametrize("title", ["Frau", "Herr"])
@pytest.mark.parametrize("name", ["Weber", "Richter", "Jäger", "Dr. Sommer", "Müller-Lang"])
def test_a_name_and_its_title_are_one_mention(nlp, title, name):
    doc = nlp(f"{title} {name} kommt.")
    (mention,) = doc.spans["mentions"]
    assert (mention.text, mention.label_) == (f"{title} {name}", "name")
