"""Soricut & Marcu (2006), Tables 1 to 3, on EARTHQUAKES and ACCIDENTS."""

import random
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from pathlib import Path

import numpy as np
from spacy.language import Language

from ....ordering.mert import train_weights
from ....ordering.metrics import METRICS
from ....ordering.search import BudgetExceededError, search
from ....pipeline.standalone import analyse_sentences
from ....score.models.grid import GridSettings
from ....score.models.terms import Terms, mix
from ....score.models.utterance import Discourse
from ....support.checkpoints import Checkpoints
from ....support.progress import progress
from ....training.mixtures import TrainingText
from ....training.user_ensemble import fit_ensemble
from ...corpora.prose import read_numbered_lines
from ..statistics import paired, share_not_better
from ..tables import Table

_CORPORA = {"EARTHQUAKES": "apws", "ACCIDENTS": "ntsb"}
_PAPER_MODELS = ("ibm1", "ibm1_inverse", "content", "entity_roles")
_ALL_MODELS = (*_PAPER_MODELS, "link", "precedence")
_SEARCHES = {
    "A*": ("astar", 100),
    "beam 100": ("beam", 100),
    "beam 1": ("beam", 1),
    "greedy": ("greedy", 1),
}
_SYMBOLS = {"tau": "τ", "bleu": "BLEU"}
_BUDGET = 200_000
_MERT_SHARE = 0.4
_BOILERPLATE = re.compile(
    r"\S+\||BC-|AM-|PM-|This is preliminary information|Any errors in this report"
)
_PUBLISHED = {
    "published: IBM Model 1": (0.38, None),
    "published: content model": (0.39, 0.36),
    "published: entity model": (0.19, 0.12),
    "published: uniform mix": (0.34, None),
    "published: mix trained for τ": (0.47, 0.50),
    "published: Barzilay & Lee 2004": (0.81, 0.44),
}

Bag = Mapping[str, Terms]  # in the written order
# For each document: each metric of the order that was found, and whether the search erred.
Outcomes = dict[str, np.ndarray]


def reproduce_ordering(
    nlp: Language, raw: Path, limit: int | None, checkpoints: Checkpoints
) -> list[Table]:
    first, second = checkpoints.map("corpora", lambda c: _tables(nlp, raw, limit, c), [*_CORPORA])
    for table, other in zip(first, second, strict=True):
        for row, cells in other.rows.items():
            table.rows[row] |= cells
    return first


def _tables(nlp: Language, raw: Path, limit: int | None, corpus: str) -> list[Table]:
    def read(part: str) -> list[Discourse]:
        passages = islice(read_numbered_lines(raw / _CORPORA[corpus] / part), limit)
        return [analyse_sentences(nlp, passage.sentences) for passage in passages]

    train, test = read("train"), read("test")
    bags, weights = _train(nlp, train, test)
    outcomes = {name: _decode(bags, mixture) for name, mixture in weights.items()}
    overall = Table("Soricut & Marcu, Table 3: Kendall's τ beside the published figures")
    for row, figures in _PUBLISHED.items():
        overall.add(row, corpus, figures[list(_CORPORA).index(corpus)])
    bare_bags, bare_weights = _train(nlp, _without_boilerplate(train), _without_boilerplate(test))
    for name in ("mix trained for tau", "mix with link model trained for tau"):
        overall.add(f"ours: {name}", corpus, paired(np.mean, outcomes[name]["tau"]))
        bare = paired(np.mean, _decode(bare_bags, bare_weights[name])["tau"])
        overall.add(f"ours: {name}, without slugs and stock openings", corpus, bare)
    return [_search_table(corpus, bags), _mix_table(corpus, outcomes), overall]


