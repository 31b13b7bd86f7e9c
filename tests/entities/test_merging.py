import random

import pytest
from samples import BIOGRAPHY, TEXT, entity_texts
from spacy.tokens import Span

from spacy_coherence.entities.mention import LocalMention
from spacy_coherence.entities.merging import merge
from spacy_coherence.pipeline.standalone import analyse_sentences


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Die Ministerin kam. Sie sprach. Ihr Plan überzeugte.", ["Die Ministerin", "Sie", "Ihr"]),
        (
            "Petra Lindner leitet das Amt. Lindners Plan ist teuer. Frau Lindner schweigt.",
            ["Petra Lindner", "Lindners", "Frau Lindner"],
        ),
        ("Das Bezirksamt hilft Familien. Das Amt hat wenig Geld.", ["Das Bezirksamt", "Das Amt"]),
        (
            "Bürgermeisterin Petra Lindner kam. Die Bürgermeisterin lachte.",
            ["Bürgermeisterin Petra Lindner", "Die Bürgermeisterin"],
        ),
        ("Der Hund jagt die Katze. Sie flieht.", ["die Katze", "Sie"]),
        ("Der Hund jagt die Katzen. Er bellt.", ["Der Hund", "Er"]),
        ("Ich lese ein Buch. Mein Bruder hilft mir.", ["Ich", "Mein", "mir"]),
        ("Zwei Häuser sind alt. Den Häusern fehlt ein Dach.", ["Zwei Häuser", "Den Häusern"]),
        ("Dort steht ein Baum, der alt ist.", ["ein Baum", "der"]),
    ],
)
def test_chains(nlp, text, chain):
    assert chain in entity_texts(nlp(text))


@pytest.mark.parametrize(
    ("text", "lone"),
    [
        ("Petra Lindner kam. Thomas Lindner ging.", "Petra Lindner"),
        ("Das Bezirksamt und das Finanzamt streiten. Das Amt gewinnt.", "Das Amt"),
        ("Der Hund sieht ihn.", "ihn"),
    ],
)
def test_what_must_stay_apart(nlp, text, lone):
    assert [lone] in entity_texts(nlp(text))


def test_expletives_are_no_entity(nlp):
    result = nlp("Es regnet. Es schneit.")._.coherence
    assert result.grid.entities == []
    assert 0 <= result.score <= 1


def test_what_a_mention_knows(nlp):
    result = nlp("Am Montag gab der Chef der Bahn dem Minister einen Brief.")._.coherence
    mentions = [entity.mentions[0] for entity in result.entities]
    assert [(m.span.text, m.field, m.position, m.role, m.case, m.in_pp) for m in mentions] == [
        ("Montag", "VF", 1, "other", "dat", True),
        ("der Chef der Bahn", "MF", 2, "subj", "nom", False),
        ("der Bahn", "MF", 3, "other", "gen", False),
        ("dem Minister", "MF", 4, "obj", "dat", False),
        ("einen Brief", "MF", 5, "obj", "acc", False),
    ]


def test_order_free_entities_are_the_same_in_any_order(nlp):
    extra = [
        "Paul Kessler malte auch.",
        "Die Kunstakademie brannte.",
        "Die Akademie blieb.",
        "Der Verleger schwieg.",
    ]
    utterances = analyse_sentences(nlp, BIOGRAPHY + extra)

    def partition(order):
        entities = merge([utterances[i].mentions for i in order], order_free=True).entities
        groups = {}
        for i, row in zip(order, entities, strict=True):
            for k, entity in enumerate(row):
                groups.setdefault(entity, set()).add((i, k))
        return set(map(frozenset, groups.values()))

    expected = partition(range(len(utterances)))
    assert any(len(group) > 1 for group in expected)
    for seed in range(20):
        assert (
            partition(random.Random(seed).sample(range(len(utterances)), len(utterances)))
            == expected
        )


def test_given_chains_replace_the_mergers_own(nlp):
    doc = nlp.make_doc(TEXT)
    words = [token.text for token in doc]
    town, verb = words.index("Görlitz"), words.index("starb")
    doc.spans["coref_clusters_1"] = [
        Span(doc, 0, 2),
        Span(doc, town - 1, town + 1),
        Span(doc, verb, verb + 1),
    ]
    chains = [chain for chain in entity_texts(nlp(doc)) if len(chain) > 1]
    assert chains == [["Marta Kessler", "Görlitz", "starb"]]


@pytest.mark.parametrize("seed", range(10))
def test_a_surname_belongs_to_its_latest_bearer(seed):
    rng = random.Random(seed)
    people = [(first, last) for first in ("Anna", "Otto", "Eva") for last in ("Roth", "Lenz")]
    names = people + [rng.choice(people)[rng.randrange(2) :] for _ in range(20)]
    mentions = [[LocalMention(0, 0, 1, "name", name[-1], names=name)] for name in names]
    entities = [row[0] for row in merge(mentions).entities]
    latest = {}
    for name, entity in zip(names, entities, strict=True):
        if len(name) == 2:
            latest[name[-1]] = entity
        assert entity == latest[name[-1]]
    assert len(set(entities)) == len(people)
