"""The atoms that an edited transcript asks for: the old ones in their new order, and typed ones."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from ...text.rewriting import common_start
from .differences import Word, origins, words_of
from .word_package import Element, find, new_element, tag_of, value
from .word_paragraphs import shell
from .word_places import Atom, WordFile

_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile(r"\n(?:> )?")
_LOCKED = ("contentLocked", "sdtContentLocked")
_NOT_INHERITED = ("sectPr", "pPrChange", "rPr", "pageBreakBefore")


@dataclass(eq=False)
class _Old:
    """A paragraph. What stands before its first word and after its last is its own, not theirs."""

    kind: tuple[str, str]
    words: list[int] = field(default_factory=list)
    blocks: list[Atom] = field(default_factory=list)
    head: list[Atom] = field(default_factory=list)
    tail: list[Atom] = field(default_factory=list)  # ends with its mark
    usual: Atom | None = None  # what most of its text looks like


@dataclass(eq=False)
class _New:
    """A paragraph. A string in its `content` is typed, and has no look yet."""

    opening: Word
    near: int
    content: list[Atom | str] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)


class Plan:
    """`old` are the file's atoms and `new` those wanted. `places` has their offsets in the text.

    `refused` are the ranges of words that replace what cannot be changed.
    """

    def __init__(self, file: WordFile, text: str) -> None:
        self._words = words = words_of(file.text)
        self.old = file.atoms(sorted({edge for word in words for edge in (word.start, word.end)}))
        self._gaps: list[list[Atom]] = [[] for _ in words]
        self._bodies: list[list[Atom]] = [[] for _ in words]
        self._paragraphs: list[_Old] = []
        self._share_out()
        self._numbers = {word: n for n, old in enumerate(self._paragraphs) for word in old.words}
        self._runs: dict[Element, Element] = {}
        self.places: dict[Atom, int] = {}
        self.refused: list[tuple[int, int]] = []
        self.new = list(self._finished(self._arranged(words_of(text)))) + self._last_blocks

    def _share_out(self) -> None:
        """Give each atom to a word, a gap or a paragraph."""
        ends = [word.end for word in self._words]
        paragraph, loose, last = None, [], -1
        left: list[Atom] = []
        for atom in [*self.old, None]:
            if atom and not atom.is_shown:
                loose.append(atom)
                continue
            index = bisect_right(ends, atom.start) if atom else len(ends) - 1
            word = self._words[index]
            is_in_word = not atom or atom.start >= word.start
            marks = [n + 1 for n, other in enumerate(loose) if other.role == "mark"]
            opening = next((n for n in range(last + 1, index + 1) if self._words[n].opens), None)
            if opening is not None and (marks or paragraph is None):
                if paragraph:
                    cut = _clinging(loose[: marks[-1] - 1], before_end=True)
                    left += loose[:cut]
                    paragraph.tail, loose = loose[cut : marks[-1]], loose[marks[-1] :]
                blocks = list(takewhile(lambda other: other.role == "block", loose))
                first = next(n for n in range(index, -1, -1) if self._words[n].opens)
                paragraph, loose = _Old(self._words[first].opens or ("", "")), loose[len(blocks) :]
                self._paragraphs.append(paragraph)
                # A table or a listing goes where its text goes.
                (self._bodies[opening] if opening < first else paragraph.blocks).extend(blocks)
                left = paragraph.head
            assert paragraph
            if atom:
                home = self._bodies[index] if is_in_word else self._gaps[index]
                home = left if left is paragraph.head and not is_in_word else home
                is_after_word = last >= 0 and left is self._bodies[last]
                cut = _clinging(loose, is_after_word) if is_in_word else len(loose)
                notes = [n + 1 for n, other in enumerate(loose) if other.is_note]
                if notes and left is self._gaps[last]:
                    # Though a space parts them, a note belongs to the word before it.
                    self._bodies[last - 1] += left + loose[: notes[-1]]
                    left.clear()
                    loose, cut = loose[notes[-1] :], cut - notes[-1]
                left += loose[:cut]
                home += [*loose[cut:], atom]
                paragraph.words += [index] * (paragraph.words[-1:] != [index])
                left, loose, last = home, [], index
        self._last_blocks = self._paragraphs.pop().blocks
        for paragraph in self._paragraphs:
            paragraph.usual = _usual([atom for n in paragraph.words for atom in self._bodies[n]])

    def _arranged(self, words: list[Word]) -> list[_New]:
        found = origins(self._words, words)
        previous = dict(
            zip(used := sorted({r.start for r in found if r}), [-1, *used], strict=False)
        )
        paragraphs: list[_New] = []
        last = -1
        for index, (word, olds) in enumerate(zip(words[:-1], found, strict=False)):
            is_first, is_last = found[index - 1] != olds, found[index + 1] != olds
            # A gap stays behind when its word moves: it may be the end of the link before it.
            follows = bool(olds) and is_first and previous[olds.start] == last
            keeps_gap = follows and self._words[olds.start].gap == word.gap
            gap = self._gaps[olds.start] if keeps_gap else []
            if word.opens and not gap:
                paragraphs.append(_New(word, max(last, 0)))
            elif not keeps_gap:
                paragraphs[-1].content += [word.gap] * bool(word.gap)
            atoms = [*gap, *self._written(word, olds, is_first, is_last)]
            self.places.update((atom, word.start) for atom in atoms if isinstance(atom, Atom))
            paragraphs[-1].content += atoms
            if olds:
                last = olds.start
                paragraphs[-1].sources += [last] * (last in self._numbers)
        return paragraphs

    def _written(self, word: Word, olds: range, is_first: bool, is_last: bool) -> list[Atom | str]:
        """A word that replaces others takes their look, and the marks at their edges."""
        is_one = len(olds) == 1 and is_first and is_last
        old = self._words[olds.start].text
        if is_one and old == word.text:
            return [*self._bodies[olds.start]]
        atoms = [atom for index in olds for atom in self._bodies[index]]
        letters = [a for a in atoms if is_editable(a) for _ in range(a.start, a.end)]
        if not letters:
            self.refused += [(word.start, word.end)] * (bool(olds) and old.isalnum())
            return [word.text]
        looks = [min(letters, key=_adornment)] * len(word.text)
        if is_one and len(letters) == len(old):
            tail = common_start(old[::-1], word.text[::-1])
            head = common_start(old, word.text)
            looks = [letters[min(n, head, len(old) - 1)] for n in range(len(word.text))]
            looks[len(looks) - tail :] = letters[len(old) - tail :]
        shown = [n for n, atom in enumerate(atoms) if atom.is_shown]
        typed = (self._typed(*pair) for pair in zip(word.text, looks, strict=True))
        return [
            *atoms[: shown[0] * is_first],
            *(atom for letter in typed for atom in letter),
            *(atoms[shown[-1] + 1 :] if is_last else []),
        ]

    def _finished(self, paragraphs: list[_New]) -> Iterator[Atom]:
        heirs, previous = self._heirs(paragraphs), -1
        # Of the parts of a paragraph that was split, the first gets what stood before its words.
        firsts, number = {}, None
        for new in reversed(paragraphs):
            number = heirs.get(new, number)
            if new in heirs or (new.sources and self._numbers[new.sources[0]] == number):
                firsts[number] = new
        opened = {new: number for number, new in firsts.items() if number is not None}
        for new in paragraphs:
            atoms = [atom for atom in new.content if isinstance(atom, Atom)]
            if new in opened:
                old = self._paragraphs[number := opened[new]]
                # What the transcript does not show between two paragraphs stays between them.
                yield from old.blocks * (number == previous + 1) + old.head
                previous = number
            if new in heirs:
                old = self._paragraphs[heirs[new]]
                atoms = [*self._styled(new, old), *old.tail]
            elif sum(atom.role == "block" for atom in atoms) < len(new.content):
                old = self._model(new)
                if new.opening.opens and old.kind != new.opening.opens:
                    new.content.insert(0, new.opening.opens[1])
                blank = shell(model := old.tail[-1].element, _NOT_INHERITED)
                blank.attrib.clear()
                atoms = [*self._styled(new, old), Atom(blank, model, role="mark")]
            place = new.opening.start
            for atom in atoms:
                place = self.places.setdefault(atom, place)
                yield atom

    def _heirs(self, paragraphs: list[_New]) -> dict[_New, int]:
        """Which new paragraph is which old one. One with no other's words has the first claim."""
        claims = []
        for new in paragraphs:
            shares = Counter(self._numbers[word] for word in new.sources)
            for number, share in shares.items():
                old, is_pure = self._paragraphs[number], len(shares) == 1
                # In a split the old mark stays at the end, unless it is what begins a page.
                opens_page = find(old.tail[-1].element, "pPr/pageBreakBefore") is not None
                ends_alike = is_pure and new.sources[-1] == old.words[-1] and not opens_page
                rank = is_pure, ends_alike, new.sources[0] == old.words[0], share
                claims += [(rank, new, number)] * (old.kind == new.opening.opens)
        heirs: dict[_New, int] = {}
        taken = set()
        for _, new, number in sorted(claims, key=lambda claim: claim[0], reverse=True):
            if new not in heirs and number not in taken:
                heirs[new] = number
                taken.add(number)
        return heirs

    def _model(self, new: _New) -> _Old:
        """The nearest paragraph of its kind. If there is none, its mark must be typed."""
        near = new.sources[0] if new.sources else new.near
        div, _ = kind = new.opening.opens or ("", "")
        home = self._paragraphs[self._numbers.get(near, 0)].tail[-1].element.getparent()

        def unfitness(old: _Old) -> tuple[bool, bool, bool, int]:
            has_typed_mark = any(atom.is_shown for atom in old.head)
            distance = max(old.words[0] - near, near - old.words[-1], 0)
            is_unlike = old.kind != kind or has_typed_mark
            is_away = old.tail[-1].element.getparent() is not home
            return is_unlike, old.kind != (div, ""), is_away, distance

        return min(self._paragraphs, key=unfitness)

    def _styled(self, new: _New, old: _Old) -> Iterator[Atom]:
        """Added words look like the plainer of their neighbours."""
        groups = [list(group) for _, group in groupby(new.content, type)]
        for index, group in enumerate(groups):
            if isinstance(group[0], Atom):
                yield from (atom for atom in group if isinstance(atom, Atom))
                continue
            usual = old.usual or _bare(old.tail[-1].element)
            sides = groups[index - 1][::-1] if index else [], *groups[index + 1 : index + 2]
            shown = ((a for a in side if isinstance(a, Atom) and a.is_shown) for side in sides)
            looks = [atom for side in shown if (atom := next(side, None)) and is_editable(atom)]
            look = min(looks + [usual] * (len(looks) < 2), key=_adornment)
            if not looks and len(look.wrappers) + len(look.fields) > 1:
                look = _bare(look.paragraph)
            yield from self._typed("".join(map(str, group)), look)

    def _typed(self, text: str, look: Atom) -> Iterator[Atom]:
        """They are no part of anyone's tracked change. Their range only says that they show."""
        *outer, run = own_wrappers(look)
        if find(run, "rPr/rPrChange") is not None:
            run = self._runs.setdefault(run, shell(run, ["rPrChange"]))
        like = replace(look, wrappers=(*outer, run), role="text", start=0, end=1)
        for number, line in enumerate(_BREAK.split(_NOT_XML.sub("", text))):
            if number:
                yield replace(like, element=new_element(run, "br"), text=None)
            if line:
                yield replace(like, element=new_element(run, "t"), text=line)


