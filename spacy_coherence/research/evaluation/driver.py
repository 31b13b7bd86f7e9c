"""Every task of `evaluate` by name, and running a choice of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from spacy.language import Language

from ...pipeline.standalone import names_of
from ...support.errors import CoherenceError
from . import documents, fields, standing_alone
from .coreference import coreference
from .drafts.faults import evaluate_faults
from .drafts.verdicts import evaluate_drafts
from .raw import orders, tasks
from .raw.chains import chains
from .raw.findings import findings
from .raw.readers import readers
from .raw.study import SCORE, Study
from .raw.suggestions import suggestions
from .tables import Table

_SHUFFLE_ACCURACY = "Shuffle accuracy from raw text (%)"
_DATA = {
    "own": "your texts",
    "development": "the development part",
    "test": "the test part",
    "drafts": "drafts",
    "faults": "faults",
}
_OWN, _UNSEEN = ("own",), ("development", "test")
_MERGER = "entity_merger"


class Task(NamedTuple):
    """`data` are the keys of `_DATA` that it runs on, and `needs` is a component's factory."""

    run: Callable[[Study], list[Table]]
    data: tuple[str, ...] = (*_OWN, *_UNSEEN)
    needs: str | None = None


def _accuracy(title: str, kind: str) -> Task:
    return Task(partial(orders.accuracy, title=title, kind=kind), _OWN)


def _drafts(study: Study) -> list[Table]:
    listing, verdicts = study.lists["drafts"], study.lists.get("verdicts")
    tables, unjudged = evaluate_drafts(study.nlp, listing, verdicts, study.part)
    return [*tables, Table("Findings without a verdict", note="\n".join(unjudged))]


TASKS = {
    "real": Task(tasks.real),
    "damage": Task(tasks.damage),
    "permuted": Task(lambda study: orders.accuracy(study, _SHUFFLE_ACCURACY, "shuffled", False)),
    "reordered": Task(orders.reordered, needs=_MERGER),
    "dropped": Task(tasks.dropped),
    "whole": Task(tasks.whole),
    "inner": _accuracy("Shuffle with the first and last sentence fixed (%)", "inner"),
    "blocks": _accuracy("Shuffle in blocks of three (%)", "blocks"),
    "reversal": _accuracy("Reversal (%)", "reversed"),
    "insertion": Task(orders.insertion, _OWN, _MERGER),
    "intruder": Task(orders.intruder, _OWN),
    "twin": Task(partial(orders.intruder, from_twin=True), _OWN),
    "across": Task(orders.across, _OWN),
    # Nothing may be tuned on the readers' ratings, and the gold fields have no halves.
    "readers": Task(readers, ("test",)),
    "fields": Task(fields.evaluate_fields, ("test",), "topo_fields"),
    "coreference": Task(coreference, _UNSEEN, _MERGER),
    "findings": Task(
        lambda study: study.checkpoints.once("findings", lambda: findings(study)), _UNSEEN, _MERGER
    ),
    "suggestions": Task(suggestions, _UNSEEN, _MERGER),
    "chains": Task(chains, _UNSEEN, _MERGER),
    "paragraphs": Task(documents.paragraphs, _UNSEEN),
    "cuts": Task(documents.cuts, _UNSEEN),
    "openings": Task(standing_alone.openings, _UNSEEN, _MERGER),
    "ends": Task(standing_alone.ends, _UNSEEN, _MERGER),
    "drafts": Task(_drafts, ("drafts",), _MERGER),
    "faults": Task(
        lambda s: evaluate_faults(s.nlp, s.lists["faults"], s.part), ("faults",), _MERGER
    ),
}


def choose_tasks(nlp: Language, given: Sequence[str], data: Collection[str]) -> list[str]:
    """The given tasks, or all that can run on that data with this pipeline."""
    on_data = {name: task.needs for name, task in TASKS.items() if set(task.data) & set(data)}
    possible = [name for name, needs in on_data.items() if not needs or names_of(nlp, needs)]
    for name in given or possible or on_data:
        if name not in possible:
            lack = " or ".join(_DATA[kind] for kind in _DATA if kind in data)
            lack = f"a pipeline without '{on_data[name]}'" if name in on_data else lack
            advice = f"Choose from: {', '.join(possible)}" if possible else "Use another --model"
            raise CoherenceError(f"There is no task '{name}' for {lack}. {advice}.")
    return list(dict.fromkeys(given)) or possible


def run_tasks(study: Study, names: Sequence[str]) -> list[Table]:
    tables = [table for name in names for table in TASKS[name].run(study)]
    sources = Table("Sources", digits=1)
    for name, texts in study.texts.items():
        sources.add("texts", name, len(texts))
        sources.add("mean sentences", name, fmean(map(len, texts)))
    if unscored := sum(not result.scores for result in study.scored.values()):
        sources.note = f"{unscored} of {len(study.scored)} versions got no score, and count as 0."
    return [table for table in (sources, *tables) if table.rows or table.note]


def figures_for_meta(tables: Mapping[str, Any]) -> dict[str, float]:
    """From the JSON of the tasks `fields` and `permuted`."""
    tagging = tables[fields.TITLE]
    figures = {
        "fields_p": tagging["precision"]["modern"],
        "fields_r": tagging["recall"]["modern"],
        "fields_f": tagging["tagger"]["modern"]["value"],
        "coherence_shuffle_acc": tables[_SHUFFLE_ACCURACY][SCORE]["mean"]["value"],
    }
    return {name: round(value / 100, 3) for name, value in figures.items()}
