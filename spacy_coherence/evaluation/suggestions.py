"""Both sides of the suggestions: what they put right, and how often they cry wolf."""

import random
from collections.abc import Mapping, Sequence

from spacy.language import Language

from ..models.permutations import moved
from ..results.coherence import result_of
from ..support.progress import progress
from .statistics import mean_of
from .tables import Table


def evaluate_suggestions(nlp: Language, corpora: Mapping[str, Sequence[list[str]]]) -> Table:
    """On raw text, joined from the sentences of each document."""
    table = Table("Suggestions (%)", note="Chance is that of one random move restoring the text.")
    for name, corpus in corpora.items():
        rng = random.Random(0)
        outcomes: dict[str, list[list[float]]] = {}
        for sentences in progress(corpus, name):
            n, text = len(sentences), " ".join(sentences)
            source, target = rng.sample(range(n), 2)
            displaced = " ".join(sentences[i] for i in moved(range(n), source, target))
            kinds = {suggestion.kind for suggestion in result_of(nlp(text)).suggestions(nlp)}
            repairs = result_of(nlp(displaced)).suggestions(nlp)
            found = {
                "untouched: any suggestion": bool(kinds),
                "untouched: a move is suggested": "move" in kinds,
                "untouched: a rewording is suggested": "reword" in kinds,
                "displaced: a move is suggested": any(repair.kind == "move" for repair in repairs),
                "displaced: the first suggestion puts it back": bool(repairs)
                and repairs[0].apply() == text,
                "displaced: chance": (1 + (abs(source - target) == 1)) / (n * (n - 1)),
            }
            for row, outcome in found.items():
                outcomes.setdefault(row, []).append([outcome])
        for row, documents in outcomes.items():
            table.add(row, name, mean_of(documents, 100))
    return table
