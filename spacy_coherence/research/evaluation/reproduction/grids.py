"""Cheung & Penn (2010), Tables 2 to 4."""

from collections.abc import Mapping, Sequence
from itertools import chain, product

import numpy as np
from spacy.language import Language

from ....ordering.metrics import kendall_tau
from ....score.models.representations import REPRESENTATIONS
from ....support.errors import CoherenceError
from ...corpora.treebanks.article import Article
from ..statistics import mean_of, sign_test
from ..tables import Table
from .annotation import Annotated, analyse_article, automatic, end_to_end, manual
from .ranking import Experiment, Setting, Split, paper_split

# Table 2, manual and automatic; Table 4.
PUBLISHED = {
    "topf/pp": (94.44, 94.89, 93.83),
    "topic": (94.13, 94.53, 93.31),
    "topic+pron": (94.08, 94.51, 93.31),
    "topf": (93.87, 93.11, 92.49),
    "subj/obj": (93.83, 91.70, 88.99),
    "cases": (93.31, 90.93, 88.63),
    "order 1/2+": (92.51, 92.10, 88.89),
    "subj/obj×vf": (92.32, 90.74, 87.71),
    "default": (91.42, 91.42, 87.55),
    "vfpp": (91.37, 91.68, 88.17),
    "vf": (91.21, 91.16, 87.60),
    "order 1/2/3+": (91.16, 90.71, 88.84),
}
# Table 3, each with the representation that it is a label of.
_ANNOTATIONS = {
    "grammatical role": ("subj/obj", 83.6),
    "field, with PP": ("topf/pp", 93.8),
    "field, without PP": ("topf", 95.7),
    "clause order": ("order 1/2/3+", 90.8),
}
_TABLE_4 = Setting(3, 0, 0.01)
EXPERIMENT_ARTICLES = 480

Columns = Mapping[str, Sequence[Annotated]]


def annotate(nlp: Language, articles: Sequence[Article]) -> dict[str, list[Annotated]]:
    utterances = [analyse_article(nlp, article) for article in articles]
    columns = {"automatic coreference": list(map(end_to_end, utterances))}
    if not any(article.chains for article in articles):
        return columns
    guessed = list(map(automatic, articles, utterances))
    return {"manual": list(map(manual, articles)), "automatic": guessed} | columns


def table_2(
    title: str, columns: Columns, splits: Sequence[Split], fixed: Setting | None = None
) -> Table:
    table, notes = Table(title), []
    for column, documents in columns.items():
        experiment = Experiment(documents, list(PUBLISHED))
        settings = [fixed or experiment.tune(split) for split in splits]
        wins: dict[str, list[np.ndarray]] = {name: [] for name in PUBLISHED}
        for name, (split, setting) in product(PUBLISHED, zip(splits, settings, strict=True)):
            wins[name] += experiment.wins(name, setting, split.train, split.test)
        flat = {name: np.concatenate(outcomes) for name, outcomes in wins.items()}
        best = max(flat, key=lambda name: flat[name].mean())
        for name, outcomes in wins.items():
            table.add(name, column, mean_of(outcomes, 100))
            p = "best" if name == best else sign_test(flat[name], flat[best])
            table.add(name, f"p, {column}", p)
        gains = [1.0 * a - b for a, b in zip(wins["topf/pp"], wins["subj/obj"], strict=True)]
        table.add("topf/pp less subj/obj", column, mean_of(gains, 100))
        tested = (order for split in splits for i in split.test for order in experiment.orders[i])
        taus = np.array(list(map(kendall_tau, tested)))
        errors = f"{taus[~flat[best]].mean():.3f}" if not flat[best].all() else "none"
        chosen = ", ".join(dict.fromkeys("/".join(map(str, setting)) for setting in settings))
        notes.append(
            f"- {column}: length/salience/C {chosen}; τ of the best model's errors "
            f"{errors}, of all pairs {taus.mean():.3f}."
        )
    for name, (by_hand, by_parser, in_table_4) in PUBLISHED.items():
        published = {"published manual": by_hand, "published automatic": by_parser}
        table.rows[name] |= {"published": in_table_4} if fixed else published
    table.note = "\n".join(["p: two-tailed sign test against the column's best.\n", *notes])
    return table


def table_3(title: str, articles: Sequence[Article], columns: Columns) -> Table:
    table = Table(title)
    for row, (name, published) in _ANNOTATIONS.items():
        label = REPRESENTATIONS[name].label
        texts = zip(articles, columns["manual"], columns["automatic"], strict=True)
        agreements = [
            [label(gold.mentions[i][k]) == label(guess.mentions[i][k]) for i, k in chain(*a.chains)]
            for a, gold, guess in texts
        ]
        table.add(row, "ours", mean_of(agreements, 100))
        table.add(row, "published", published)
    return table


def reproduce_on_treebank(nlp: Language, first: list[Article], last: list[Article]) -> list[Table]:
    """The paper's set-up: the last articles for Tables 2 and 3, and the first for Table 4."""
    first, last = ([a for a in part if len(a.sentences) > 1] for part in (first, last))
    if min(len(first), len(last)) < 6:
        raise CoherenceError(
            "The experiment needs more articles of two or more sentences. Give the whole treebank."
        )
    columns = annotate(nlp, last)
    tables = [table_2("Cheung & Penn, Table 2, on TüBa-D/Z (%)", columns, [paper_split(len(last))])]
    if "manual" in columns:
        tables.append(table_3("Cheung & Penn, Table 3, on TüBa-D/Z (%)", last, columns))
    else:
        tables[0].note += "\n\nThe file has no coreference, so there are no gold chains."
    cut = len(first) // 3
    split = Split(range(cut, len(first)), (), range(cut))
    title = "Cheung & Penn, Table 4, on TüBa-D/Z (%)"
    return [*tables, table_2(title, annotate(nlp, first), [split], _TABLE_4)]
