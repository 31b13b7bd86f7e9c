from spacy_coherence.research.evaluation.statistics import Estimate
from spacy_coherence.research.evaluation.tables import Table


def test_a_file_name_stays_text_and_figures_have_the_same_digits():
    rows = {"score": {"a|b\x1b.txt": Estimate(0.5, -0.01, 12.34), "c": 0.0}, "texts": {"c": 7}}
    assert Table("Title", rows, digits=1).markdown().splitlines()[2:] == [
        r"|  | a\|b\x1b.txt | c |",
        "| --- | --- | --- |",
        "| score | 0.5 (0.0 to 12.3) | 0.0 |",
        "| texts |  | 7 |",
    ]


def test_a_table_may_ask_for_whole_numbers():
    assert Table("Title", {"found": {"all": 54.17}}, digits=0).markdown().endswith("| found | 54 |")
