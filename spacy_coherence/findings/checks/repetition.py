"""A sentence that says again what an earlier one said."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...entities import lexicon
from ...models.link.cues import CONTENT_POS
from ...models.utterance import Discourse
from ...text.sentence import Sentence
from ..analysed import AnalysedText
from ..check import Check, Example, Learning, Suspect, deletion
from ..injection import Damage, Edit, inserted
from ..scale import bent, flags

_NAMING = ("NOUN", "PROPN", "NUM")
_NEGATIONS = lexicon.words(
    "nicht nichts nie niemals niemand niemandem niemanden ohne weder kein keine keinem keinen "
    "keiner keines keins keinesfalls keineswegs keinerlei not no never"
)
_LEAST_OVERLAP = 0.6
# Of the sentences that share a word, only the latest are compared, so that the work is linear.
_MOST_COMPARED = 12


class _Claim(NamedTuple):
    content: frozenset[str]
    words: frozenset[str]
    particulars: frozenset[str]  # what a second sentence may not add or change


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    claims = list(map(_claim, text.sentences))
    rows_with: defaultdict[str, list[int]] = defaultdict(list)
    first_of: dict[_Claim, int] = {}
    pairs = []
    for row, claim in enumerate(claims):
        shared = Counter(r for word in claim.content for r in rows_with[word][-_MOST_COMPARED:])
        if claim.content and first_of.setdefault(claim, row) < row:
            shared[first_of[claim]] = len(claim.content)
        matches = [
            (_overlap(claim.words, claims[other].words), -other)
            for other, count in shared.items()
            if count >= _LEAST_OVERLAP * len(claim.content) and _adds_nothing(claim, claims[other])
        ]
        if matches:
            pairs.append((row, -max(matches)[1]))
        for word in claim.content:
            rows_with[word].append(row)
    for row, earlier in pairs:
        own, other = claims[row], claims[earlier]
        sentence, first = text.sentences[row], text.sentences[earlier]
        cues = (
            bent("words", _overlap(own.words, other.words), (0.3, 0.5, 0.7, 0.85, 1))
            | bent("content", _overlap(own.content, other.content), (0.3, 0.6, 0.8, 1))
            | bent("size", len(own.content), (1, 2, 3, 5, 9))
            | flags(
                f"new {min(len(own.content - other.content), 2)}",
                f"left out {min(len(other.content - own.content), 3)}",
                f"quoted {text.quoted[row][len(sentence) // 2]}",
                f"statement {sentence.words[-1] == '.'} {first.words[-1] == '.'}",
                f"section {sentence.section == first.section}",
            )
        )
        yield Suspect(text.whole(row), cues, fixes=deletion(text, row), related=text.whole(earlier))


def _claim(sentence: Sentence) -> _Claim:
    rows = list(zip(sentence.lowers, sentence.lemmas, sentence.pos, strict=True))
    content = {w if pos == "NUM" else lemma.lower() for w, lemma, pos in rows if pos in CONTENT_POS}
    particulars = {lemma.lower() for w, lemma, pos in rows if pos in _NAMING and not w[0].isdigit()}
    words = frozenset([word for word in sentence.lowers if word[0].isalnum()])
    particulars.update([word for word in words if word[0].isdigit()])
    if not words.isdisjoint(_NEGATIONS):
        particulars.add("")
    return _Claim(frozenset(content), words, frozenset(particulars))


def _adds_nothing(claim: _Claim, earlier: _Claim) -> bool:
    is_denied_alike = ("" in claim.particulars) == ("" in earlier.particulars)
    return is_denied_alike and claim.particulars <= earlier.particulars | earlier.content


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second)


_FILLERS = ("auch", "also", "wirklich", "übrigens", "außerdem", "ja", "eben")


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    """A sentence stands again: as it is, with a filler, or without one of its modifiers."""
    row = rng.randrange(len(text.utterances))
    sentence = text.sentences[row]
    damage = inserted(text, rng.randint(row + 1, len(text.utterances)), text.utterances[row])
    edits: list[Edit] = []
    for index, (tag, dep) in enumerate(zip(sentence.tags, sentence.deps, strict=True)):
        members = sentence.subtree(index) if dep in ("mo", "mnr") or tag == "ADJA" else []
        if dep == "ROOT" and tag.endswith("FIN"):
            edits += [(index, index + 1, f"{sentence.words[index]} {rng.choice(_FILLERS)}")] * 2
        elif 0 < len(members) <= 3 and members[0] > 0 and tag != "PTKNEG":
            edits.append((members[0] - 1, members[-1] + 1, sentence.words[members[0] - 1]))
    yield damage._replace(edits=[rng.choice(edits)]) if edits and rng.randrange(3) else damage


_MESSAGES = {
    "en": {
        "plain": "This says again what '{related}' says. Delete it.",
    },
    "de": {
        "plain": "Dieser Satz wiederholt „{related}“. Streichen Sie ihn.",
    },
}

CHECK = Check(
    "repetition",
    _MESSAGES,
    _suspects,
    lang=None,
    titles={"en": "Repetition", "de": "Wiederholung"},
    example=Example(
        (
            "Marta Kessler war eine deutsche Malerin und Bildhauerin. Sie wurde 1871 "
            "als Tochter eines Uhrmachers in Görlitz geboren. Nach der Schule "
            "studierte Kessler an einer Akademie in Dresden. Dort lernte sie den "
            "Verleger Otto Brandt kennen, den sie 1899 heiratete. Das Paar zog 1905 "
            "nach München, wo Kessler ein Atelier eröffnete. In diesem Atelier "
            "entstanden ihre bekanntesten Bilder. Kessler starb 1948 nach langer "
            "Krankheit. [Kessler starb 1948 nach langer Krankheit.]"
        ),
        [""],
        "Kessler starb 1948 nach langer Krankheit.",
    ),
    learning=Learning(1, _inject, 0.1, 60, per_text=1),
)
