"""The tasks on real and damaged texts. Each has a column for each source. A tie is wrong."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from ...corpora.catalogue import read_long_texts
from ..statistics import Estimate, auc, mean_across, mean_of, paired
from ..tables import Table
from .baselines import ALL_PAIRS, COSINE, NGRAMS, Baselines
from .damage import DAMAGES, SOUND
from .samples import Sample
from .study import SCORE, THRESHOLD, Scores, Study

_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
_TEXTS_FOR_A_LONG_ONE = 4
_BASELINE_THRESHOLDS = "A baseline's threshold is the one that rejects a tenth of all real texts."

Worst = Callable[[list[float]], float]


def real(study: Study) -> list[Table]:
    return [_rejected(study, f"Real texts under {THRESHOLD} (%)", list(SOUND), max)]


def damage(study: Study) -> list[Table]:
    table = Table("AUC of real against damaged texts", digits=2)
    sound = study.judge_versions("real")
    for kind in DAMAGES:
        damaged = study.judge_versions(kind)
        for judge in study.thresholds:
            measure = partial(paired, auc) if judge == SCORE else auc
            cells = {name: measure(sound[name][judge], damaged[name][judge]) for name in sound}
            _add_row(table, f"{kind}: {judge}", cells, min)
    caught = _rejected(study, f"Damaged texts under {THRESHOLD} (%)", list(DAMAGES), min)
    return [table, caught, _kept(study)]


def dropped(study: Study) -> list[Table]:
    table = Table("How far the score moves when one sentence is dropped", digits=1)
    before, after = (study.judge_versions(kind) for kind in ("real", "dropped"))
    moves = {name: np.abs(before[name][SCORE] - after[name][SCORE]) for name in before}
    rows = {"mean, in hundredths": moves}
    rows[f"by more than {THRESHOLD} (%)"] = {name: m > THRESHOLD for name, m in moves.items()}
    for row, values in rows.items():
        _add_row(table, row, {name: paired(np.mean, 100 * v) for name, v in values.items()}, max)
    return [table]


def whole(study: Study) -> list[Table]:
    """The project's long articles and posts, or a user's texts as they were given."""
    table = Table(
        f"Whole texts with their headings under {THRESHOLD} (%)",
        note=_BASELINE_THRESHOLDS,
        digits=1,
    )
    sources = study.sources
    if study.assets:
        most = max(max(map(len, sources.values())) // _TEXTS_FOR_A_LONG_ONE, 2)
        sources = {
            name: [Sample(passage.text, passage.sentences) for passage in passages[:most]]
            for name, passages in read_long_texts(study.assets, study.part).items()
        }
    judged = {}
    for name, samples in sources.items():
        texts = [sample.sentences for sample in samples]
        baselines = Baselines(study.nlp, texts)
        scores = study.score([sample.text for sample in samples], f"whole {name}")
        judged[name] = {SCORE: scores} | baselines.scores(texts)
    add_means(table, "", _are_under(judged, study.thresholds), max, 100)
    for name, samples in sources.items():
        table.add("texts", name, len(samples))
        table.add("median score", name, f"{np.median(judged[name][SCORE]):.2f}")
    return [table]


def shares_beaten(
    sound: np.ndarray, shuffled: np.ndarray, shuffles: Sequence[Sequence[object]]
) -> np.ndarray:
    """For each text, the share of its own shuffles that score lower."""
    rivals = np.split(shuffled, np.cumsum(list(map(len, shuffles)))[:-1])
    return np.array([(own > others).mean() for own, others in zip(sound, rivals, strict=True)])


def _rejected(study: Study, title: str, kinds: Sequence[str], worst: Worst) -> Table:
    table = Table(title, note=_BASELINE_THRESHOLDS, digits=1)
    for kind in kinds:
        outcomes = _are_under(study.judge_versions(kind), study.thresholds)
        add_means(table, f"{kind}: ", outcomes, worst, 100)
    return table


def _kept(study: Study) -> Table:
    table = Table(
        "What a threshold keeps (%)",
        note="The mean over the sources, and in brackets the worst." * (len(study.sources) > 1),
    )
    rows = {f"{SCORE} from {threshold}": (SCORE, threshold) for threshold in _THRESHOLDS}
    rows |= {judge: (judge, at) for judge, at in study.thresholds.items() if judge != SCORE}
    for kind in (*SOUND, *DAMAGES):
        judged = study.judge_versions(kind).values()
        for row, (judge, threshold) in rows.items():
            kept = [100 * (scores[judge] >= threshold).mean() for scores in judged]
            worst = f" ({min(kept) if kind in SOUND else max(kept):.0f})" * (len(kept) > 1)
            table.add(row, kind, f"{np.mean(kept):.0f}{worst}")
    return table


def _are_under(judged: Mapping[str, Scores], thresholds: Mapping[str, float]) -> dict[str, Scores]:
    return {
        name: {judge: scores[judge] < threshold for judge, threshold in thresholds.items()}
        for name, scores in judged.items()
    }


def add_means(
    table: Table,
    prefix: str,
    outcomes: Mapping[str, Scores],
    worst: Worst,
    scale: float,
    all_intervals: bool = False,
) -> None:
    """A row for each judge. A baseline's figures get no intervals, unless all do."""
    for judge in next(iter(outcomes.values()), ()):
        cells: dict[str, Estimate | float] = {}
        for name, found in outcomes.items():
            has_interval = all_intervals or judge not in (COSINE, NGRAMS, ALL_PAIRS)
            estimate = mean_of(found[judge][:, None], scale) if has_interval else None
            cells[name] = estimate or float(scale * found[judge].mean())
        _add_row(table, prefix + judge, cells, worst)


def _add_row(table: Table, row: str, cells: Mapping[str, Estimate | float], worst: Worst) -> None:
    for name, cell in cells.items():
        table.add(row, name, cell)
    if len(cells) > 1:
        estimates = [cell for cell in cells.values() if isinstance(cell, Estimate)]
        values = [cell.value if isinstance(cell, Estimate) else cell for cell in cells.values()]
        table.add(row, "mean", mean_across(estimates) if estimates else float(np.mean(values)))
        table.add(row, "worst", worst(values))
