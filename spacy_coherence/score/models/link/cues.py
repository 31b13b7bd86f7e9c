"""The hashed cues of one sentence: how it opens, what fills its fields, its pronouns and tense."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, starmap
from typing import NamedTuple

import numpy as np

from ....entities.mention import LocalMention
from ....text.hashing import feature_id
from ....text.sentence import Sentence

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM", "X"})
YEAR = re.compile(r"(1\d\d\d|20\d\d)(?:er|\.)?")
_DIGITS = re.compile(r"\d")


class CueInput(NamedTuple):
    sentence: Sentence
    mentions: Sequence[LocalMention]
    unresolved: Sequence[LocalMention]  # pronouns without an antecedent in the sentence


@dataclass(frozen=True, eq=False)
class CueFamily:
    """Training hides a cue with the chance `dropout`."""

    find: Callable[[CueInput], Iterable[tuple]]
    dropout: float


CUE_FAMILIES: list[CueFamily] = []


def cue_family(dropout: float = 0.1) -> Callable[[Callable], CueFamily]:
    """A network reads only the families that its feature set lists."""

    def register(find: Callable[[CueInput], Iterable[tuple]]) -> CueFamily:
        CUE_FAMILIES.append(CueFamily(find, dropout))
        return CUE_FAMILIES[-1]

    return register


def sentence_cues(described: CueInput) -> np.ndarray:
    """Two rows: the cues' ids, and the indices of their families."""
    found = [set(starmap(feature_id, family.find(described))) for family in CUE_FAMILIES]
    families = [number for number, ids in enumerate(found) for _ in ids]
    return np.array([[cue >> 3 for cue in chain(*found)], families], np.uint32)


def first_constituent(sentence: Sentence) -> range:
    """The Vorfeld of the first main clause. English has none, and gets its first words."""
    if sentence.lang != "de":
        return range(min(len(sentence), 4))
    vorfeld = next((field for field in sentence.fields if field.label == "VF"), None)
    return range(vorfeld.start, vorfeld.end) if vorfeld else range(0)


def root_of(sentence: Sentence) -> int:
    return next((index for index, head in enumerate(sentence.heads) if head == index), 0)


@cue_family(dropout=0.3)
def words(described: CueInput) -> Iterator[tuple]:
    sentence = described.sentence
    lowers = sentence.lowers
    yield "length", int(len(sentence) ** 0.6)
    yield "last", lowers[-1] if not lowers[-1][0].isalnum() else sentence.tags[-1]
    yield "quotes", min(lowers.count('"'), 3), lowers[0] == '"', '"' in lowers[-2:]
    yield "root", sentence.lemmas[root_of(sentence)]
    previous = None
    for index, pos in enumerate(sentence.pos):
        if pos == "NUM":
            yield "number", _DIGITS.sub("0", lowers[index])[:8]
        elif pos in CONTENT_POS:
            yield "lemma", sentence.lemmas[index]
        else:
            yield "word", lowers[index]
        is_function_word = pos not in CONTENT_POS and pos != "PUNCT"
        if previous and is_function_word and pos in ("ADV", "PART", "PRON"):
            yield "pair", previous, lowers[index]
        previous = lowers[index] if is_function_word else None
        if pos == "ADJ" and sentence.morphs[index].get("Degree", "Pos") != "Pos":
            yield "degree", sentence.morphs[index]["Degree"]


@cue_family()
def opener(described: CueInput) -> Iterator[tuple]:
    sentence = described.sentence
    start = next((i for i, word in enumerate(sentence.words) if word[0].isalnum()), 0)
    tags = sentence.tags[start : start + 3]
    forms = [
        sentence.tags[i] if sentence.pos[i] in ("NOUN", "PROPN", "NUM") else sentence.lowers[i]
        for i in range(start, start + len(tags))
    ]
    yield "first", forms[0]
    yield "first two", *forms[:2]
    yield "second", *forms[1:2]
    yield "first tag", tags[0], sentence.deps[start]
    yield "first tags", *tags
    yield "first and tag", forms[0], *tags[1:2]


@cue_family()
def fields(described: CueInput) -> Iterator[tuple]:
    sentence, mentions, _ = described
    vorfeld = first_constituent(sentence)
    root = root_of(sentence)
    for index, field in enumerate(sentence.innermost):
        pos = sentence.pos[index]
        is_main = sentence.heads[index] == root
        place = "front" if index in vorfeld else field and field.label
        if pos in ("ADV", "PRON", "CCONJ", "SCONJ") or (
            place == "front" and pos in ("DET", "ADP", "ADJ")
        ):
            yield "word in", place, is_main, sentence.lowers[index]
        if is_main:
            yield "arc in", place, sentence.tags[index], sentence.deps[index]
            if place == "front" and pos != "PUNCT":
                yield "front head", sentence.lemmas[index]
    yield "front size", min(len(vorfeld), 8)
    yield "fields", *(field.label for field in sentence.fields[:5])
    for mention in mentions:
        yield (
            "mention in",
            mention.field,
            mention.kind,
            mention.determiner,
            mention.role,
            mention.in_pp,
        )
        if mention.head in vorfeld and mention.kind == "noun":
            yield "front noun", mention.key


@cue_family()
def time(described: CueInput) -> Iterator[tuple]:
    sentence = described.sentence
    root = root_of(sentence)
    morph = sentence.morphs[root]
    governed = [
        sentence.tags[i]
        for i in sentence.children[root]
        if sentence.deps[i] in ("oc", "aux", "auxpass")
    ]
    auxiliary = sentence.lemmas[root] if sentence.pos[root] == "AUX" else sentence.tags[root]
    yield "tense", morph.get("Tense"), morph.get("Mood"), auxiliary, *governed[:2]
    yield "person", morph.get("Person"), morph.get("Number")
    for index, other in enumerate(sentence.morphs):
        if "Mood" in other:
            yield "finite", other.get("Tense"), other["Mood"], index == root
        elif sentence.words[index][0] in "12" and (year := YEAR.fullmatch(sentence.words[index])):
            yield "year", int(year[1]) // 25


@cue_family()
def pronouns(described: CueInput) -> Iterator[tuple]:
    for mention in described.unresolved:
        yield "open", mention.key, mention.role, mention.position == 1
        yield "open kind", mention.kind


@cue_family()
def names(described: CueInput) -> Iterator[tuple]:
    yield "names", min(sum(bool(mention.names) for mention in described.mentions), 5)
    for mention in described.mentions:
        if mention.kind == "name":
            shape = (min(len(mention.names), 3), mention.key in mention.names, mention.determiner)
            yield "name", *shape, mention.role, mention.in_pp


@cue_family()
def entities(described: CueInput) -> Iterator[tuple]:
    subject = next((mention for mention in described.mentions if mention.role == "subj"), None)
    for mention in described.mentions:
        size = min(mention.end - mention.start, 5)
        if mention.kind == "noun":
            yield "noun", mention.determiner, size, mention.role
        if mention is subject:
            yield "subject", mention.kind, mention.determiner, *sorted(mention.agreement)
            yield "subject key", mention.key if mention.kind != "name" else size
