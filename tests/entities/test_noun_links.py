"""Chains between nouns and names, with the shipped weights."""

import pytest
from samples import entity_texts
from spacy.tokens import Doc

from spacy_coherence.entities.resolver import Resolver, shipped_resolver
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.training.kinds import fit_kinds


def chains(doc):
    return [chain for chain in entity_texts(doc) if chain[1:]]


@pytest.mark.parametrize(
    "marked",
    [
        "[Bundesminister Karl Brandt] flog nach Rom. [Der Minister] traf dort den Präsidenten.",
        "[Merkel] flog nach Rom. [Die Kanzlerin] sprach dort über Energie.",
        "[Das Technische Hilfswerk] rückte an. [Das THW] pumpte Keller leer.",
        "[Die Europäische Union] berät heute. [Die EU] will Zölle senken.",
        "[Bosch] schließt ein Werk. [Das Unternehmen] muss sparen.",
        "[Porsche] meldet Verluste. [Der Konzern] entlässt Leute.",
        "Wir fuhren nach [Erfurt]. [Die Stadt] gefiel uns.",
        "[Ein Dackel] lief auf die Straße. [Das Tier] blieb unverletzt.",
        "[Das Heimatmuseum] öffnet im Mai. Es regnet oft. Viele kommen trotzdem. Niemand klagt. [Das Museum] wächst.",
        "[Ein Lehrer] kam herein. [Der Lehrer] grüßte.",
        "[Brandts Vorgänger] hatte den Plan gestoppt. [Er] hielt die Kosten für zu hoch.",
        "[Lena und Tom] flogen nach Oslo. [Sie] mieteten dort ein Boot.",
        "[Der Hund, die Katze und die Maus] liefen fort. Dann schliefen [sie].",
    ],
)
def test_the_marked_mentions_are_one_entity(nlp, marked):
    wanted = [part.partition("]")[0] for part in marked.split("[")[1:]]
    assert wanted in chains(nlp(marked.replace("[", "").replace("]", "")))


@pytest.mark.parametrize(
    "text",
    [
        "Eine Frau saß im Zug. Eine andere Frau stand im Gang.",
        "Ein Zug fuhr ein. Der nächste Zug fiel aus.",
        "Die linke Tür klemmt. Die rechte Tür quietscht.",
        "Der Erfolg blieb aus. Der Erfolg des Gegners wuchs.",
        "Ein Hund bellte. Die Hunde schliefen.",
        "Peter lief nach Hause. Der Trainer war krank.",
        "Minister Brandt kam zu spät. Der Präsident wartete.",
        "Angela Merkel kam zu spät. Der Minister wartete schon.",
        "Bosch verklagt den Konzern.",
        "Erfurt wächst. Der Konzern baut.",
    ],
)
def test_other_things_stay_apart(nlp, text):
    assert chains(nlp(text)) == []


def test_a_coordination_is_an_entity_beside_its_members(nlp):
    doc = nlp("Lena und Tom flogen nach Oslo. Sie mieteten ein Boot. Lena steuerte.")
    assert chains(doc) == [["Lena", "Lena"], ["Lena und Tom", "Sie"]]
    spans = [[span.text for span in chain] for chain in doc._.merger_chains]
    assert spans == entity_texts(doc)
    (entity,) = doc._.coherence.links[0].entities
    assert entity.name == "Lena und Tom"
    again = nlp.get_pipe("coherence")(Doc(nlp.vocab).from_bytes(doc.to_bytes()))
    assert again._.coherence.to_dict() == doc._.coherence.to_dict()


def test_weights_without_kinds_merge_by_lemma_as_they_did(nlp):
    text = analyse_sentences(nlp, ["Eine Frau saß.", "Eine andere Frau stand."])
    state = shipped_resolver().to_state()
    del state["kinds"]
    assert Resolver.from_state(state).merge(text).entities == [[0], [0]]
    assert shipped_resolver().merge(text).entities == [[0], [1]]


def test_kinds_and_titles_are_learned_from_what_texts_say(nlp, monkeypatch):
    monkeypatch.setattr("spacy_coherence.research.training.nouns._MOST_WORDS", 100)
    said = [
        "Die Insel Quorvia liegt im Norden.",
        "Quorvia ist eine Insel.",
        "Der Lehrer Karl Brandt kam.",
        "Der Lehrer Otto Keller ging.",
        "Sein Bruder Karl Brandt kam.",
        "Ihr Bruder Otto Keller ging.",
    ]
    kinds = fit_kinds(nlp.vocab, shipped_resolver().describer.nouns, [analyse_sentences(nlp, said)])
    assert kinds.of("quorvia", is_name=True) == "island"
    assert kinds.is_title("musiklehrerin") and not kinds.is_title("bruder")
