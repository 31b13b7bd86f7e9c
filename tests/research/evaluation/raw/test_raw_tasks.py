"""The tasks on raw text, with a stand-in pipeline whose results can be worked out on paper."""

import re
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import spacy

from spacy_coherence.research.corpora.genres.unseen import RatedText
from spacy_coherence.research.evaluation.driver import TASKS
from spacy_coherence.research.evaluation.raw import orders, tasks
from spacy_coherence.research.evaluation.raw import study as studies
from spacy_coherence.research.evaluation.raw.baselines import Baselines
from spacy_coherence.research.evaluation.raw.readers import agreement
from spacy_coherence.research.evaluation.raw.samples import Sample
from spacy_coherence.research.evaluation.raw.study import Study


def source(count, length):
    """Sentence 2 of text 1 is "102 bbbbbb.": only a text's own sentences share n-grams."""
    texts = [[f"{100 * t + i} {chr(97 + t) * 6}." for i in range(length)] for t in range(count)]
    return [Sample("Titel\n\n" + " ".join(text), text) for text in texts]


def numbers(text):
    return list(map(int, re.findall(r"\d+", text)))


def share_of_true_links(text):
    return np.mean([b == a + 1 for a, b in pairwise(numbers(text))])


def result(text, score, link):
    """The model `opening` knows only whether the text starts as it should."""
    found = list(re.finditer(r"\d+", text))
    links = [
        SimpleNamespace(
            after=SimpleNamespace(start_char=b.start()), score=link(int(a[0]), int(b[0]))
        )
        for a, b in pairwise(found)
    ]
    scores = {"opening": int(bool(found) and int(found[0][0]) % 100 == 0)}
    return SimpleNamespace(score=score(text) if found else 0, scores=scores, links=links)


@pytest.fixture
def study_with(monkeypatch):
    def make(score, link=lambda a, b: 1, models=("score",), **sources):
        monkeypatch.setattr(studies, "result_of", lambda doc: result(doc.text, score, link))
        sources = sources or {"short": source(6, 3), "long": source(8, 6)}
        return Study(spacy.blank("de"), sources, models=models)

    return make


def values(table, row):
    return [getattr(cell, "value", cell) for cell in table.rows[row].values()]


def test_real_texts_under_the_threshold_with_mean_and_worst(study_with):
    def score(text):
        first, *others = numbers(text)
        return None if first == 0 else 0.29 if first == 100 and len(others) == 1 else 0.3

    [table] = tasks.real(study_with(score))
    assert list(table.rows["real: score"]) == ["short", "long", "mean", "worst"]
    assert values(table, "real: score") == pytest.approx([100 / 6, 100 / 8, 700 / 48, 100 / 6])
    assert values(table, "first two sentences: score")[:2] == pytest.approx([200 / 6, 200 / 8])
    assert values(table, "first three sentences: score") == values(table, "real: score")


@pytest.mark.parametrize(("sign", "expected"), [(1, 1), (-1, 0), (0, 0.5)])
def test_auc_and_shuffle_accuracy_point_the_right_way(study_with, sign, expected):
    def score(text):
        is_real = share_of_true_links(text) == 1
        return 0.5 + sign * 0.4 * is_real

    study = study_with(score)
    aucs, *_ = tasks.damage(study)
    for kind in ("salad", "joined", "spliced", "repeated", "shuffled"):
        assert values(aucs, f"{kind}: score") == [expected] * 4
    assert values(TASKS["permuted"].run(study)[0], "score") == [100 * (sign == 1)] * 4
    assert values(aucs, "salad: n-grams") == [1] * 4


def test_what_each_threshold_keeps(study_with):
    # A joined text has one false link: in 5 for the short texts, and in 11 for the long ones.
    _, caught, kept = tasks.damage(study_with(lambda text: share_of_true_links(text) - 0.55))
    assert values(caught, "joined: score") == [100, 0, 50, 0]
    assert [kept.rows[f"score from {t}"]["joined"] for t in (0.2, 0.3, 0.4)] == [
        "100 (100)",
        "50 (100)",
        "0 (0)",
    ]
    assert [kept.rows[f"score from {t}"]["real"] for t in (0.4, 0.5)] == ["100 (100)", "0 (0)"]


def test_each_text_meets_only_its_own_shuffles():
    shares = tasks.shares_beaten(np.array([5, 2]), np.array([4, 5, 6, 1, 1]), ["abc", "de"])
    assert shares.tolist() == [1 / 3, 1]


