"""Pronouns with nothing to refer to."""

from collections.abc import Iterator, Sequence

from ...text.sentence import Sentence
from ..candidates import Described
from ..merging import Merged, Seat

_PAUSES = (":", "–", "-", ",")


def missing_antecedents(utterances: Sequence[Described], merged: Merged) -> Iterator[Seat]:
    for row, rank in merged.unresolved:
        sentence, pronoun = utterances[row].sentence, utterances[row].mentions[rank]
        # "es" and the demonstratives often stand for a whole statement.
        is_plain = pronoun.key != "es" and pronoun.kind != "demonstrative"
        if is_plain and not announces(sentence, pronoun.head):
            yield row, rank


def announces(sentence: Sentence, index: int) -> bool:
    """As in "Jeder kennt ihn: den Ärger" and "Sie ist winzig: Die Zecke breitet sich aus"."""
    pause = next((i for i in range(index, len(sentence)) if sentence.words[i] in _PAUSES), None)
    if pause is None or sentence.tags[pause + 1 : pause + 2] not in (["ART"], ["PDAT"]):
        return False
    rest = sentence.tags[pause + 1 :]
    return sentence.words[pause] == ":" or not any(tag.endswith("FIN") for tag in rest)
