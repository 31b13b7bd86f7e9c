"""The tasks by name, and running a choice of them on the unseen sources or on files."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ....pipeline.standalone import encoder_in, names_of
from ....support.errors import CoherenceError
from ..tables import Table
from . import orders, tasks
from .chains import chains
from .findings import findings
from .readers import readers
from .study import Study
from .suggestions import suggestions

SHUFFLE_ACCURACY = "Shuffle accuracy from raw text (%)"
_DATA = {"own": "your texts", "development": "the development part", "test": "the test part"}
_OWN, _UNSEEN = ("own",), ("development", "test")


class EvaluationTask(NamedTuple):
    """`parts` are those of the unseen sources that it runs on; "own" stands for a user's texts.

    An alias gives another task's figures under the title and rows that it was released with.
    """

    run: Callable[[Study], list[Table]]
    needs_parser: bool = False
    parts: tuple[str, ...] = tuple(_DATA)
    is_alias: bool = False


def _accuracy(title: str, kind: str, is_alias: bool = False) -> EvaluationTask:
    return EvaluationTask(partial(orders.accuracy, title=title, kind=kind), False, _OWN, is_alias)


TASKS = {
    "real": EvaluationTask(tasks.real),
    "damage": EvaluationTask(tasks.damage),
    "permuted": EvaluationTask(
        lambda study: orders.accuracy(study, SHUFFLE_ACCURACY, "shuffled", False)
    ),
    "reordered": EvaluationTask(orders.reordered, needs_parser=True),
    "dropped": EvaluationTask(tasks.dropped),
    "whole": EvaluationTask(tasks.whole),
    "inner": _accuracy("Shuffle with the first and last sentence fixed (%)", "inner"),
    "blocks": _accuracy("Shuffle in blocks of three (%)", "blocks"),
    "reversal": _accuracy("Reversal (%)", "reversed"),
    "insertion": EvaluationTask(orders.insertion, True, _OWN),
    "intruder": EvaluationTask(orders.intruder, False, _OWN),
    "twin": EvaluationTask(partial(orders.intruder, from_twin=True), False, _OWN),
    "across": EvaluationTask(orders.across, False, _OWN),
    # Nothing may be tuned on the readers' ratings.
    "readers": EvaluationTask(readers, parts=("test",)),
    "findings": EvaluationTask(
        lambda study: study.checkpoints.once("findings", lambda: findings(study)), True, _UNSEEN
    ),
    "suggestions": EvaluationTask(suggestions, True, _UNSEEN),
    "chains": EvaluationTask(chains, True, _UNSEEN),
    "shuffle": _accuracy("Shuffle accuracy (%)", "shuffled", is_alias=True),
    "raw": _accuracy("Shuffle accuracy on joined raw text (%)", "shuffled", is_alias=True),
    "ordering": EvaluationTask(orders.ordering, True, _OWN, is_alias=True),
}


def choose_tasks(nlp: Language, given: Sequence[str], part: str) -> list[str]:
    """The given tasks, or all that can run on that part with this pipeline."""
    on_part = [name for name, task in TASKS.items() if part in task.parts]
    has_parser = bool(names_of(nlp, "entity_merger"))
    possible = [name for name in on_part if has_parser or not TASKS[name].needs_parser]
    for name in given:
        if name not in possible:
            lack = "a pipeline without a parser" if name in on_part else _DATA[part]
            raise CoherenceError(
                f"There is no task '{name}' for {lack}. Choose from: {', '.join(possible)}."
            )
    return list(dict.fromkeys(given)) or possible


def run_tasks(study: Study, names: Sequence[str], show_aliases: bool = True) -> list[Table]:
    encoder = encoder_in(study.nlp)
    # All versions of a text are made of the same sentences.
    with encoder.caching() if encoder else nullcontext():
        tables = [
            replace(table, is_json_only=TASKS[name].is_alias and not show_aliases)
            for name in names
            for table in TASKS[name].run(study)
            if table.rows
        ]
    sources, as_released = Table("Sources", digits=1), Table("Corpora", is_json_only=True)
    for name, texts in study.texts.items():
        for table, row in ((sources, "texts"), (as_released, "documents")):
            table.add(row, name, len(texts))
            table.add("mean sentences", name, float(np.mean(list(map(len, texts)))))
    if unscored := sum(not result.scores for result in study.scored.values()):
        sources.note = f"{unscored} of {len(study.scored)} versions got no score, and count as 0."
    return [sources, *[as_released] * (study.assets is None), *tables]
