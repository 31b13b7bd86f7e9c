"""A causal connective where the sense is concessive, or the other way round."""

from collections.abc import Iterator

from ...models.link.cues import root_of
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Fix, Probe, Suspect
from ..connectives import Connective, find_connectives
from ..messages import messages_of
from ..probes import gap_at
from ..writing import first_word, in_case_of, uncapitalised

_TELLING_TAGS = ("ADV", "PTKNEG", "PIAT", "PIS", "VMFIN", "KON", "ADJD")
_LONGEST_CLAUSE = 28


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


def _probes(text: AnalysedText, suspect: Suspect) -> dict[str, Probe]:
    row, index, _ = suspect.place
    sentence = text.sentences[row]
    connective = next(c for c in find_connectives(sentence) if c.index == index)
    own, rivals = (
        [in_case_of(sentence.words[index][0], word) for word in words]
        for words in (connective.own, connective.opposites)
    )
    before, after = gap_at(text, suspect.place, row)
    probes = {"gap": Probe(before, after, own, [rivals])}
    # The model sees more of the sense where the two clauses are one sentence.
    if connective.kind == "adverb" and row and sentence.heads[index] == root_of(sentence):
        effect, cause = _without(sentence, index), _subordinated(text.sentences[row - 1])
        if effect and cause:
            senses = (["weil", "da"], ["obwohl"])[:: 1 if connective.is_causal else -1]
            probes["paraphrase"] = Probe([*effect, ","], [*cause, "."], senses[0], [senses[1]])
    return probes


def _without(sentence: Sentence, index: int) -> list[str]:
    """The sentence without its connective. If that opened it, the subject does now."""
    verb, order = sentence.heads[index], list(range(_end(sentence)))
    if index not in order or len(order) > _LONGEST_CLAUSE:
        return []
    order.remove(index)
    if index + 1 == verb:
        subjects = [i for i in sentence.children[verb] if sentence.deps[i] in ("sb", "ep")]
        front = [i for i in sentence.subtree(subjects[0]) if i in order] if subjects else []
        order = front + [i for i in order if i >= verb and i not in front]
    words = uncapitalised(sentence)
    clause = [words[i] for i in order]
    return [in_case_of("A", clause[0]), *clause[1:]] if clause else []


def _subordinated(sentence: Sentence) -> list[str]:
    """A main clause with its finite verb at the end, as after "weil"."""
    verb, end, words = root_of(sentence), _end(sentence), uncapitalised(sentence)
    start = first_word(sentence)
    if not sentence.tags[verb].endswith("FIN") or not start < verb < end <= _LONGEST_CLAUSE:
        return []
    stop = next((i for i in range(verb, end) if words[i] in (",", ";", ":")), end)
    middle, finite = words[verb + 1 : stop], words[verb]
    if middle and sentence.tags[stop - 1] == "PTKVZ":
        finite = middle.pop() + finite
    return [*words[start:verb], *middle, finite, *words[stop:end]]


def _end(sentence: Sentence) -> int:
    return max((i + 1 for i, word in enumerate(sentence.words) if word[0].isalnum()), default=0)


CHECK = Check("wrong_connective", messages_of("wrong_connective"), _suspects, probes=_probes)
