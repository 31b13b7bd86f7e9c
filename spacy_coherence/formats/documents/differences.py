"""Where each word of an edited transcript comes from, wherever the writer has moved it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import groupby, pairwise
from typing import NamedTuple

from ...text.directives import PREFIX
from ...text.lines import SUPERSCRIPTS

_OPENING = re.compile(r"(?:\n(?:[ \t]*+\n)++|\n(?=#+ |- ))(?:::: (\w+)\n)?(#+ |- |> |)")
# The note on a text box follows its paragraph wherever that goes, so it counts as a gap.
_BOX = rf"<!-- {PREFIX} unread box [^\n]*?-->"
_WORD = re.compile(
    rf"((?:{_OPENING.pattern}|{_BOX}|\n:::(?=\n)|\n> |[ \t\r\f\n])*+)(?:\\(?=[$`\[#~:<]))?"
    rf"(?P<word>[^\W\d_{SUPERSCRIPTS}]++|\d++|.)"
)
_LEAD, _END = "\n\n", "\n\n¶"
_STOP = re.compile(r"[.!?:]\W*$")
_LIKELIEST = 3  # old sentences that a new one is compared with
_STEM = 4  # letters
_FEW = 3  # words


class Word(NamedTuple):
    """A run of letters or digits, or one sign. `gap` has the spaces and marks before it.

    `opens` is the kind of paragraph that it opens: that of its div, and a mark such as "- ".
    """

    text: str
    start: int
    end: int
    gap: str
    opens: tuple[str, str] | None


def words_of(text: str) -> list[Word]:
    """With one more in a paragraph of its own, so that the end is a place like any other."""
    words, div = [], ""
    for found in _WORD.finditer(_LEAD + text + _END):
        gap, (start, end) = found[1], found.span("word")
        div = "" if "\n:::\n" in gap else div
        opens = None
        for opening in _OPENING.finditer(gap):
            opens = (div := opening[1] or div), opening[2]
        start, end = (min(offset - len(_LEAD), len(text)) for offset in (start, end))
        words.append(Word(found["word"], start, end, gap, opens))
    return words


def origins(old: list[Word], new: list[Word]) -> list[range]:
    """For each new word, the old one that it is, or those that it replaces, or none."""
    match = _Match(old, new)
    match.equal_units(_paragraphs(old), _paragraphs(new))
    before, after = _sentences(old), _sentences(new)
    match.equal_units(before, after)
    related = match.related(before, after)
    # A stop alone proves nothing yet: where a sentence was split, it is the second half's.
    for pair in related:
        match.shared_words(*pair, needs_letters=True)
    for key in (str.casefold, lambda word: word.casefold()[:_STEM]):
        for pair in match.gaps():
            match.shared_words(*pair, key=key)
    for pair in related:
        while match.shared_words(*pair):
            pass
    match.moved_phrases()
    found = [range(0)] * len(new)
    for index, source in match.sources.items():
        found[index] = range(source, source + 1)
    for olds, news in match.gaps():
        for replaced, typed in _replacements(old, olds, new, news):
            found[typed.start : typed.stop] = [replaced] * len(typed)
    return found


def missing_in(text: str, wanted: str) -> list[tuple[int, int]]:
    """The ranges of `wanted` where `text` has other words or paragraphs. Gaps may differ."""
    words = words_of(wanted)
    ours, theirs = ([(w.opens, w.text) for w in each] for each in (words, words_of(text)))
    steps = SequenceMatcher(None, ours, theirs).get_opcodes() if ours != theirs else []
    return [
        (words[a].start, words[b - 1].end if a < b else words[a].start)
        for step, a, b, _, _ in steps
        if step != "equal"
    ]


class _Match:
    """Each step pairs words that are still free, so the surest evidence must come first."""

    def __init__(self, old: list[Word], new: list[Word]) -> None:
        self._old, self._new = [word.text for word in old], [word.text for word in new]
        self.sources = {len(new) - 1: len(old) - 1}
        self._taken = {len(old) - 1}

    def equal_units(self, old: list[range], new: list[range]) -> None:
        """Those in their old order first, since a text may have one twice."""
        old = [unit for unit in old if self._taken.isdisjoint(unit)]
        new = [unit for unit in new if self.sources.keys().isdisjoint(unit)]
        before = [tuple(self._old[unit.start : unit.stop]) for unit in old]
        after = [tuple(self._new[unit.start : unit.stop]) for unit in new]
        for a, b, size in SequenceMatcher(None, before, after).get_matching_blocks():
            for step in range(size):
                self._pair(old[a + step], new[b + step])
        left: dict[tuple[str, ...], list[range]] = defaultdict(list)
        for words, unit in zip(before, old, strict=True):
            left[words] += [unit] * (unit.start not in self._taken)
        for words, unit in zip(after, new, strict=True):
            if unit.start not in self.sources and left[words]:
                self._pair(left[words].pop(0), unit)

    def related(self, old: list[range], new: list[range]) -> list[tuple[range, range]]:
        """Free sentences that share half of the shorter one, the most alike first."""
        bags = {s: _bag(self._old, s) for s in old if s.start not in self._taken}
        sizes = {sentence: sum(map(len, bag)) for sentence, bag in bags.items()}
        pairs = []
        for sentence in (s for s in new if s.start not in self.sources):
            bag, found = _bag(self._new, sentence), []
            size = sum(map(len, bag))
            for other, words in bags.items():
                shared = sum(map(len, bag & words))
                if shared > _STEM and 2 * shared >= min(size, sizes[other]):
                    rank = shared / (size + sizes[other]), -abs(other.start - sentence.start)
                    found.append((rank, other, sentence))
            pairs += nlargest(_LIKELIEST, found, key=lambda pair: pair[0])
        return [pair[1:] for pair in sorted(pairs, key=lambda pair: pair[0], reverse=True)]

    def shared_words(
        self,
        old: range,
        new: range,
        key: Callable[[str], str] = str.casefold,
        needs_letters: bool = False,
    ) -> bool:
        """Pair those that the two have in one order, and say whether there were any."""
        olds = [index for index in old if index not in self._taken]
        news = [index for index in new if index not in self.sources]
        before, after = [key(self._old[i]) for i in olds], [key(self._new[i]) for i in news]
        count = len(self.sources)
        for a, b, size in SequenceMatcher(None, before, after).get_matching_blocks():
            if not needs_letters or any(map(str.isalnum, before[a : a + size])):
                self._pair(olds[a : a + size], news[b : b + size])
        return len(self.sources) > count

    def moved_phrases(self) -> None:
        """What is gone in one place and new in another. One word must be rare to count as that."""
        counts = Counter(self._old)
        gone = _runs(len(self._old), lambda index: index not in self._taken)
        self.equal_units(
            [run for run in gone if len(run) > 1 or counts[self._old[run.start]] == 1],
            _runs(len(self._new), lambda index: index not in self.sources),
        )

    def gaps(self) -> Iterator[tuple[range, range]]:
        """Free words that stand between the same two neighbours, before and after."""
        for news in _runs(len(self._new), lambda index: index not in self.sources):
            olds = range(self.sources.get(news.start - 1, -1) + 1, self.sources[news.stop])
            if olds and self._taken.isdisjoint(olds):
                yield olds, news

    def _pair(self, old: Sequence[int], new: Sequence[int]) -> None:
        self.sources.update(zip(new, old, strict=True))
        self._taken.update(old)


def _replacements(
    old: list[Word], olds: range, new: list[Word], news: range
) -> Iterator[tuple[range, range]]:
    """Within paragraphs of one kind. A few words that take as many others' place go one by one."""
    before, after = _paragraphs(old, olds), _paragraphs(new, news)
    for replaced, typed in zip(before, after, strict=False):
        if old[replaced.start].opens != new[typed.start].opens:
            return
        if len(replaced) == len(typed) <= _FEW:
            pairs = zip(replaced, typed, strict=True)
            yield from ((range(a, a + 1), range(b, b + 1)) for a, b in pairs)
        else:
            yield replaced, typed


def _paragraphs(words: list[Word], part: range | None = None) -> list[range]:
    part = part or range(len(words))
    starts = [index for index in part[1:] if words[index].opens]
    return [range(*edges) for edges in pairwise([part.start, *starts, part.stop])]


def _sentences(words: list[Word]) -> list[range]:
    """Roughly. None is as short as the parts of "z. B.", unless it ends a paragraph."""
    starts, ending = [0], ""
    for index, word in enumerate(words[1:], 1):
        ending = ending[-3:] + words[index - 1].text
        if word.opens or (word.gap and index - starts[-1] >= _FEW and _STOP.search(ending)):
            starts.append(index)
    return [range(*edges) for edges in pairwise([*starts, len(words)])]


def _runs(count: int, holds: Callable[[int], bool]) -> list[range]:
    groups = (list(group) for is_in, group in groupby(range(count), holds) if is_in)
    return [range(group[0], group[-1] + 1) for group in groups]


def _bag(words: list[str], sentence: range) -> set[str]:
    return {words[index].casefold() for index in sentence if words[index].isalnum()}
