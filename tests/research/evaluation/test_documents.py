import numpy as np
from whole_texts import BEES, BREAD, TRAINS

from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.research.evaluation.documents import evaluate_cuts, pk
from spacy_coherence.research.evaluation.standing_alone import lexrank
from spacy_coherence.text.boundaries import split_sentences


def test_pk_counts_the_pairs_half_a_section_apart_that_disagree():
    sections = np.repeat([0, 1], 4)
    assert pk(sections, sections) == 0
    assert pk(sections, np.repeat([0, 1], [5, 3])) == 2 / 6


def test_cuts_are_measured_against_the_sections():
    sections = [("Teil", [split_sentences(text)]) for text in (BEES, TRAINS, BREAD)]
    document = Passage.from_sections("a", sections, 100)
    splitters = {"one right": lambda text, _: [0, 7, text.index(TRAINS)], "none": lambda *_: []}
    rows = evaluate_cuts(splitters, {"own": [document]}).rows
    assert [(row["exact (%)"], row["F1"]) for row in rows.values()] == [(50, 0.5), (0, 0)]


def test_lexrank_chooses_the_sentence_that_the_others_share_most_with():
    assert lexrank(
        ["Hunde bellen", "Hunde jagen Katzen Mäuse", "Katzen schlafen", "Mäuse nagen"], 1
    ) == [1]