def test_versions_have_no_layout_and_are_scored_once(study_with):
    seen = []
    study = study_with(lambda text: seen.append(text) or 0.1 + 0.8 * text.startswith("Titel\n\n"))
    for task in (tasks.real, tasks.damage, TASKS["permuted"].run):
        task(study)
    assert len(seen) == len(set(seen))
    assert all(re.fullmatch(r"\w+ \w+\.( \w+ \w+\.)+", text) for text in seen)
    assert values(tasks.whole(study)[0], "score") == [0] * 4


@pytest.mark.parametrize(
    ("key", "tau"),
    [(lambda n: n, 1), (lambda n: -n, -1), (lambda n: 0, pytest.approx(0, abs=0.15))],
    ids=["the true order", "its reversal", "the order that it was given"],
)
def test_ordering_is_not_handed_the_answer(study_with, monkeypatch, key, tau):
    def order(_, bag):
        return [
            SimpleNamespace(
                indices=sorted(range(len(bag)), key=lambda i: key(numbers(bag[i])[0])), exact=True
            )
        ]

    monkeypatch.setattr(orders, "order", order)
    study = study_with(None, only=source(20, 10))
    [table] = orders.reordered(study)
    assert values(table, "score") == [tau]
    assert values(table, "n-grams") == [pytest.approx(0, abs=0.15)]


@pytest.fixture
def figures(study_with, monkeypatch):
    def run(task, sign=1, count=4):
        def score(text):
            return sign * share_of_true_links(text)

        samples = [
            s._replace(twin=[f"{9000 + i} zwilling." for i in range(3)]) for s in source(count, 7)
        ]
        study = study_with(score, lambda a, b: sign * (a // 100 == b // 100), (), only=samples)
        assessor = SimpleNamespace(assess=lambda text: result(" ".join(text), score, max))
        monkeypatch.setattr(orders, "assessor_of", lambda _: assessor)
        monkeypatch.setattr(orders, "analyse_sentences", lambda _, text: text)
        [table] = TASKS[task].run(study)
        return {row: values(table, row)[0] for row in table.rows}

    return run


@pytest.mark.parametrize(
    "task", ["permuted", "inner", "blocks", "reversal", "insertion", "intruder", "twin"]
)
def test_only_a_score_that_knows_the_text_wins(figures, task):
    assert [figures(task, sign)["score"] for sign in (1, -1, 0)] == pytest.approx([100, 0, 0])


def test_a_model_of_openings_wins_as_often_as_the_opening_changes(figures):
    assert figures("permuted", count=26)["opening"] == pytest.approx(100 * 6 / 7, abs=6)
    assert figures("inner")["opening"] == 0
    # Four of the five other orders of three blocks open with another one.
    assert figures("blocks")["opening"] == pytest.approx(80)
    # Only the first sentence has no second place that is as good as its own.
    assert figures("insertion")["opening"] == pytest.approx(100 / 7)
    assert figures("intruder")["chance"] == pytest.approx(200 / 7)


def test_auc_across_texts_is_high_where_real_texts_score_higher(figures):
    for kind in ("shuffled", "unrelated", "repeated"):
        assert [figures("across", s)[f"score: AUC against {kind}"] for s in (1, -1, 0)] == [
            1,
            0,
            0.5,
        ]


def test_the_baselines_on_a_worked_example():
    nlp = spacy.blank("de")
    for word, vector in {"Wasser": [1, 0], "Kuchen": [3, 4], "Himmel": [0, 2]}.items():
        nlp.vocab.set_vector(word, np.array(vector, "f"))
    text = ["Wasser", "Kuchen", "Kuchen", "Himmel", "Wasser"]
    baselines = Baselines(nlp, [text])
    scores = baselines.scores([text, text[::-1]])
    assert {name: found[0] for name, found in scores.items()} == pytest.approx(
        {"cosine": (0.6 + 1 + 0.8 + 0) / 4, "n-grams": 1 / 4, "n-grams, all pairs": 2 / 10}
    )
    assert all(forwards == backwards for forwards, backwards in scores.values())
    assert baselines.orders(["Himmel", "Wasser", "Kuchen"])["cosine"] == [0, 2, 1]


def test_a_score_that_only_counts_words_does_not_agree_with_the_readers(study_with):
    summaries = [
        RatedText(
            f"Es sind {liking} Tage. Es regnet{' sehr' * size}.", size + liking, size % 2 == 0
        )
        for size in range(6)
        for liking in range(3)
    ] + [RatedText("Es sind 9 Tage.", 0, True)]
    by_length = agreement(study_with(len), summaries)
    assert (values(by_length, "score"), values(by_length, "summaries")) == ([0] * 3, [18, 9, 9])
    assert (
        min(values(agreement(study_with(lambda text: numbers(text)[0]), summaries), "score")) > 0.9
    )
