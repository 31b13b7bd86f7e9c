"""Both sides of the suggestions: what they put right, and how often they cry wolf."""

import random

from ....pipeline.results.coherence import result_of
from ....score.models.permutations import moved
from ..statistics import mean_of
from ..tables import Table
from .study import Study


def suggestions(study: Study) -> list[Table]:
    table = Table("Suggestions (%)", note="Chance is that of one random move restoring the text.")
    nlp, moves = study.nlp, {}
    for name, texts in study.texts.items():
        rng = random.Random(0)
        moves[name] = [rng.sample(range(len(text)), 2) for text in texts]

    def outcomes(name: str, index: int) -> dict[str, float]:
        sentences, (source, target) = study.texts[name][index], moves[name][index]
        n, text = len(sentences), " ".join(sentences)
        displaced = " ".join(sentences[i] for i in moved(range(n), source, target))
        kinds = {suggestion.kind for suggestion in result_of(nlp(text)).suggestions(nlp)}
        repairs = result_of(nlp(displaced)).suggestions(nlp)
        is_restored = bool(repairs) and repairs[0].apply() == text
        return {
            "untouched: any suggestion": bool(kinds),
            "untouched: a move is suggested": "move" in kinds,
            "untouched: a rewording is suggested": "reword" in kinds,
            "displaced: a move is suggested": any(repair.kind == "move" for repair in repairs),
            "displaced: the first suggestion puts it back": is_restored,
            "displaced: chance": (1 + (abs(source - target) == 1)) / (n * (n - 1)),
        }

    for name, found in study.for_each_text("suggestions", outcomes).items():
        for row, values in found.items():
            table.add(row, name, mean_of(values[:, None], 100))
    return [table]
