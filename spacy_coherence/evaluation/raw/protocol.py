"""The tasks on raw text by name, and running a choice of them."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from ...pipeline.standalone import encoder_in
from ..suggestions import evaluate_suggestions
from ..tables import Table
from . import tasks
from .chains import chains
from .findings import findings
from .readers import readers
from .study import Study


class RawTask(NamedTuple):
    """`parts` are those of the unseen sources that it runs on; "own" stands for a user's texts."""

    run: Callable[[Study], list[Table]]
    needs_parser: bool = False
    parts: tuple[str, ...] = ("own", "development", "test")


def suggestions(study: Study) -> list[Table]:
    return [evaluate_suggestions(study.nlp, study.texts)]


RAW_TASKS = {
    "real": RawTask(tasks.real),
    "damage": RawTask(tasks.damage),
    "permuted": RawTask(tasks.permuted),
    "reordered": RawTask(tasks.reordered, needs_parser=True),
    "whole": RawTask(tasks.whole),
    # Nothing may be tuned on the readers' ratings.
    "readers": RawTask(readers, parts=("test",)),
    "findings": RawTask(findings, needs_parser=True, parts=("development", "test")),
    "suggestions": RawTask(suggestions, needs_parser=True, parts=("development", "test")),
    "chains": RawTask(chains, needs_parser=True, parts=("development", "test")),
}


def evaluate_raw(study: Study, names: Sequence[str]) -> list[Table]:
    encoder = encoder_in(study.nlp)
    # All versions of a text are made of the same sentences.
    with encoder.caching() if encoder else nullcontext():
        tables = [table for name in names for table in RAW_TASKS[name].run(study)]
    sources = Table("Sources", digits=1)
    for name, texts in study.texts.items():
        sources.add("texts", name, len(texts))
        sources.add("mean sentences", name, float(np.mean(list(map(len, texts)))))
    if unscored := sum(score is None for score in study.scored.values()):
        sources.note = f"{unscored} of {len(study.scored)} versions got no score, and count as 0."
    return [sources, *tables]
