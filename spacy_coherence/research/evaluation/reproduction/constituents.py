"""Cheung & Penn (2010), Table 5, on Wikipedia's biographies."""

from collections.abc import Callable, Sequence
from itertools import chain

from ....entities.semantics import Semantics
from ....ordering.constituents.features import ClauseProblem
from ....ordering.constituents.model import ConstituentModel
from ....ordering.metrics import kendall_tau
from ....score.models.utterance import Discourse
from ...training.constituents import problems_of
from ..statistics import mean_of, sign_test
from ..tables import Table

_PUBLISHED = {
    "published baseline": (68.7, 60.9, 0.72),
    "published with coherence": (69.2, 61.5, 0.72),
}
_COLUMNS = ("Vorfeld (%)", "whole order (%)", "τ")
_ONLY_NOMINATIVE = frozenset({"er", "ich", "du", "wir", "man", "der", "dieser", "jeder"})
_FUNCTION_RANKS = {"sb": 0, "da": 1, "oa": 3, "pd": 4, "op": 4, "oc": 5}

Orderer = Callable[[ClauseProblem], list[int]]


def reproduce_constituents(
    train: Sequence[Discourse],
    test: Sequence[Discourse],
    semantics: Semantics,
    shipped: ConstituentModel,
) -> list[Table]:
    examples = [problem for text in train for problem in problems_of(text, semantics)]
    documents = [problems_of(text, semantics) for text in test]
    orderers: dict[str, Orderer] = {
        "subject first": _subject_first,
        "one step": ConstituentModel.fit(examples, "none", two_steps=False).predict,
        "baseline": ConstituentModel.fit(examples, "none").predict,
        "with coherence, by class": ConstituentModel.fit(examples, "classes").predict,
        "with coherence, by chain": ConstituentModel.fit(examples, "chains").predict,
        "shipped: all genres, by chain": shipped.predict,
    }
    table = _table("Cheung & Penn, Table 5: constituent order in biographies", documents, orderers)
    for row, figures in _PUBLISHED.items():
        table.rows[row] = dict(zip(_COLUMNS, figures, strict=True))
    plain = [list(filter(_has_marked_subject, problems)) for problems in documents]
    return [
        table,
        _table("The same, on clauses whose subject has unambiguous case", plain, orderers),
    ]


def _table(
    title: str, documents: Sequence[Sequence[ClauseProblem]], orderers: dict[str, Orderer]
) -> Table:
    clauses = list(chain(*documents))
    table = Table(
        title,
        note=f"{len(clauses)} clauses of two or more constituents, "
        f"{sum(p.clause.is_main for p in clauses)} of them main clauses, in {len(documents)} "
        "articles. p: McNemar's exact test against the baseline.",
    )
    fronts, wholes = {}, {}
    for row, orderer in orderers.items():
        orders = [[(p.clause.is_main, orderer(p)) for p in problems] for problems in documents]
        fronts[row] = [[order[0] == 0 for is_main, order in found if is_main] for found in orders]
        wholes[row] = [[order == sorted(order) for _, order in found] for found in orders]
        taus = [[kendall_tau(order) for _, order in found] for found in orders]
        cells = mean_of(fronts[row], 100), mean_of(wholes[row], 100), mean_of(taus)
        table.rows[row] = dict(zip(_COLUMNS, cells, strict=True))
    for row in orderers.keys() - {"baseline"}:
        for column, found in (("p, Vorfeld", fronts), ("p, whole order", wholes)):
            table.add(row, column, sign_test([*chain(*found[row])], [*chain(*found["baseline"])]))
    return table


def _subject_first(problem: ClauseProblem) -> list[int]:
    keys = [(_FUNCTION_RANKS.get(item.values["function"], 2), item.text) for item in problem.items]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _has_marked_subject(problem: ClauseProblem) -> bool:
    subjects = (item for item in problem.items if item.values["function"] == "sb")
    return any(subject.text.split()[0] in _ONLY_NOMINATIVE for subject in subjects)
