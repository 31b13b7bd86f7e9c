import re

import pytest

from spacy_coherence.formats.report.steps import steps_to_read
from spacy_coherence.text.tidy import Tidied

SENTENCE = "Der alte Hafen der Stadt wird im Herbst endlich ausgebaggert."


def paragraph(count):
    return " ".join([SENTENCE] * count)


def steps(text, changes, pattern=SENTENCE, **scores):
    """Each link is sound, but for the changes to it by its index."""
    sentences = [{"start": m.start(), "end": m.end()} for m in re.finditer(pattern, text)]
    links = [
        {
            "before": index,
            "after": index + 1,
            "score": (score := changes.get(index, {}).get("score", 0.9)),
            "is_weak": score < 0.3,
            "crosses_paragraph": text[sentence["end"]] == "\n",
            "boundary": 0.1,
            "reasons": [],
            "entities": [],
            **changes.get(index, {}),
        }
        for index, sentence in enumerate(sentences[:-1])
    ]
    result = {"sentences": sentences, "links": links, "entities": [{"name": "Hafen"}]}
    return steps_to_read(Tidied(text), result | {"scores": scores}, "en")


def test_each_section_has_its_few_weakest_steps_unless_it_reads_well():
    long = "\n\n".join([paragraph(10)] * 6)
    text = f"# Eins\n\n{long}\n\n# Zwei\n\n{paragraph(5)}\n\n# Drei\n\n{paragraph(5)}"
    scores = {1: 0.35, 2: 0.5, 9: 0.4, 30: 0.45, 59: 0.31, 61: 0.7, 62: 0.8}
    changes = {index: {"score": score} for index, score in scores.items()}
    changes[1]["entities"] = [0]
    found = steps(text, changes)
    assert list(found) == [1, 9, 30, 61]
    for index, words in {1: "“Hafen”", 9: "opening the paragraph", 30: "taking up"}.items():
        assert words in found[index].advice


def test_a_step_that_needs_no_transition_gets_no_second_look():
    odd = f"Was geschieht nun im Hafen? {SENTENCE} Vermutlich. {SENTENCE}\n\n> {paragraph(2)}"
    changes = {index: {"score": 0.4} for index in range(6)} | {9: {"score": 0.5}}
    assert list(steps(f"{odd}\n\n{paragraph(10)}", changes, r"\w.*?[.?]")) == [9]


def test_a_long_paragraph_is_divided_at_its_likeliest_boundary_but_not_at_its_ends():
    changes = {0: {"boundary": 0.9}, 7: {"boundary": 0.3}, 18: {"boundary": 0.9}}
    found = steps(f"{paragraph(20)}\n\n{paragraph(18)}", changes | {25: {"boundary": 0.9}})
    assert {index: step.kind for index, step in found.items()} == {7: "split"}


@pytest.mark.parametrize(
    ("arrangement", "kinds"),
    [(0.9, ["weak", "misplaced", "weak", "weak"]), (0.1, ["weak", *["misplaced"] * 3])],
)
def test_a_paragraph_is_out_of_place_between_weak_links_or_in_a_jumbled_text(arrangement, kinds):
    changes = {index: {"score": 0.1, "reasons": ["Why."]} for index in (0, 1, 3, 7)}
    found = steps("\n\n".join([paragraph(2)] * 5), changes, arrangement=arrangement)
    assert [step.kind for step in found.values()] == kinds
    assert all(bool(step.advice) == (step.kind == "misplaced") for step in found.values())