def _train(
    nlp: Language, train: Sequence[Discourse], test: Sequence[Discourse]
) -> tuple[list[Bag], dict[str, dict[str, float]]]:
    """The mixes are trained on 40% of the training texts, and then the models on all of them."""
    settings = GridSettings("subj/obj")
    train = random.Random(0).sample(train, len(train))
    cut = round(len(train) * _MERT_SHARE)
    samples = [TrainingText(str(rank), text, [0] * len(text)) for rank, text in enumerate(train)]
    ensemble = fit_ensemble(nlp.vocab, samples[cut:], None, settings)
    development = [ensemble.analyse(text).terms for text in train[:cut]]
    weights = {name: {name: 1.0} for name in _PAPER_MODELS}
    weights["link model"] = {"link": 1.0, "precedence": 1.0}
    weights["uniform mix"] = dict.fromkeys(_PAPER_MODELS, 1.0)
    for label, names in (("mix", _PAPER_MODELS), ("mix with link model", _ALL_MODELS)):
        for metric, utility in METRICS.items():
            chosen = [{name: bag[name] for name in names} for bag in development]
            weights[f"{label} trained for {metric}"] = train_weights(chosen, utility)
    ensemble = fit_ensemble(nlp.vocab, samples, None, settings)
    return [ensemble.analyse(text).terms for text in test], weights


def _decode(
    bags: Sequence[Bag], weights: Mapping[str, float], method: str = "beam", beam: int = 100
) -> Outcomes:
    """Documents that exceed the budget of A* are left out."""
    rng, orders, errors = random.Random(0), [], []
    for bag in progress(bags, method):
        n = len(bag["link"])
        terms, key = (
            mix(((w, bag[name]) for name, w in weights.items()), n),
            rng.sample(range(n), n),
        )
        with suppress(BudgetExceededError):
            (best,), _ = search(terms.reordered(key), method=method, beam=beam, budget=_BUDGET)
            orders.append([key[index] for index in best.order])
            errors.append(best.score < terms.score(range(n)) - 1e-6)
    measured = {name: np.array(list(map(metric, orders))) for name, metric in METRICS.items()}
    return measured | {"errors": np.array(errors)}


def _search_table(corpus: str, bags: Sequence[Bag]) -> Table:
    table = Table(
        "Soricut & Marcu, Table 1: search errors (%), τ and BLEU",
        note=f"A* is counted on the documents that it finished within {_BUDGET:,} nodes. "
        "Published: no search errors for A* and for a beam of 100.",
    )
    for model, (name, (method, beam)) in product(_PAPER_MODELS, _SEARCHES.items()):
        row, found = f"{model}, {name}", _decode(bags, {model: 1.0}, method, beam)
        table.add(row, f"{corpus} errors", round(100 * found["errors"].mean()))
        for metric, symbol in _SYMBOLS.items():
            table.add(row, f"{corpus} {symbol}", found[metric].mean())
        unfinished = len(bags) - len(found["errors"])
        table.add(row, f"{corpus} over budget", unfinished if method == "astar" else None)
    return table


def _mix_table(corpus: str, outcomes: Mapping[str, Outcomes]) -> Table:
    table = Table(
        "Soricut & Marcu, Table 2: single models and mixes, beam 100",
        note="p: by paired bootstrap, that the mix trained for the metric does not beat the row. "
        "Published BLEU of the mix trained for BLEU: 0.16 and 0.24.",
    )
    for (row, found), (metric, symbol) in product(outcomes.items(), _SYMBOLS.items()):
        table.add(row, f"{corpus} {symbol}", paired(np.mean, found[metric]))
        if row in (*_PAPER_MODELS, "uniform mix"):
            trained = outcomes[f"mix trained for {metric}"][metric]
            table.add(row, f"p ({corpus[0]}, {symbol})", share_not_better(trained, found[metric]))
    return table


def _without_boilerplate(texts: Sequence[Discourse]) -> list[Discourse]:
    kept = (
        [u for u in text if not _BOILERPLATE.match(u.text.replace(" - ", "-"))] for text in texts
    )
    return [text for text in kept if len(text) > 1]
