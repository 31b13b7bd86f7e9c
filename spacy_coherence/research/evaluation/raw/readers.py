"""Agreement with the native speakers who rated TextQ's machine summaries."""

from collections.abc import Sequence

import numpy as np

from ....text.boundaries import split_sentences
from ...corpora.genres.unseen import RatedText, read_rated_summaries
from ..statistics import paired, spearman
from ..tables import Table
from .baselines import Baselines
from .study import SCORE, Study


def readers(study: Study) -> list[Table]:
    assert study.assets
    return [agreement(study, read_rated_summaries(study.assets / "textq"))]


def agreement(study: Study, summaries: Sequence[RatedText]) -> Table:
    table = Table(
        "Spearman with TextQ's readers, with the number of words held equal",
        note="Summaries of one sentence have no score, and are left out.",
        digits=2,
    )
    rated = [summary for summary in summaries if len(split_sentences(summary.text)) > 1]
    texts = [split_sentences(summary.text) for summary in rated]
    judged = {SCORE: study.score([summary.text for summary in rated], "readers")}
    judged |= Baselines(study.nlp, texts).scores(texts)
    ratings = np.array([summary.rating for summary in rated])
    lengths = np.array([len(summary.text.split()) for summary in rated])
    is_large = np.array([summary.is_by_large_model for summary in rated])
    groups = {"all": np.ones_like(is_large), "by large models": is_large, "by others": ~is_large}
    for column, chosen in groups.items():
        for judge, scores in judged.items():
            estimate = paired(spearman, scores[chosen], ratings[chosen], lengths[chosen])
            table.add(judge, column, estimate)
        table.add("summaries", column, int(chosen.sum()))
    return table
