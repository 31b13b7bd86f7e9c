"""Mending the verbs that a tagger trained on newspapers gets wrong, before fields are derived."""

from dataclasses import replace

from ..text.sentence import Sentence
from .clauses import is_finite
from .scheme import is_word

_OPENS_CLAUSE = ("KOUS", "KOUI", "PRELS", "PRELAT", "PWS", "PWAV", "PWAT", "KON")
_SUBORDINATES = frozenset(_OPENS_CLAUSE[:4])
_FOLLOWS_IMPERATIVE = frozenset(
    {"du", "dich", "dir", "mich", "mir", "ihn", "ihm", "uns", "euch", "es", "ich", "ihr", "sie"}
    | {"den", "das", "dein", "deine", "ein", "eine", "einen", "alle", "alles"}
    | {"nicht", "schon", "mal", "doch", "bitte", "jetzt", "einfach", "her", "bloß", "ruhig"}
)
_PERSON_ENDINGS = {"du": ("st", "ßt", "zt"), "ich": ("e",)}
_MISTAKEN = ("NN", "NE", "ADJA", "ADJD", "FM", "XY")


def mend_verbs(sentence: Sentence) -> Sentence:
    mended = replace(
        sentence, tags=list(sentence.tags), deps=list(sentence.deps), heads=list(sentence.heads)
    )
    mended.lowers = sentence.lowers
    start = 0
    for end, word in enumerate([*sentence.words, ","]):
        if word != '"' and not is_word(word):
            if end - start > 1:
                _demote_right_bracket(mended, start, end)
                _promote_missed_verb(mended, start, end)
            start = end + 1
    # Each repair changes a tag. The original keeps what is derived from it, for later components.
    return sentence if mended.tags == sentence.tags else mended


def _demote_right_bracket(sentence: Sentence, start: int, end: int) -> None:
    """After an auxiliary, a verb that ends the same unpunctuated stretch is not finite."""
    tags = sentence.tags
    auxiliary = None
    if sum(map(is_finite, tags[start:end])) < 2:
        return
    for index in range(start, end):
        if (tags[index] in _OPENS_CLAUSE and index > start and sentence.deps[index] != "cd") or (
            tags[index] == "KON" and auxiliary is not None and tags[index - 1][0] == "V"
        ):
            auxiliary = None
        elif is_finite(tags[index]):
            is_last = index + 1 == end or tags[index + 1] == "KON"
            fits = (
                is_last
                and sentence.deps[index] != "cj"
                and sentence.lowers[index].endswith(("n", "t"))
            )
            if auxiliary is not None and fits and index > auxiliary + 1:
                tags[index] = tags[index][:2] + "INF"
                _hang_stretch(sentence, auxiliary, range(auxiliary + 1, index + 1))
                sentence.deps[index] = "oc"
                continue
            is_second = _SUBORDINATES.isdisjoint(tags[start:index])
            auxiliary = index if tags[index][1] in "AM" and is_second else None


def _promote_missed_verb(sentence: Sentence, start: int, end: int) -> None:
    """First and second persons and imperatives are rare in newspapers, and taken for nouns."""
    tags, lowers = sentence.tags, sentence.lowers
    stretch = tags[start:end]
    if any(map(is_finite, stretch)) or not _SUBORDINATES.isdisjoint(stretch):
        return
    for index in range(start, end):
        if tags[index] not in _MISTAKEN:
            continue
        neighbours = lowers[max(index - 1, start) : min(index + 2, end)]
        agrees = any(lowers[index].endswith(_PERSON_ENDINGS.get(word, ())) for word in neighbours)
        commands = (
            index == start
            and lowers[index + 1] in _FOLLOWS_IMPERATIVE
            and not any(tag[0] == "V" for tag in tags)
        )
        if (agrees and (index == start or lowers[index] == sentence.words[index])) or commands:
            tags[index] = "VVFIN"
            _hang_stretch(sentence, index, range(start, end))
            return


def _hang_stretch(sentence: Sentence, verb: int, stretch: range) -> None:
    """Make `verb` the head of the stretch, in the place of any word of it that was above `verb`."""
    heads, deps = sentence.heads, sentence.deps
    index = verb
    while heads[index] != index:
        index = heads[index]
        if index in stretch:
            heads[verb], deps[verb] = verb if heads[index] == index else heads[index], deps[index]
    for index in stretch:
        if index != verb and (
            heads[index] not in stretch or heads[index] == index or deps[index] == "sb"
        ):
            heads[index], deps[index] = verb, "mo"
