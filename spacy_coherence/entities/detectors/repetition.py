"""Sentences that say again what an earlier one said. This needs no parse."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ...german.lexicon import FILLERS, NEGATIONS
from ...german.wordlists import AUXILIARIES, CONJUNCTIONS, words
from ...text.plain import PlainSentence
from ...text.sentence import Sentence

_TOKEN = re.compile(r"[^\W_]+|[?<>=+%§€$]")
_ENDING = re.compile(r"(?<=[^\W\d]{4})(?:e[mnrs]?|[ns])$")
_WEIGHTLESS = FILLERS | words("""
    der die das dem den des am im ist sind hat haben und aber doch jedoch allerdings denn deshalb
    deswegen daher darum dabei so wie bereits schon einfach ganz sehr immer stets nun
""")
# Where one of two sentences lacks such a word, they say different things.
_DECISIVE = (
    NEGATIONS
    | CONJUNCTIONS
    | AUXILIARIES
    | words("? auch ebenfalls wieder erneut nochmals nochmal vielleicht nur")
) - _WEIGHTLESS
_VOTES = words("einstimmig mehrheitlich enthaltung gegenstimm angenomm abgelehnt")
# Of the shorter sentence's words in the longer one. A sentence that adds to the first is seldom
# a repetition, and one that leaves something out often is.
_LEAST_SHARE_IF_SHORTER = 0.6
_LEAST_SHARE_IF_LONGER = 0.9
# Of the sentences that share a word, only the latest are compared, so that the work is linear.
_MOST_COMPARED = 12
_MOST_REPEATS_TO_A_NEW_SENTENCE = 2
_LONGEST_CLOSING_FORMULA = 10

Layout = Sequence[Sentence] | Sequence[PlainSentence]


class Repetition(NamedTuple):
    sentence: int
    earlier: int  # the nearest of the best matches
    is_copy: bool  # the two differ at most in fillers and in the order of their words
    stems: frozenset[str]  # of the words that carry its meaning


class _Wording(NamedTuple):
    tokens: list[str]
    stems: frozenset[str]


def find_repetitions(sentences: Sequence[str], layout: Layout | None = None) -> list[Repetition]:
    """Without those that `layout`, the sentences' paragraphs and sections, shows to be formulas."""
    found = list(_matches(sentences))
    return _without_formulas(found, layout) if found and layout else found


def _matches(sentences: Sequence[str]) -> Iterator[Repetition]:
    wordings = list(map(_wording, sentences))
    rows_with: defaultdict[str, list[int]] = defaultdict(list)
    latest: dict[frozenset[str], int] = {}
    for row, wording in enumerate(wordings):
        stems = wording.stems
        n_new = len(stems) - int(_LEAST_SHARE_IF_LONGER * len(stems))
        # One of the rarest words must be in the earlier sentence too.
        known = sorted((len(rows_with[stem]), stem) for stem in stems if stem in rows_with)
        rarest = known[: max(n_new + 1 - (len(stems) - len(known)), 0)]
        rows = {other for _, stem in rarest for other in rows_with[stem][-_MOST_COMPARED:]}
        rows.update([latest[stems]] if stems in latest else ())
        if matches := [other for other in rows if _repeats(wording, wordings[other])]:
            best = max(matches, key=lambda other: (-len(stems ^ wordings[other].stems), other))
            yield Repetition(row, best, _bag(wording) == _bag(wordings[best]), stems)
        latest[stems] = row
        for stem in stems:
            rows_with[stem].append(row)


@lru_cache(maxsize=1024)  # An edited text comes again with most of its sentences.
def _wording(sentence: str) -> _Wording:
    tokens = _TOKEN.findall(sentence)
    stems = frozenset(map(_stem, tokens)) - {""}
    return _Wording(tokens, stems or frozenset([" ".join(tokens).casefold() or sentence]))


@lru_cache(maxsize=1 << 15)
def _stem(token: str) -> str:
    word = token.casefold()
    return "" if word in _WEIGHTLESS else word if word in _DECISIVE else _ENDING.sub("", word)


def _bag(wording: _Wording) -> Counter[str]:
    return Counter(word for word in map(str.casefold, wording.tokens) if word not in FILLERS)


def _repeats(later: _Wording, earlier: _Wording) -> bool:
    """One has all the words of the other, so none is replaced, as "vor" is by "nach"."""
    own, other = later.stems, earlier.stems
    if own <= other:
        is_close = len(own) >= _LEAST_SHARE_IF_SHORTER * len(other)
    else:
        is_close = own > other and len(other) >= _LEAST_SHARE_IF_LONGER * len(own)
    return (
        is_close
        and (own ^ other).isdisjoint(_DECISIVE)
        and not any(_is_particular(t) and _stem(t) in own - other for t in later.tokens[1:])
        and not _exchanges_roles(later.tokens, earlier.tokens)
    )


def _is_particular(token: str) -> bool:
    """A noun, a name, a number or a sign."""
    return not token[0].islower()


def _exchanges_roles(own: list[str], other: list[str]) -> bool:
    """As "von Bonn nach Köln" does with "von Köln nach Bonn"."""
    changed = [pair for pair in zip(own, other, strict=False) if pair[0] != pair[1]]
    return (
        len(own) == len(other)
        and bool(changed)
        and all(_is_particular(a) and _is_particular(b) and _stem(a) for a, b in changed)
    )


def _without_formulas(found: list[Repetition], layout: Layout) -> list[Repetition]:
    """A formula, such as the vote on each item of minutes, recurs among sentences that are new."""
    repeated = {repetition.sentence for repetition in found}
    stale = Counter(layout[row].section for row in repeated)
    new = Counter(sentence.section for sentence in layout) - stale
    new_so_far = list(accumulate(row not in repeated for row in range(len(layout))))

    def closes_paragraph(row: int) -> bool:
        return row + 1 == len(layout) or layout[row + 1].paragraph != layout[row].paragraph

    def is_formula(repetition: Repetition) -> bool:
        row, earlier, _, stems = repetition
        own, other = layout[row], layout[earlier]
        if stale[own.section] > _MOST_REPEATS_TO_A_NEW_SENTENCE * new[own.section]:
            return False
        if own.section != other.section:
            return True
        if new_so_far[row] == new_so_far[earlier]:
            return False
        if not _VOTES.isdisjoint(stems):
            return True
        is_closing = closes_paragraph(row) and closes_paragraph(earlier)
        return own.paragraph != other.paragraph and (
            {own.kind, other.kind} != {"prose"}
            or (is_closing and len(stems) <= _LONGEST_CLOSING_FORMULA)
        )

    return [repetition for repetition in found if not is_formula(repetition)]
