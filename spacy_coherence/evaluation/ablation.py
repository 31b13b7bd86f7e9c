"""What each group of features adds: the link model retrained without it, on a sample."""

import random
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from spacy.language import Language

from ..corpora.catalogue import TRAINING_GENRES
from ..models.link.model import link_terms
from ..models.link.network import Scores, features_of
from ..models.permutations import shuffles
from ..models.terms import mix
from ..training.fitting import new_link_model
from ..training.link import fit_network, make_lessons
from ..training.shipped import read_profiles, read_utterances
from .statistics import mean_of
from .tables import Table

_EPOCHS = 2
_TESTED = 300


def evaluate_ablation(nlp: Language, corpus: Path, limit: int) -> Table:
    table = Table(
        "Shuffle accuracy of the link model without a group of features (%)",
        note=(
            f"Each row is trained anew, for {_EPOCHS} epochs on up to "
            f"{limit} passages of each genre, and "
            f"tested on up to {_TESTED} validation passages of each. "
            "The loss is paired, over all genres."
        ),
    )
    profiles = read_profiles(nlp, corpus, dict.fromkeys(TRAINING_GENRES, limit))
    texts = list(chain(*profiles.values()))
    link = new_link_model(nlp.vocab, texts)
    lessons = [
        lesson
        for genre in profiles.values()
        for lesson in make_lessons(genre, link.featurise, random.Random(0))
    ]
    bags = {
        genre: [
            link.bag([utterance.profile for utterance in text])
            for text in read_utterances(nlp, corpus, genre, "validation", _TESTED)
        ]
        for genre in TRAINING_GENRES
    }
    groups = features_of(link.networks[0]).all_groups
    variants = {"all features": [], **{f"without {group}": [group] for group in groups}}
    means: dict[str, list[float]] = {}
    for row, without in variants.items():
        link = new_link_model(nlp.vocab, texts, rows=20_000, cue_width=32, without=without)
        fit_network(link.networks[0], [lessons] * _EPOCHS, cue_decay=4.0)
        rng = random.Random(0)
        means[row] = []
        for genre, found in bags.items():
            wins = shuffle_wins(map(link.scores, found), rng)
            means[row] += [sum(outcomes) / len(outcomes) for outcomes in wins]
            table.add(row, genre, 100 * sum(map(sum, wins)) / sum(map(len, wins)))
        if without:
            table.add(
                row,
                "loss in points",
                mean_of(
                    [[a - b] for a, b in zip(means["all features"], means[row], strict=True)], 100
                ),
            )
    return table


def shuffle_wins(texts: Iterable[Scores], rng: random.Random) -> list[list[bool]]:
    """For each text and shuffle, whether the link network alone prefers the written order."""
    wins = []
    for scores in texts:
        n = len(scores.start)
        terms = mix(((1.0, part) for part in link_terms(scores).values()), n)
        real = terms.score(range(n))
        wins.append([real > terms.score(order) for order in shuffles(n, rng)])
    return wins