def is_editable(atom: Atom) -> bool:
    """Word fills a control that is bound to data again when it opens the file."""
    return atom.role in ("text", "code") and not any(
        find(wrapper, "sdtPr/dataBinding") is not None or value(wrapper, "sdtPr/lock") in _LOCKED
        for wrapper in atom.wrappers[:-1] + tuple(atom.paragraph.iterancestors("{*}sdt"))
    )


def own_wrappers(atom: Atom) -> tuple[Element, ...]:
    return tuple(wrapper for wrapper in atom.wrappers if tag_of(wrapper) not in ("ins", "moveTo"))


def is_blank(atom: Atom) -> bool:
    return atom.tag in ("tab", "ptab", "br", "cr") or not (atom.text is None or atom.text.strip())


def _clinging(loose: list[Atom], after_word: bool = True, before_end: bool = False) -> int:
    """How many of the unseen atoms between two places belong to the first."""

    def closes(atom: Atom) -> bool:
        is_end = after_word and not before_end and atom.tag.endswith(("End", "Reference"))
        return is_end or atom.role == "anchor" or atom.attribute("fldCharType") == "end"

    cut = max((n + 1 for n, atom in enumerate(loose) if closes(atom)), default=0)
    blanks = [n for n in range(cut, len(loose)) if is_blank(loose[n])]
    if before_end:
        return min(blanks, default=len(loose))
    return max(blanks, default=cut - 1) + 1


def _adornment(atom: Atom) -> tuple[int, bool, int]:
    look = find(atom.wrappers[-1], "rPr")
    links = len(atom.fields) + len(own_wrappers(atom))
    return links, atom.role == "code", 0 if look is None else len(look)


def _usual(atoms: list[Atom]) -> Atom | None:
    texts = [atom for atom in atoms if atom.role == "text"]
    uses = Counter(atom.wrappers for atom in texts)
    firsts = {atom.wrappers: atom for atom in texts}.values()
    return min(
        filter(is_editable, firsts),
        key=lambda atom: (_adornment(atom)[0], -uses[atom.wrappers]),
        default=None,
    )


def _bare(paragraph: Element) -> Atom:
    return Atom(paragraph, paragraph, (new_element(paragraph, "r"),), role="text")
