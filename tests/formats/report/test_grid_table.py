import sys
from xml.etree import ElementTree

import pytest

from spacy_coherence import CoherenceError, Entity, Grid, Mention


def grid_of(nlp, rows_by_name, length):
    span = nlp.make_doc('Ein "Satz" <b>')[:]
    entities = [
        Entity(index, name, [Mention(span, r, "noun", "VF", "subj", None, False, 1) for r in rows])
        for index, (name, rows) in enumerate(rows_by_name)
    ]
    return Grid("topf", [span] * length, entities)


def test_text_html_and_frame_show_the_same_table(nlp):
    grid = grid_of(nlp, [("Mann", [0, 1]), ("Ufer", [0]), ("Mann", [1])], 2)
    assert str(grid) == "   Mann  Ufer  Mann (2)\n0  VF    VF    -\n1  VF    -     VF"
    rows = ElementTree.fromstring(grid._repr_html_()).iter("tr")
    assert [[cell.text for cell in row] for row in rows] == [
        [None, "Mann", "Ufer", "Mann (2)"],
        ["0", "VF", "VF", "-"],
        ["1", "VF", "-", "VF"],
    ]
    expected = {"Mann": ["VF", "VF"], "Ufer": ["VF", "-"], "Mann (2)": ["-", "VF"]}
    assert grid.to_frame().to_dict("list") == expected


def test_a_name_stays_text(nlp):
    grid = grid_of(nlp, [("<script>\x1b[2J\n&", [0])], 1)
    assert str(grid).splitlines()[0] == "   <script>\\u001b[2J &"
    names = [cell.text for cell in ElementTree.fromstring(grid._repr_html_()).iter("th")]
    assert names[1] == "<script>\\u001b[2J &"


def test_a_large_grid_is_shown_in_part_and_says_so(nlp):
    grid = grid_of(nlp, [*((f"Sache{i}", [i]) for i in range(60)), ("Thema", range(60))], 60)
    *lines, note = str(grid).splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.count("VF") for line in lines) == 19 + 50
    assert note.startswith("50 of 60 sentences, and the 20 most frequent of 61 entities")
    assert note in grid._repr_html_()
    assert grid.to_frame().shape == (60, 61)


@pytest.mark.parametrize("length", [0, 2])
def test_a_grid_without_entities(nlp, length):
    grid = grid_of(nlp, [], length)
    assert "0 entities" in str(grid)
    assert grid._repr_html_().count("<tr>") == length + 1
    assert grid.to_frame().shape == (length, 0)


def test_without_pandas_the_error_says_what_to_install(nlp, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(CoherenceError, match="pip install pandas"):
        grid_of(nlp, [], 1).to_frame()
