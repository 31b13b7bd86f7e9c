"""Each check's example, and model-written sound texts that look like them."""

from unittest.mock import patch

import pytest

from spacy_coherence.findings.registry import CHECKS, Selection

EXAMPLES = {code: check.example for code, check in CHECKS.items()}

SOUND = [
    "Die Probe fällt am Freitag aus. Der Saal bleibt geschlossen. Bitte übt eure Stimmen zu Hause. Die Noten bekommt ihr morgen.",
    "Die Ware ist verschickt. Sie bekommen sie am Montag.",
    "Der Techniker kommt morgen. Ihre Heizung wird dann geprüft. Ihnen entstehen keine Kosten.",
    "Sie erhalten heute unser Angebot. Es gilt bis Ende Mai.",
    "Die Richterin fuhr nach Ulm. Sie hielt dort einen Vortrag.",
    "Auf der Insel gibt es eine Post. Dort kann man seine Briefe abgeben.",
    "Jeder kennt ihn: den Ärger am Montag. Die Woche beginnt oft mit einem Stau.",
    "Die Pumpe läuft leise. Die Pumpe läuft nicht leise.",
    "Das Zimmer kostet 80 Euro. Das Zimmer kostet 95 Euro.",
    'Lisa kam nach Hause. Sie zog die Schuhe aus. "Ich bin müde", sagte sie. Dann ging sie ins Bett.',
    "Die Burg entstand im Jahr 1250. Ein Brand zerstörte sie 1689. Heute ist sie ein Museum.",
    "Tom saß am Fenster. Er hatte den Brief am Morgen gelesen. Nun wartete er auf eine Antwort.",
]


def selecting(nlp, **choice):
    return patch.object(nlp.get_pipe("coherence"), "selection", Selection(**choice))


def proofreading(nlp, is_on=True):
    if is_on:
        pytest.importorskip("onnxruntime")
    return patch.object(nlp.get_pipe("coherence"), "proofread", is_on)
