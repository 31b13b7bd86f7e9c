"""What the components leave on a Doc for each other, and the view that is kept there."""

import gc
import pickle
import weakref

import pytest
import spacy
from samples import TEXT
from spacy.tokens import Doc

from spacy_coherence.entities.resolver import Resolver
from spacy_coherence.support.notes import notes_on

FAULTY = TEXT.replace("Sie wurde", "Er wurde")


def test_the_pronouns_are_resolved_once(nlp, monkeypatch):
    calls, read = [], Resolver.read
    monkeypatch.setattr(Resolver, "read", lambda *given: calls.append(given) or read(*given))
    assert nlp(FAULTY)._.coherence.findings
    assert len(calls) == 1


@pytest.mark.filterwarnings("error")
def test_a_doc_that_is_saved_between_the_components_gets_the_same_result(nlp):
    halfway = nlp(FAULTY, disable=["coherence"])
    restored = Doc(nlp.vocab).from_bytes(halfway.to_bytes())
    for doc in (restored, halfway.copy(), halfway):
        scored = nlp.get_pipe("coherence")(doc)
        assert scored._.coherence.to_dict() == nlp(FAULTY)._.coherence.to_dict()


def test_notes_are_neither_copied_nor_pickled():
    doc = spacy.blank("de")("Es regnet.")
    notes_on(doc)["unfit"] = (word for word in doc)
    assert notes_on(doc.copy()) == notes_on(pickle.loads(pickle.dumps(doc))) == {}
    assert list(notes_on(doc)) == ["unfit"]


def test_the_view_is_built_once_and_follows_the_doc(nlp):
    doc = nlp(TEXT)
    first = doc._.coherence
    assert doc._.coherence is first and doc._.coherence.links is first.links
    assert doc.copy()._.coherence.doc is not doc
    rescored = nlp.get_pipe("coherence")(doc)._.coherence
    assert rescored is not first
    texts = [sentence.text for sentence in rescored.sentences]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert [sentence.text for sentence in doc._.coherence.sentences] == texts


def test_a_doc_is_freed_with_its_view(nlp):
    doc = nlp(TEXT)
    assert doc._.coherence.links
    alive = weakref.ref(doc)
    del doc
    gc.collect()
    assert alive() is None
