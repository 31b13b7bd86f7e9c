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
        for column, figure in zip(_COLUMNS, figures, strict=True):
            table.add(row, column, figure)
    unambiguous = [list(filter(_has_marked_subject, problems)) for problems in documents]
    return [
        table,
        _table("The same, on clauses whose subject has unambiguous case", unambiguous, orderers),
    ]


def _table(
    title: str, documents: Sequence[Sequence[ClauseProblem]], orderers: dict[str, Orderer]
) -> Table:
    clauses = list(chain(*documents))
    table = Table(
        title,
        note=(
            f"{len(clauses)} clauses of two or more constituents, "
            f"{sum(p.clause.is_main for p in clauses)} of them "
            f"main clauses, in {len(documents)} articles. p: McNemar's "
            "exact test against the baseline."
        ),
    )
    fronts, wholes = {}, {}
    for row, orderer in orderers.items():
        orders = [
            [(problem.clause.is_main, orderer(problem)) for problem in problems]
            for problems in documents
        ]
        fronts[row] = [[order[0] == 0 for is_main, order in found if is_main] for found in orders]
        wholes[row] = [[order == sorted(order) for _, order in found] for found in orders]
        taus = [[kendall_tau(order) for _, order in found] for found in orders]
        for column, cell in zip(
            _COLUMNS,
            (mean_of(fronts[row], 100), mean_of(wholes[row], 100), mean_of(taus)),
            strict=True,
        ):
            table.add(row, column, cell)
    for row in orderers.keys() - {"baseline"}:
        for column, outcomes in (("p, Vorfeld", fronts), ("p, whole order", wholes)):
            table.add(
                row,
                column,
                sign_test(list(chain(*outcomes[row])), list(chain(*outcomes["baseline"]))),
            )
    return table


def _subject_first(problem: ClauseProblem) -> list[int]:
    items = problem.items
    return sorted(
        range(len(items)),
        key=lambda i: (_FUNCTION_RANKS.get(items[i].values["function"], 2), items[i].text),
    )


def _has_marked_subject(problem: ClauseProblem) -> bool:
    return any(
        i.values["function"] == "sb" and i.text.split()[0] in _ONLY_NOMINATIVE
        for i in problem.items
    )
