"""A causal connective where the sense is concessive, or the other way round."""

from collections.abc import Iterator

from ..analysed import AnalysedText, Place
from ..check import Check, Fix, Probe, Suspect
from ..connectives import Connective, find_connectives
from ..messages import messages_of
from ..probes import gap_at
from ..writing import in_case_of

_TELLING_TAGS = ("ADV", "PTKNEG", "PIAT", "PIS", "VMFIN", "KON", "ADJD")


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for row, sentence in enumerate(text.sentences):
        for connective in find_connectives(sentence):
            index = connective.index
            # A word speaks for one sense as much as against the other.
            sign = 1.0 if connective.is_causal else -1.0
            cues = dict.fromkeys(_neighbours(text, row, connective), sign)
            yield Suspect(
                Place.of_word(row, index),
                cues,
                fixes=[Fix(in_case_of(sentence.words[index], connective.opposites[0]))],
                wording="causal" if connective.is_causal else "concessive",
            )


def _neighbours(text: AnalysedText, row: int, connective: Connective) -> Iterator[str]:
    sentence, index, kind = text.sentences[row], connective.index, connective.kind
    yield kind
    yield f"{kind} after {sentence.lowers[index - 1] if index else ''}"
    parts = [("own", sentence, range(index + 1, len(sentence))), ("first", sentence, range(index))]
    if kind == "adverb" and row:
        parts.append(("first", text.sentences[row - 1], range(len(text.sentences[row - 1]))))
    for name, words, indices in parts:
        for i in indices:
            if words.tags[i] in _TELLING_TAGS:
                yield f"{kind == 'adverb'} {name} {words.lowers[i]}"


def _probe(text: AnalysedText, suspect: Suspect) -> Probe:
    row, index, _ = suspect.place
    sentence = text.sentences[row]
    connective = next(c for c in find_connectives(sentence) if c.index == index)
    own, rivals = (
        [in_case_of(sentence.words[index][0], word) for word in words]
        for words in (connective.own, connective.opposites)
    )
    return Probe(*gap_at(text, suspect.place, row), own, [rivals])


CHECK = Check("wrong_connective", messages_of("wrong_connective"), _suspects, probe=_probe)
