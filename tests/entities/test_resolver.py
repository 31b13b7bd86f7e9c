import random

import numpy as np
import pytest
from samples import entity_texts

from spacy_coherence.entities.network import Network
from spacy_coherence.entities.resolver import Resolver, shipped_resolver
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.training import resolver as training
from spacy_coherence.support import weights


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Die Stadt baut ein Freibad. Es soll im Mai öffnen.", ["ein Freibad", "Es"]),
        ("Paul traf Miriam. Sie trug einen Hut.", ["Miriam", "Sie"]),
        ("Miriam traf Paul. Er trug einen Hut.", ["Paul", "Er"]),
        ("In seiner Rede lobte der Trainer die Abwehr.", ["seiner", "der Trainer"]),
        ("Alle Politiker lügen, sobald sie die Macht riechen.", ["Alle Politiker", "sie"]),
        ("Nora ist eine Ärztin. Sie lebt in Ulm.", ["Nora", "Sie"]),
    ],
)
def test_a_pronoun_is_tied_to_its_noun(nlp, text, chain):
    assert chain in entity_texts(nlp(text))


@pytest.mark.parametrize("place", ["Kiel", "Jena", "Portugal"])
def test_a_place_is_not_a_man(nlp, place):
    chains = entity_texts(nlp(f"Die Sängerin reiste nach {place}. Er sprach dort über Musik."))
    assert [place] in chains


def test_the_reader_is_not_a_missing_antecedent(nlp):
    def open_pronouns(*sentences):
        return shipped_resolver().merge(analyse_sentences(nlp, sentences)).unresolved

    assert open_pronouns("Der Brief ist fertig.", "Sie erhalten Post.") == []
    assert open_pronouns("Der Brief ist fertig.", "Sie erhält Post.") == [(1, 0)]


@pytest.mark.parametrize("looked_at", ["Arzt", "Lehrer"])
def test_attention_shifts_the_chances_among_the_candidates(nlp, looked_at):
    text = analyse_sentences(nlp, ["Eva sah, wie der Arzt den Lehrer traf.", "Er lachte."])
    words = text[0].sentence.words

    def attention(_, others):
        return np.array([{looked_at: -1, "Eva": np.nan}.get(words[i], -9) for _, i in others])

    plain, attended = (shipped_resolver().read(text, given) for given in (None, attention))
    before, (pronoun,) = attended.merged.entities
    assert text[0].mentions[before.index(pronoun)].label == looked_at
    assert attended.weighings[1, 0].chances.sum() == pytest.approx(
        plain.weighings[1, 0].chances.sum()
    )


def test_another_order_is_read_anew(nlp):
    first, man, pronoun = analyse_sentences(nlp, ["Es regnet.", "Ein Mann kommt.", "Er friert."])
    resolver = shipped_resolver()
    assert resolver.merge([first, man, pronoun]).unresolved == []
    assert resolver.merge([first, pronoun, man]).unresolved == [(1, 0)]


@pytest.fixture(scope="module")
def stories(nlp):
    """Here, against all usage, a pronoun always takes up the object."""
    nouns = {"er": ("Der Hund", "den Hund"), "sie": ("Die Katze", "die Katze")}
    sentences = [f"{nouns[a][0]} sieht {nouns[b][1]}." for a in nouns for b in nouns]
    parsed = analyse_sentences(nlp, [*sentences, "Dann schläft er.", "Dann schläft sie."])
    both = analyse_sentences(nlp, ["Der Bär sieht den Hund."])[0]
    texts = [[parsed[1], parsed[5]], [parsed[2], parsed[4]]]
    return random.Random(0).choices(texts, k=1500), [both, parsed[4]]


def test_the_antecedent_is_learned_from_genders_alone(stories):
    texts, unseen = stories
    trained = training.fit_resolver(texts, shipped_resolver().describer.nouns)
    restored = Resolver.from_state(weights.loads(weights.dumps(trained.to_state())))
    assert restored.merge(unseen).entities == [[0, 1], [1]]
    assert shipped_resolver().merge(unseen).entities == [[0, 1], [0]]


def test_the_gradient_is_that_of_the_loss(stories):
    rng, resolver = np.random.default_rng(0), shipped_resolver()
    network = Network(**{name: a.astype(float) for name, a in vars(resolver.network).items()})
    (batch,) = training.batches_of(resolver.describer, network, stories[0][:6], rng)
    loss, gradient = training.loss_and_gradient(network, batch)
    for name in ("pairs", "output", "genders", "hints"):
        step = rng.normal(0, 1e-7, getattr(network, name).shape)
        moved = Network(**vars(network) | {name: getattr(network, name) + step})
        change = training.loss_and_gradient(moved, batch)[0] - loss
        assert change == pytest.approx((getattr(gradient, name) * step).sum(), rel=1e-2, abs=1e-12)


def test_a_heap_of_pronouns_is_not_weighed(nlp):
    text = analyse_sentences(nlp, ["Anna kam.", "Sie lachte.", "Er" + " sie ihn ihm" * 40 + "."])
    assert [row for row, _ in shipped_resolver().read(text).weighings] == [1]
