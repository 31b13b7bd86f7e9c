"""Two model-written texts in a row, and what announces a change of topic."""

from types import SimpleNamespace

import numpy as np
import pytest
from suspects import suspects_in

STORKS = [
    "Störche überwintern in Afrika.",
    "Im Frühling kehren die Störche zu ihren Nestern zurück.",
    "Ein Storch frisst Frösche, Mäuse und Insekten.",
    "Die jungen Vögel verlassen das Nest im Juli.",
]
TAXES = [
    "Die Steuererklärung geht an das Finanzamt.",
    "Das Finanzamt prüft die Belege und das Einkommen.",
    "Der Bescheid nennt die Höhe der Steuer.",
    "Gegen den Bescheid ist ein Einspruch möglich.",
]
FIRST, SECOND = " ".join(STORKS), " ".join(TAXES)


def test_the_seam_is_found_once(nlp):
    (finding,) = nlp(f"{FIRST} {SECOND}")._.coherence.findings
    assert (finding.code, finding.replacements) == ("topic_shift", [])
    assert (finding.related.text, finding.span.text) == (STORKS[-1], TAXES[0])


GUARDED = {
    "heading": f"{FIRST}\n\n# Steuern\n\n{SECOND}",
    "short text": " ".join(STORKS[:2] + TAXES[:2]),
    "list": FIRST + "\n\n" + "\n".join(f"- {sentence}" for sentence in TAXES),
    "transition": f"{FIRST} Außerdem geht die Steuererklärung an das Finanzamt. "
    + " ".join(TAXES[1:]),
}


def seam_before_the_taxes(sentences):
    return SimpleNamespace(seams=np.array([9.0 * ("Steuererklärung" in s) for s in sentences[1:]]))


@pytest.mark.parametrize("guard", [*GUARDED, None])
def test_a_guard_overrules_the_score(nlp, guard):
    text = GUARDED.get(guard, f"{FIRST} {SECOND}")
    suspects = suspects_in(nlp, "topic_shift", text, seam_before_the_taxes)
    assert suspects == ([] if guard else ["Die Steuererklärung geht"])


def test_one_topic_has_no_seam(nlp):
    assert "topic_shift" not in [f.code for f in nlp(f"{FIRST} {FIRST}")._.coherence.findings]
