import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import bracketed, is_nested, parsed

from spacy_coherence.fields.rules import derive_fields, is_plausible
from spacy_coherence.fields.scheme import from_tags, to_tags
from spacy_coherence.ordering.constituents.clauses import finite_clauses

CASES = {
    "Er/PPER/sb/1 hat/VAFIN/ROOT/1 es/PPER/oa/3 gelesen/VVPP/oc/1 ./$./punct/1": "[VF Er] [LK hat] [MF es] [VC gelesen] .",
    "Kommst/VVFIN/ROOT/0 du/PPER/sb/0 mit/PTKVZ/svp/0 ?/$./punct/0": "[LK Kommst] [MF du] [VC mit] ?",
    "Wer/PWS/sb/1 wagt/VVFIN/re/3 ,/$,/punct/4 der/PDS/sb/4 gewinnt/VVFIN/ROOT/4": "[LV [LK Wer] [VC wagt]] , [VF der] [LK gewinnt]",
    "Er/PPER/sb/1 kam/VVFIN/ROOT/1 und/KON/cd/1 sie/PPER/sb/4 ging/VVFIN/cj/2": "[VF Er] [LK kam] [KOORD und] [VF sie] [LK ging]",
    "Er/PPER/sb/1 hofft/VVFIN/ROOT/1 ,/$,/punct/1 bald/ADV/mo/5 zu/PTKZU/pm/5 gehen/VVINF/oc/1": "[VF Er] [LK hofft] , [NF [MF bald] [VC zu gehen]]",
    "Leute/NN/sb/5 ,/$,/punct/0 die/PRELS/sb/3 lesen/VVFIN/rc/0 ,/$,/punct/5 lernen/VVFIN/ROOT/5": "[VF Leute , [LK die] [VC lesen]] , [LK lernen]",
    "Guten/ADJA/nk/1 Morgen/NN/ROOT/1": "Guten Morgen",
    # Wrong tags, which the rules mend.
    "Wir/PPER/sb/1 wollen/VMFIN/ROOT/1 Eis/NN/sb/3 essen/VVFIN/oc/1": "[VF Wir] [LK wollen] [MF Eis] [VC essen]",
    "Hol/NE/ROOT/0 den/ART/nk/2 Ball/NN/ag/0": "[LK Hol] [MF den Ball]",
}


@pytest.mark.parametrize(("rows", "expected"), CASES.items())
def test_clause_types(rows, expected):
    sentence = parsed(rows)
    fields = derive_fields(sentence)
    assert bracketed(sentence.words, fields) == expected
    assert is_plausible(sentence, fields)


def test_two_main_clauses_that_run_together_are_implausible():
    sentence = parsed("Er/PPER/sb/1 kam/VVFIN/ROOT/1 sie/PPER/sb/3 ging/VVFIN/cj/1")
    assert not is_plausible(sentence, derive_fields(sentence))


TOKENS = [
    "kam/VVFIN",
    "hat/VAFIN",
    "gehen/VVINF",
    "getan/VVPP",
    "zu/PTKZU",
    "abzutun/VVIZU",
    "an/PTKVZ",
    "dass/KOUS",
    "der/PRELS",
    "wie/PWAV",
    "je/ADV",
    "als/KOKOM",
    "und/KON",
    "Haus/NN",
    "du/PPER",
    "Hast/NE",
    ",/$,",
    ":/$.",
    "(/$(",
    '"/$(',
]
DEPS = ["sb", "oa", "oc", "cj", "cd", "rc", "cp", "mo", "nk", "pd", "svp", "par", "re", "punct"]


@st.composite
def random_parses(draw):
    n = draw(st.integers(1, 14))
    order = draw(st.permutations(range(n)))
    heads = {word: order[draw(st.integers(0, rank))] for rank, word in enumerate(order)}
    items = (
        f"{draw(st.sampled_from(TOKENS))}/{draw(st.sampled_from(DEPS))}/{heads[i]}"
        for i in range(n)
    )
    return parsed(" ".join(items))


@given(random_parses())
def test_any_tree_gives_nested_fields_that_survive_tagging(sentence):
    fields = derive_fields(sentence)
    assert is_nested(fields)
    assert from_tags(enumerate(to_tags(fields, len(sentence)))) == fields


@given(random_parses())
def test_any_tree_gives_constituents_that_do_not_overlap(sentence):
    for clause in finite_clauses(sentence):
        covered = [i for part in clause.constituents for i in range(part.start, part.end)]
        assert covered == sorted(set(covered))
        assert clause.verb not in covered
