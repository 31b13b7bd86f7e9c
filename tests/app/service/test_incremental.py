import random

import pytest
from samples import BIOGRAPHY, STRANGER, TEXT

from spacy_coherence.app.service import incremental
from spacy_coherence.app.service.incremental import IncrementalPipeline

INSERTIONS = [
    "\n\n",
    "\n\n# Später\n\n",
    ". ",
    " sie ",
    ": ",
    "\n",
    " z. B. ",
    "*",
    "\n\n> ",
    f" {STRANGER} ",
    f" {BIOGRAPHY[1]} ",
]


def analysis(doc):
    return (
        doc._.coherence.to_dict(),
        [(t.lemma_, t.tag_, str(t.morph), t.dep_, t.head.i, t._.field) for t in doc],
    )


@pytest.mark.parametrize("room", [100, 10_000])
def test_after_any_edits_it_gives_what_the_pipeline_gives(nlp, monkeypatch, room):
    monkeypatch.setattr(incremental, "_MOST_TOKENS", room)
    rng, analyse, text = random.Random(room), IncrementalPipeline(nlp), TEXT
    nlp(text)
    for _ in range(15):
        start = rng.choice([i for i, character in enumerate(text) if character == " "])
        text = text[:start] + rng.choice(INSERTIONS) + text[start + rng.choice([1, 1, 4, 30]) :]
        with nlp.memory_zone():
            found = analysis(analyse(text))
        assert found == analysis(nlp(text))


@pytest.mark.parametrize("mark", ["> ", "- "])
def test_a_paragraph_that_changes_its_kind_is_read_as_that(nlp, mark):
    text = "Der Web-Client startet.\n\n{}Er ist neu. Der Webclient lädt die Daten."
    analyse = IncrementalPipeline(nlp)
    for edited in map(text.format, ("", mark, "")):
        assert analysis(analyse(edited)) == analysis(nlp(edited))


def test_only_the_sentences_at_an_edit_are_parsed_again(nlp):
    parsed = []

    class Spy:
        pipe_names, get_pipe_meta, make_doc = nlp.pipe_names, nlp.get_pipe_meta, nlp.make_doc
        pipeline = tuple(
            (name, (lambda doc, c=c: parsed.append(doc.text) or c(doc)) if name == "parser" else c)
            for name, c in nlp.pipeline
        )

    analyse = IncrementalPipeline(Spy)
    analyse(TEXT)
    analyse(TEXT)
    analyse(TEXT.replace("langer Krankheit", "kurzer Krankheit"))
    assert parsed[0] == TEXT
    assert len(parsed) == 2
    assert "kurzer" in parsed[1]
    assert len(parsed[1]) < len(TEXT) / 2


def test_a_pipeline_without_our_front_is_run_as_it_is(pieces):
    assert analysis(IncrementalPipeline(pieces)(TEXT)) == analysis(pieces(TEXT))
