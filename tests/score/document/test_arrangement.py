"""The factor against paragraphs out of order."""

import random

import numpy as np
import pytest
from whole_texts import LIFE, NEWSLETTER

import spacy_coherence


@pytest.fixture(scope="module")
def fast():
    return spacy_coherence.load("de_fast")


@pytest.fixture(params=["nlp", "fast"])
def score(request):
    pipeline = request.getfixturevalue(request.param)
    return lambda paragraphs: pipeline("\n\n".join(paragraphs))._.coherence


def shuffled(seed):
    return random.Random(seed).sample(LIFE, len(LIFE))


@pytest.mark.parametrize("paragraphs", [LIFE[::-1], shuffled(0)], ids=["reversed", "shuffled"])
def test_a_wrong_order_lowers_the_score_and_the_links_between_paragraphs(score, paragraphs):
    sound, found = score(LIFE), score(paragraphs)
    assert sound.score > 0.9 and not any(link.is_weak for link in sound.links)
    assert found.score <= found.scores["arrangement"] < 0.3
    weak = [link for link in found.links if link.is_weak]
    assert len(weak) > 4 and all(link.crosses_paragraph for link in weak)
    cause = found.to_dict()["cause"]
    assert cause["code"] == "arrangement"
    assert cause["start"] in [paragraph.span.start_char for paragraph in found.paragraphs]


def test_a_newsletter_has_no_better_order(score):
    assert min(score(NEWSLETTER[::step]).scores["arrangement"] for step in (1, -1)) > 0.95


@pytest.mark.parametrize(
    "form", ["## Teil {n}\n\n{}", "TOP {n}: {}", "Was geschah noch? {}", "- {}", "Leben: {}"]
)
def test_minutes_questions_and_lists_are_not_judged(fast, form):
    text = "\n\n".join(form.format(p, n=n) for n, p in enumerate(LIFE[::-1], 1))
    assert fast(text)._.coherence.scores["arrangement"] == 1


def test_a_few_paragraphs_are_not_judged(score):
    assert score(LIFE[:5][::-1]).scores["arrangement"] == 1


def test_a_long_text_is_judged_to_its_end(fast):
    def arrangement(end):
        paragraphs = [
            *(f"## Teil {n}\n\n{NEWSLETTER[n % 8]}" for n in range(130)),
            "## Leben",
            *end,
        ]
        return fast("\n\n".join(paragraphs))._.coherence.scores["arrangement"]

    assert arrangement(LIFE[::-1]) < arrangement(LIFE)


def test_a_few_steps_count_for_less_where_headings_announce_the_others(fast):
    sections = [f"## Teil {n}\n\n{text}" for n, text in enumerate(NEWSLETTER * 3)]
    model, text = fast.get_pipe("coherence")._documents.model, "\n\n".join([*LIFE[::-1], *sections])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "disorder", lambda _: np.array([2.5]))
        alone, planned = (fast(t)._.coherence.scores for t in ("\n\n".join(LIFE[::-1]), text))
    assert alone["arrangement"] < 0.3 < 0.8 < planned["arrangement"]
