"""Texts written for the tests."""

import random
from pathlib import Path

import numpy as np

from spacy_coherence.score.models.topic import GRAM_BUCKETS, WIDTH, TopicLexicon, TopicTable
from spacy_coherence.text.sentence import Sentence

ROOT = Path(__file__).parent.parent
FIXTURES = Path(__file__).parent / "fixtures"

BIOGRAPHY = [
    "Marta Kessler war eine deutsche Malerin und Bildhauerin.",
    "Sie wurde 1871 als Tochter eines Uhrmachers in Görlitz geboren.",
    "Nach der Schule studierte Kessler an einer Akademie in Dresden.",
    "Dort lernte sie den Verleger Otto Brandt kennen, den sie 1899 heiratete.",
    "Das Paar zog 1905 nach München, wo Kessler ein Atelier eröffnete.",
    "In diesem Atelier entstanden ihre bekanntesten Bilder.",
    "Kessler starb 1948 nach langer Krankheit.",
]
TEXT = " ".join(BIOGRAPHY)
HARBOUR = [
    "Die Stadt Husum will ihren alten Hafen ausbaggern lassen.",
    "In dem Becken hat sich über die Jahre viel Schlick abgesetzt.",
    "Größere Kutter können den Hafen deshalb nur noch bei Flut anlaufen.",
    "Die Fischer fordern schon lange eine tiefere Fahrrinne.",
    "Nun sollen die Bagger im Herbst mit der Arbeit beginnen.",
    "Die Kosten von zwei Millionen Euro teilen sich Stadt und Land.",
]
STRANGER = "Der Motor verbraucht etwa sechs Liter Diesel auf hundert Kilometer."
# A stray that takes the score of BIOGRAPHY well under 0.6, where the verdict names it.
GARDENING = "Tomaten brauchen viel Sonne und einen lockeren Boden."
LIBRARY = [
    "Die Gemeinde Lindenau bekommt eine neue Bibliothek.",
    "Das hat der Gemeinderat am Dienstag beschlossen.",
    "Die Bibliothek soll in den alten Bahnhof einziehen, der seit zwölf Jahren leer steht.",
    "Das Gebäude muss allerdings zuerst saniert werden.",
    GARDENING,
    "Vor allem das Dach des Bahnhofs ist undicht.",
    "Bürgermeisterin Petra Lindner rechnet für die Sanierung mit zwei Millionen Euro.",
    "Er hofft, dass das Land die Hälfte der Kosten übernimmt.",
]


def reports(count, seed=0):
    """A narrow domain whose order is a convention that no general model knows."""
    rng = random.Random(seed)
    found = []
    for _ in range(count):
        thing = rng.choice(["Pumpe", "Presse", "Turbine", "Waage", "Säge", "Walze"])
        found.append(
            [
                f"Die Kosten betragen {rng.randint(100, 999)} Euro.",
                f"Die {thing} läuft seit {rng.choice(['Montag', 'Freitag', 'gestern'])} wieder.",
                f"Ersetzt wurde {rng.choice(['ein Ventil', 'eine Dichtung', 'ein Lager'])}.",
                f"Der Fehler lag {rng.choice(['im Antrieb', 'am Gehäuse', 'in der Steuerung'])}.",
                f"Eine {thing} in Halle {rng.randint(2, 90)} war ausgefallen.",
            ]
        )
    return found


def parsed(rows):
    """A sentence from "word/TAG/dep/head" items, so that a test does not rest on a parser."""
    words, tags, deps, heads = map(
        list, zip(*(item.split("/") for item in rows.split()), strict=True)
    )
    n = len(words)
    return Sentence(
        words, words, tags, [""] * n, deps, list(map(int, heads)), [{}] * n, list(range(n))
    )


def bracketed(words, fields):
    opening, closing = [""] * len(words), [""] * len(words)
    for label, start, end in fields:
        opening[start] += f"[{label} "
        closing[end - 1] += "]"
    return " ".join(a + word + b for a, word, b in zip(opening, words, closing, strict=True))


def is_nested(spans):
    return not any(a.start < b.start < a.end < b.end for a in spans for b in spans)


def entity_texts(doc):
    return [
        [mention.span.text for mention in entity.mentions] for entity in doc._.coherence.entities
    ]


def toy_topics():
    """Random vectors for a few words of these texts."""
    rng, words = np.random.default_rng(0), ["atelier", "bilder", "diesel", "malerin", "motor"]
    table = {
        "words": np.frombuffer(" ".join(words).encode(), np.uint8),
        "codebooks": rng.normal(size=(2, 256, WIDTH // 2)).astype("f"),
        "codes": rng.integers(256, size=(len(words), 2), dtype=np.uint8),
        "lengths": np.arange(30, 35, dtype=np.uint8),
    }
    return TopicLexicon((np.arange(GRAM_BUCKETS) % 16).astype(np.uint8), TopicTable(table))


POORLY_OPENED = (
    "Marta Kessler war eine Malerin. In Görlitz wurde sie geboren. "
    "In Dresden studierte sie Kunst. In München eröffnete sie ein Atelier."
)
