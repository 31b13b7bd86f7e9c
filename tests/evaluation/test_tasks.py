"""The tasks on parsed sentences, with judges whose results can be worked out on paper.

A sentence is a number here: 100 times its document, and its place.
"""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from spacy_coherence.evaluation import tasks
from spacy_coherence.evaluation.judges import Verdict
from spacy_coherence.evaluation.tasks import Document, evaluate
from spacy_coherence.ordering.search import Found

LENGTH = 7


def text(number):
    return [100 * number + place for place in range(LENGTH)]


CORPUS = [Document(str(n), text(n), list(map(str, text(n))), text(n + 50)) for n in range(40)]


def follows(sentences):
    return np.array([float(b == a + 1) for a, b in pairwise(sentences)])


def same_document(sentences):
    return np.array([float(a // 100 == b // 100) for a, b in pairwise(sentences)])


class PaperJudge:
    """`score` knows the true order, `contrary` prefers any other, and `blind` sees no difference."""

    models = ("score", "contrary", "blind", "opening")
    nlp, assessor = None, SimpleNamespace(terms=list)

    def __call__(self, sentences):
        right, links = follows(sentences).mean(), same_document(sentences)
        return Verdict(
            {
                "score": right,
                "contrary": -right,
                "blind": 0,
                "opening": int(sentences[0] % 100 == 0),
            },
            {"score": links, "contrary": -links, "blind": 0 * links},
        )


def figures(task, corpus=CORPUS[:4]):
    _, table = evaluate(PaperJudge(), {"paper": corpus}, [task])
    return {row: getattr(c["paper"], "value", c["paper"]) for row, c in table.rows.items()}


@pytest.mark.parametrize("task", ["shuffle", "inner", "blocks", "reversal", "insertion"])
def test_only_the_judge_that_knows_the_order_wins(task):
    found = figures(task)
    assert (found["score"], found["contrary"], found["blind"]) == (100, 0, 0)


def test_a_judge_of_openings_wins_as_often_as_the_opening_changes():
    assert figures("shuffle", CORPUS)["opening"] == pytest.approx(100 * 6 / 7, abs=4)
    assert figures("inner")["opening"] == 0
    # Four of the five other orders of three blocks open with another one.
    assert figures("blocks")["opening"] == pytest.approx(80)
    # Only the first sentence has no second place that is as good as its own.
    assert figures("insertion")["opening"] == pytest.approx(100 / 7)


@pytest.mark.parametrize("task", ["intruder", "twin"])
def test_an_intruder_is_found_only_by_a_link_that_is_weaker_than_all_others(task):
    assert figures(task) == {
        "score": 100,
        "contrary": 0,
        "blind": 0,
        "chance": pytest.approx(200 / 7),
    }


@pytest.mark.parametrize(("sign", "expected"), [(1, 100), (-1, 0), (0, 0)])
def test_shuffles_of_raw_text(monkeypatch, sign, expected):
    def score_raw(_, texts):
        return [sign * follows(list(map(int, text.split()))).mean() for text in texts]

    monkeypatch.setattr(tasks, "score_raw", score_raw)
    assert figures("raw") == {"score": expected}


def test_auc_is_high_where_real_texts_score_higher():
    found = figures("across")
    for kind in ("shuffled", "unrelated", "repeated"):
        assert [found[f"{m}: AUC against {kind}"] for m in PaperJudge.models[:3]] == [1, 0, 0.5]


@pytest.mark.parametrize(
    ("key", "tau", "perfect"),
    [(lambda s: s, 1, 1), (lambda s: -s, -1, 0), (lambda s: 0, pytest.approx(0, abs=0.15), 0)],
    ids=["the true order", "its reversal", "the order that it was given"],
)
def test_ordering_is_not_handed_the_answer(monkeypatch, key, tau, perfect):
    def search(bag):
        return [Found(tuple(sorted(range(len(bag)), key=lambda i: key(bag[i]))), 0.0)], True

    monkeypatch.setattr(tasks, "search", search)
    found = figures("ordering", CORPUS)
    assert (found["Kendall's τ"], found["perfect matches"]) == (tau, perfect)
