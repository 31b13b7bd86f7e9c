from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TEXT

from spacy_coherence.entities.mention import LocalMention
from spacy_coherence.entities.merging import renumber
from spacy_coherence.score.models.grid import SparseGrid, fit_ranker
from spacy_coherence.score.models.representations import REPRESENTATIONS


def grid_of(rows, name="cases"):
    def mention(cell):
        return LocalMention(
            0, 0, 1, "noun", "", role="other" if cell == "other" else "obj", case=cell
        )

    mentions = [[mention(cell) for cell in row if cell != "-"] for row in rows]
    return SparseGrid(
        mentions, [[k for k, cell in enumerate(row) if cell != "-"] for row in rows], name
    )


def transitions(grid, length, **options):
    keys = product(("-", *grid.symbols), repeat=length)
    return {key: p for key, p in zip(keys, grid.probabilities(length, **options), strict=True) if p}


def test_table_1_of_cheung_and_penn():
    table_1b = ["acc other other other -", "- other - - other", "- nom - - -"]
    table_1c = {
        ("-", "-"): 0.3,
        ("-", "other"): 0.1,
        ("acc", "-"): 0.1,
        ("other", "-"): 0.3,
        ("other", "nom"): 0.1,
        ("other", "other"): 0.1,
    }
    assert transitions(grid_of([row.split() for row in table_1b]), 2) == pytest.approx(table_1c)


@given(st.data(), st.integers(1, 4))
def test_transitions_match_counting_by_hand(data, length):
    row = st.lists(st.sampled_from(["-", "-", "nom", "acc", "other"]), min_size=4, max_size=4)
    rows = [["nom"] * 4, *data.draw(st.lists(row, max_size=6))]
    order = data.draw(st.permutations(range(len(rows))))
    selected = np.array(data.draw(st.lists(st.booleans(), min_size=4, max_size=4)))
    columns = [[rows[i][k] for i in order] for k in range(4) if selected[k]]
    counts = Counter(
        tuple(c[i : i + length]) for c in columns for i in range(len(rows) - length + 1)
    )
    expected = {key: count / counts.total() for key, count in counts.items()}
    assert transitions(grid_of(rows), length, selected=selected, order=order) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("salience", [2, 3, 4])
def test_an_entity_is_salient_from_exactly_that_many_mentions(salience):
    # Column k has k + 1 mentions.
    rows = [["nom" if row <= k else "-" for k in range(4)] for row in range(5)]
    salient, others = np.split(grid_of(rows).features(2, salience), 2)
    for features, part in ((salient, slice(salience - 1, 4)), (others, slice(salience - 1))):
        assert features == pytest.approx(grid_of([row[part] for row in rows]).probabilities(2))


@pytest.mark.parametrize(
    ("properties", "labels"),
    [
        (
            {"field": "VF", "role": "subj", "case": "nom"},
            "X 1 1 subj nom VF VF VF VF subj×VF TOPIC TOPIC",
        ),
        (
            {"field": "VF", "in_pp": True, "case": "dat"},
            "X 1 1 other other other VF PP VF other×other TOPIC TOPIC",
        ),
        (
            {"field": "MF", "role": "obj", "case": "acc", "kind": "personal"},
            "X 1 1 obj acc other other MF MF obj×other TOPIC NONTOPIC",
        ),
        (
            {"field": "MF", "role": "obj", "case": "dat", "position": 2},
            "X 2+ 2 obj dat other other MF MF obj×other NONTOPIC NONTOPIC",
        ),
        ({"field": "NF", "position": 4}, "X 2+ 3+ other other other other NF NF other×other NF NF"),
        ({"field": "LK"}, "X 1 1 other other other other other other other×other other other"),
    ],
)
def test_the_twelve_representations(properties, labels):
    mention = LocalMention(0, 0, 1, **{"kind": "noun", "key": "", **properties})
    assert [value.label(mention) for value in REPRESENTATIONS.values()] == labels.split()


def test_the_more_prominent_label_fills_a_cell(nlp):
    result = nlp("Der Lehrer lobt seinen Sohn. Es regnet.")._.coherence
    assert (result.grid[0, 0], result.grids["subj_obj"][0, 0], result.grid[1, 0]) == (
        "VF",
        "subj",
        "-",
    )
    with pytest.raises(IndexError):
        result.grid[2, 0]


def test_salience_classes_add_up(nlp):
    grid = nlp(TEXT)._.coherence.grid
    share = sum(len(entity.mentions) >= 2 for entity in grid.entities) / len(grid.entities)
    salient, rest = grid.transitions(2, min_mentions=2), grid.transitions(2, max_mentions=1)
    assert 0 < share < 1
    assert grid.transitions(2) == pytest.approx(
        {k: share * salient[k] + (1 - share) * rest[k] for k in rest}
    )


def test_the_ranker_finds_a_tiny_feature_among_large_noise():
    def documents(seed):
        rows = np.random.default_rng(seed).normal(size=(60, 6, 3)) * [1, 0.01, 1]
        rows[:, 0, 1] += 0.1
        return rows

    scores = documents(1) @ fit_ranker(documents(0), 1.0)
    assert (scores[:, :1] > scores[:, 1:]).mean() > 0.97


@pytest.mark.parametrize("salience", [0, 2])
@pytest.mark.parametrize("n", [2, 5])
def test_the_features_of_chance_are_the_mean_over_all_orders(report_utterances, n, salience):
    rows = [utterance.mentions for utterance in report_utterances[0][-n:]]
    entities = renumber([[(i * k) % 4 for k in range(len(row))] for i, row in enumerate(rows)])
    grid = SparseGrid(rows, entities, "topf/pp")
    expected = np.mean([grid.features(3, salience, order) for order in permutations(range(n))], 0)
    np.testing.assert_allclose(grid.chance_features(3, salience), expected, atol=1e-12)
