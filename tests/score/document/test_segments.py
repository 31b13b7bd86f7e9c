"""Boundaries, and the segments that they give."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from whole_texts import BEES, BREAD, LIFE, TRAINS

import spacy_coherence
from spacy_coherence import CoherenceError
from spacy_coherence.score.document.cuts import Limit, _cheapest

TOPICS = [BEES, TRAINS, BREAD]
TABLE = "| Volk | Honig |\n|---|---|\n" + "".join(f"| Nummer {n} | {n} kg |\n" for n in range(6))
CODE = "```python\nhonig = 1\n\nwaben = 2\n```"
BLOCKS = [
    *TOPICS,
    TABLE,
    CODE,
    "# Titel",
    "## Teil",
    "- kurz\n- knapp",
    "> Das ist ein Zitat.",
    "x" * 90,
    "  ",
    "Ja.Nein, **so** nicht.",
]


@pytest.fixture(scope="module")
def fast():
    return spacy_coherence.load("de_fast")


def texts(result, **options):
    return [segment.span.text.strip() for segment in result.segments(**options)]


@pytest.mark.parametrize("name", ["nlp", "fast"])
def test_three_topics_give_three_segments(request, name):
    result = request.getfixturevalue(name)(" ".join(TOPICS))._.coherence
    assert sorted(np.argsort([link.boundary for link in result.links])[-2:]) == [5, 11]
    assert texts(result, count=3) == TOPICS
    for segments in (texts(result), texts(result, max_words=60)):
        assert len(segments) <= 4
        assert all(any(segment in topic for topic in TOPICS) for segment in segments)


@given(
    st.lists(st.sampled_from(BLOCKS), max_size=7),
    st.sampled_from(["\n\n", "\n", "\r\n\r\n", " "]),
    st.sampled_from([None, 1, 8, 50]),
    st.sampled_from([None, 20, 300]),
)
def test_any_text_is_whole_and_only_a_sentence_exceeds_a_limit(fast, blocks, gap, words, chars):
    text = gap.join(blocks)
    result = fast(text)._.coherence
    spans = [segment.span for segment in result.segments(max_words=words, max_chars=chars)]
    assert "".join(span.text_with_ws for span in spans) == text and all(map(len, spans))
    for span in spans:
        if len(span.text.split()) > (words or 1e9) or len(span.text.strip()) > (chars or 1e9):
            inside = [s for s in result.sentences if span.start <= s.start < span.end]
            assert len(inside) == 1 or len(span.text.split()) == 1


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("count", [None, 5])
def test_the_cuts_are_the_best_that_brute_force_finds(seed, count):
    rng = np.random.default_rng(seed)
    sizes = np.cumsum([0, *rng.integers(2, 9, 9)])
    costs = dict(enumerate([0, *rng.normal(size=8), 0]))

    def total(cuts):
        shares = np.diff(sizes[cuts]) / 18
        scraps = 1.5 * (1 - 3 * shares).clip(0).sum()
        return sum(map(costs.get, cuts)) + scraps if shares.max() <= 1 else np.inf

    ways = [[0, *c, 9] for n in ([4] if count else range(9)) for c in combinations(range(1, 9), n)]
    assert _cheapest(costs, count, [Limit(18, sizes, sizes)]) == min(ways, key=total)


def test_every_count_up_to_that_of_the_sentences_is_met(fast):
    result = fast(BEES)._.coherence
    assert [len(result.segments(count=n)) for n in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert len(result.segments(count=3, max_words=25)) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 7}, "only into 6"),
        ({"count": 2, "max_words": 9}, "that size"),
        ({"max_words": 0}, "max_words must be"),
        ({"max_chars": 2.5}, "max_chars must be"),
    ],
)
def test_what_cannot_be_met_is_refused(fast, options, message):
    with pytest.raises(CoherenceError, match=message):
        fast(BEES)._.coherence.segments(**options)


@pytest.mark.parametrize(
    "marks",
    [("# {}", "## {}"), ("\\section{{{}}}", "\\subsection{{{}}}"), ("1 {}", "1.1 {}")],
    ids=["Markdown", "LaTeX", "plain"],
)
def test_a_heading_opens_its_segment(fast, marks):
    high, low = marks
    parts = [
        f"{high.format('Tiere')}\n\n{low.format('Bienen')}\n\n{BEES}",
        f"{low.format('Züge')}\n\n{TRAINS}",
        f"{high.format('Essen')}\n\n{BREAD}",
    ]
    result = fast("\n\n".join(parts))._.coherence
    assert [segment.span.text_with_ws.rstrip() for segment in result.segments()] == parts
    found = [[title.split()[-1] for title in s.headings] for s in result.segments()]
    assert found == [["Tiere", "Bienen"], ["Tiere", "Züge"], ["Essen"]]
    assert result.links[5].boundary > 0.99


def test_a_table_stays_in_its_own_section(fast):
    parts = [f"# Bienen\n\n{BEES}\n\n{TABLE.strip()}", f"# Züge\n\n{CODE}\n\n{TRAINS}"]
    assert texts(fast("\n\n".join(parts))._.coherence) == parts


def test_the_items_of_a_list_are_no_headings(fast):
    text = f"# Bienen\n\n{BEES}\n\n- Königin\n- Drohnen\n\nAlle Bienen leben von dem Honig."
    assert [segment.headings for segment in fast(text)._.coherence.segments()] == [["Bienen"]]


@pytest.mark.parametrize("block", [TABLE.strip(), CODE, TRAINS])
def test_a_block_that_fits_stays_whole(fast, block):
    result = fast(f"{BEES}\n\n{block}\n\n{BREAD}")._.coherence
    for spare in (0, 5, 20):
        assert any(block in text for text in texts(result, max_words=len(block.split()) + spare))


def test_a_table_that_does_not_fit_is_cut_between_its_rows(fast):
    found = texts(fast(TABLE)._.coherence, max_words=20)
    assert len(found) > 2 and "\n".join(found) == TABLE.strip()


def test_a_pronoun_stays_with_its_noun_where_it_can(nlp):
    text = "Der Hafen ist sehr alt. Die Lotsin kennt jede Sandbank. Sie fährt seit vielen Jahren. Der Winter war sehr kalt."
    result = nlp(text)._.coherence
    result._record["boundaries"] = [0.05, 0.1, 0.01]
    assert texts(result, count=2)[1].startswith("Die Lotsin")


def test_the_context_has_what_a_segment_leans_on(nlp):
    sentences = [
        "Die Lotsin brachte eine Fähre nach Kiel.",
        "Sie war sehr müde.",
        "Daraufhin gab es Kaffee.",
        "Der Kaffee war kalt.",
    ]
    doc = nlp(" ".join(sentences))
    [stored] = (
        DocBin()
        .from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
        .get_docs(spacy.blank("de").vocab)
    )
    found = [[span.text for span in s.context] for s in stored._.coherence.segments(count=4)]
    assert found == [[], ["Die Lotsin"], [sentences[1]], []]
    assert doc._.coherence.segments(count=1)[0].context == []


def test_a_demonstrative_does_not_reach_back_to_its_noun_in_another_section(nlp):
    last = "Dieser Umstand freut die Bäcker."
    result = nlp(f"Ein Umstand hilft den Imkern. {BEES} {BREAD} {last}")._.coherence
    *_, segment = result.segments(count=len(result.sentences))
    assert segment.context == [result.sentences[-2]]


def test_a_word_that_points_to_its_heading_needs_no_context(nlp):
    text = f"# Bienen\n\n{BEES}\n\n# Schwarmtrieb\n\nDieser Begriff stammt von Imkern."
    assert [segment.context for segment in nlp(text)._.coherence.segments()] == [[], []]


def test_without_a_parse_there_is_no_context(fast):
    segments = fast(" ".join(LIFE))._.coherence.segments(max_words=10)
    assert len(segments) > 20 and not any(segment.context for segment in segments)
    assert all(a.span.end == b.span.start for a, b in pairwise(segments))
