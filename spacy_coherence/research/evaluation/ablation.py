"""What each group of features adds: the link model retrained without it, on a sample."""

import random
from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from ...pipeline.coherence import assessor_of
from ...score.models.link.model import LinkModel, link_terms
from ...score.models.link.network import Scores
from ...score.models.link.sets import LINK_V2
from ...score.models.permutations import shuffles
from ...score.models.terms import mix
from ...support.checkpoints import Checkpoints
from ...training.fitting import new_link_network, profiled
from ...training.link import draw_mixtures, examples_in, fit_network, link_example
from ..corpora.catalogue import corpora_of
from ..training.parsed_corpora import reader
from ..training.shipped import read_profiles
from .statistics import mean_of
from .tables import Table

_ROUNDS = 2
_TESTED = 100


def evaluate_ablation(nlp: Language, corpus: Path, limit: int, checkpoints: Checkpoints) -> Table:
    table = Table(
        "Shuffle accuracy of the link model without a group of features (%)",
        note=(
            f"Each row is trained anew, for {_ROUNDS} rounds on up to {limit} passages of each "
            f"training corpus, and tested on up to {_TESTED} passages of each calibration corpus. "
            "The loss is paired."
        ),
    )
    read, lexicon = reader(nlp, corpus, limit), assessor_of(nlp).ensemble.link.lexicon
    sources = read_profiles(read)
    drawn, whole = (
        draw_mixtures(sources, examples_in(sources, _ROUNDS) // 2),
        new_link_network(LINK_V2),
    )
    examples = [link_example(whole, lexicon, mixture) for mixture in drawn]
    tested = (s for name in corpora_of("calibration") for s in read(name, "validation", _TESTED))
    bags = [LinkModel(lexicon, []).bag(profiled(sample).sentences) for sample in tested]
    variants = {"all features": [], **{f"without {group}": [group] for group in LINK_V2.all_groups}}

    def accuracies(without: list[str]) -> list[float]:
        network = new_link_network(LINK_V2, rows=20_000, cue_width=32, without=without)
        fit_network(network, examples, lambda example: example, cue_decay=4.0)
        wins = shuffle_wins(map(LinkModel(lexicon, [network]).scores, bags), random.Random(0))
        return [sum(outcomes) / len(outcomes) for outcomes in wins]

    means = dict(
        zip(variants, checkpoints.map("variants", accuracies, [*variants.values()]), strict=True)
    )
    for row, without in variants.items():
        table.add(row, "accuracy", mean_of([[mean] for mean in means[row]], 100))
        if without:
            pairs = zip(means["all features"], means[row], strict=True)
            table.add(row, "loss in points", mean_of([[a - b] for a, b in pairs], 100))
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
