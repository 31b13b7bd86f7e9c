"""Soricut & Marcu (2006), Tables 1 to 3, on EARTHQUAKES and ACCIDENTS."""

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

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
from ..statistics import mean_of, share_not_better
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


class _Outcome(NamedTuple):
    tau: float
    bleu: float
    is_search_error: bool


def reproduce_ordering(
    nlp: Language, raw: Path, limit: int | None, checkpoints: Checkpoints
) -> list[Table]:
    first, second = checkpoints.map("corpora", lambda c: _tables(nlp, raw, limit, c), [*_CORPORA])
    for table, other in zip(first, second, strict=True):
        for row, cells in other.rows.items():
            table.rows[row] |= cells
    return first


def _tables(nlp: Language, raw: Path, limit: int | None, corpus: str) -> list[Table]:
    searches = Table(
        "Soricut & Marcu, Table 1: search errors (%), τ and BLEU",
        note=(
            f"A* is counted on the documents that it finished within {_BUDGET:,} nodes. "
            "Published: no search errors for A* and for a beam of 100."
        ),
    )
    mixes = Table(
        "Soricut & Marcu, Table 2: single models and mixes, beam 100",
        note=(
            "p: by paired bootstrap, that the mix trained for the metric does not beat the row. "
            "Published BLEU of the mix trained for BLEU: 0.16 and 0.24."
        ),
    )
    overall = Table("Soricut & Marcu, Table 3: Kendall's τ beside the published figures")
    column, folder = list(_CORPORA).index(corpus), _CORPORA[corpus]
    train, test = (
        [
            analyse_sentences(nlp, p.sentences)
            for p in list(read_numbered_lines(raw / folder / part))[:limit]
        ]
        for part in ("train", "test")
    )
    bags, weights = _train(nlp, train, test)
    _search_table(searches, corpus, bags)
    outcomes = {name: _decode(bags, mixture) for name, mixture in weights.items()}
    _mix_table(mixes, corpus, outcomes)
    for row, figures in _PUBLISHED.items():
        overall.add(row, corpus, figures[column])
    bare_bags, bare_weights = _train(nlp, _without_boilerplate(train), _without_boilerplate(test))
    for name in ("mix trained for tau", "mix with link model trained for tau"):
        overall.add(f"ours: {name}", corpus, mean_of([[o.tau] for o in outcomes[name]]))
        bare = _decode(bare_bags, bare_weights[name])
        overall.add(
            f"ours: {name}, without slugs and stock openings",
            corpus,
            mean_of([[o.tau] for o in bare]),
        )
    return [searches, mixes, overall]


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
) -> list[_Outcome]:
    """Documents that exceed the budget of A* are left out."""
    rng, outcomes = random.Random(0), []
    for bag in progress(bags, method):
        n = len(bag["link"])
        terms, key = (
            mix(((w, bag[name]) for name, w in weights.items()), n),
            rng.sample(range(n), n),
        )
        try:
            (best,), _ = search(terms.reordered(key), method=method, beam=beam, budget=_BUDGET)
        except BudgetExceededError:
            continue
        order = [key[index] for index in best.order]
        is_error = best.score < terms.score(range(n)) - 1e-6
        outcomes.append(_Outcome(METRICS["tau"](order), METRICS["bleu"](order), is_error))
    return outcomes


def _search_table(table: Table, corpus: str, bags: Sequence[Bag]) -> None:
    for model in _PAPER_MODELS:
        for name, (method, beam) in _SEARCHES.items():
            outcomes = _decode(bags, {model: 1.0}, method, beam)
            tau, bleu, errors = (
                sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)
            )
            row = f"{model}, {name}"
            table.add(row, f"{corpus} errors", round(100 * errors))
            table.add(row, f"{corpus} τ", tau)
            table.add(row, f"{corpus} BLEU", bleu)
            table.add(
                row,
                f"{corpus} over budget",
                len(bags) - len(outcomes) if method == "astar" else None,
            )


def _mix_table(table: Table, corpus: str, outcomes: Mapping[str, list[_Outcome]]) -> None:
    for row, found in outcomes.items():
        for metric, symbol in (("tau", "τ"), ("bleu", "BLEU")):
            values = [getattr(outcome, metric) for outcome in found]
            table.add(row, f"{corpus} {symbol}", mean_of([[value] for value in values]))
            if row in (*_PAPER_MODELS, "uniform mix"):
                trained = [
                    getattr(outcome, metric) for outcome in outcomes[f"mix trained for {metric}"]
                ]
                table.add(row, f"p ({corpus[0]}, {symbol})", share_not_better(trained, values))


def _without_boilerplate(texts: Sequence[Discourse]) -> list[Discourse]:
    stripped = (
        [
            utterance
            for utterance in text
            if not _BOILERPLATE.match(utterance.text.replace(" - ", "-"))
        ]
        for text in texts
    )
    return [text for text in stripped if len(text) > 1]
