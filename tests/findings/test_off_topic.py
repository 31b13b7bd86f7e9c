"""Stray sentences in model-written texts, and what only looks like one."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from suspects import suspects_in

BEFORE, AFTER = (
    "Störche überwintern in Afrika. Im Frühling kehren die Störche zu ihren Nestern zurück.",
    "Ein Storch frisst Frösche, Mäuse und Insekten. Die jungen Vögel verlassen das Nest im Juli.",
)
STRAY = "Der Vermieter muss die Nebenkosten der Wohnung jährlich abrechnen."


def around(middle):
    return f"{BEFORE} {middle} {AFTER}"


def test_a_stray_is_asked_about_and_never_offered_for_deletion(nlp):
    (finding,) = nlp(around(STRAY))._.coherence.findings
    assert (finding.code, finding.span.text, finding.replacements) == ("off_topic", STRAY, [])
    assert "?" in finding.message and "elete" not in finding.message


GUARDED = {
    "the opening": f"{STRAY} {BEFORE} {AFTER}",
    "heading": f"{BEFORE}\n\n# Recht\n\n{STRAY} {BEFORE} {AFTER}",
    "short text": f"{BEFORE} {STRAY} Ein Storch frisst Frösche.",
    "a noun that comes again": around(STRAY) + "\n\n# Recht\n\nJede Wohnung kostet Geld.",
    "one noun": around("Der Vermieter muss jährlich abrechnen."),
    "quotation": around(f"„Das steht fest. {STRAY} So ist es.“"),
    "list item": around(f"\n\n- {STRAY}\n\n"),
    "question": around(STRAY.replace(".", "?")),
    "formula": around(STRAY.replace("jährlich", "mit $x$")),
    "pronoun": around("Sie beschäftigen den Vermieter einer Wohnung."),
    "subject": around("Beim Vermieter rechnen sie die Nebenkosten der Wohnung ab."),
    "demonstrative": around("Der Vermieter muss diese Nebenkosten jährlich abrechnen."),
    "connective": around("Deshalb muss der Vermieter die Nebenkosten jährlich abrechnen."),
    "example": around("Der Vermieter muss beispielsweise die Nebenkosten jährlich abrechnen."),
}


def landlord_is_stray(sentences, belonging=-5.0):
    strays = np.array([9.0 * ("Vermieter" in words) for words in sentences])
    evidence = SimpleNamespace(belonging=np.full(len(sentences), belonging))
    return SimpleNamespace(strays=strays, evidence=evidence)


def test_a_sentence_with_relatives_in_the_text_is_no_stray(nlp):
    assess = partial(landlord_is_stray, belonging=-0.5)
    assert suspects_in(nlp, "off_topic", around(STRAY), assess) == []


@pytest.mark.parametrize("guard", [*GUARDED, None])
def test_a_guard_overrules_the_score(nlp, guard):
    suspects = suspects_in(nlp, "off_topic", GUARDED.get(guard, around(STRAY)), landlord_is_stray)
    assert suspects == ([] if guard else ["Der Vermieter muss"])


@pytest.mark.parametrize(
    "middle",
    [
        "Die Küken schlüpfen nach einer langen Brut aus den Eiern.",
        "Der Vermieter der Wiese füttert Reiher, Enten und Schwalben.",
        "Man spricht in der Fachsprache von Philopatrie.",
        "Die Fögel hat grose Flügl und lange Schnabl.",
    ],
)
def test_new_words_alone_make_no_stray(nlp, middle):
    assert "off_topic" not in [f.code for f in nlp(around(middle))._.coherence.findings]
