"""Opening words that presuppose something said before."""

from ...german.lexicon import CONNECTIVES
from ..candidates import Described


def connective_of(utterance: Described) -> int | None:
    """Its index, if the sentence opens with one."""
    sentence = utterance.sentence
    index = int(sentence.words[0] in ('"', "–", "-", "(") and len(sentence) > 1)
    is_connective = sentence.lowers[index] in CONNECTIVES and sentence.tags[index] != "KOUS"
    modifies_verb = sentence.pos[sentence.heads[index]] in ("VERB", "AUX")
    return index if is_connective and (modifies_verb or sentence.tags[index] != "ADV") else None
