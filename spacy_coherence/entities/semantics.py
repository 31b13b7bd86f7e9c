"""The semantic class of a noun: from a lexicon for time, and from word vectors for the rest."""

import numpy as np

from ..german.lexicon import TIME_NOUNS
from ..text.vectors import WordVectors

_SEEDS = {
    "person": (
        "Mann Frau Vater Mutter Kind Sohn Tochter Freund Lehrer Ärztin Präsident Ministerin König "
        "Künstler Autor Bauer Soldaten Menschen Leute Forscher Bürger Mitarbeiter",
        "Peter Anna Thomas Maria Michael Julia Karl Johann Elisabeth Friedrich John",
        "Müller Schmidt Weber Merkel Goethe Mozart Einstein Smith Hitler Kant Napoleon",
    ),
    "location": (
        "Stadt Dorf Land Region Insel Gebiet Straße Küste Fluss Gebirge Wald Norden Haus Gebäude",
        "Berlin München Wien Paris London Rom Hamburg Leipzig Zürich Moskau",
        "Deutschland Frankreich Italien Europa Afrika China Amerika Bayern Russland",
    ),
    "organisation": (
        "Firma Unternehmen Partei Regierung Verein Behörde "
        "Universität Parlament Armee Polizei Gericht",
        "SPD CDU NATO UNO Siemens Google Bundestag ARD",
    ),
    "other": (
        "Problem Frage Grund Idee Ziel Bedeutung Möglichkeit Erfolg Entwicklung Einfluss Angst",
        "Buch Film Werk Lied Bild Brief Roman Gesetz Vertrag Text",
        "Wasser Holz Stein Auto Gerät Maschine Pflanze Baum Brot Energie Geld Körper",
        "Krieg Wahl Reise Angriff Tod Arbeit Ausbildung Unfall Spiel Untersuchung",
    ),
}


class Semantics:
    """A noun belongs to the class of the nearest group of seed words."""

    def __init__(self, vectors: WordVectors) -> None:
        self.vectors = vectors
        self._classes = [name for name, groups in _SEEDS.items() for _ in groups]
        groups = (group.split() for groups in _SEEDS.values() for group in groups)
        centres = np.array(
            [vectors[list(map(vectors.row, words))].mean(axis=0) for words in groups]
        )
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True)

    def of(self, word: str, lemma: str, is_name: bool) -> str:
        lower = lemma.lower()
        if lower in TIME_NOUNS or lower.endswith(("zeit", "jahr", "monat", "woche", "alter")):
            return "time"
        similarities = self._centres @ self.vectors[[self.vectors.row(lemma, word)]][0]
        if similarities.max() < 0.2:
            return "person" if is_name else "other"
        return self._classes[int(similarities.argmax())]
