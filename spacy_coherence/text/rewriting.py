"""Changes to a text's words that leave its markup whole."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property

import numpy as np

from .blocks import MADE_UP_NAME, Block, Edit, Opaque
from .dialects import declaration
from .keys import find_keys
from .lines import QUOTES, Range
from .tidy import Tidied

_PIECE = re.compile(r"\w+|\s+|.")
_WORD = re.compile(r"\w+")
_SPECIAL = re.compile(r"[\\{}$%&#_*\[\]<>`~^|]")
_COMMAND = re.compile(r"\\[a-zA-Z]")
_ONLY_LAYOUT = re.compile(r'(?:[\s\-‐‑¬\xad\u200b-\u200f\u2060\ufeff]|\\[-,/]|"[-"|])*+')
_TARGET = r"\]\([^\n]{0,500}?\)(?![^\s(]{0,500}\))"
# What may go with deleted words. A note, a citation, a label or a comment may not.
_STYLE = re.compile(
    rf"(?:[\s{{}}*_~>]|\[(?![\^\d@].|.*\](?!\())|{_TARGET}|</?(?:b|i|em|strong)>"
    r"|\\(?:emph|text(?:bf|it|sl|sc)|enquote|underline)\{|\\$)*+"
)
_NOTE = re.compile(r"[ \t~]*+\S[^\r\n]*?(?:\s|\Z)|[ \t]*+\r?\n[ \t]*+\\\w*(?:cite|footnote)")
_OPENING = re.compile(r"[ \t~]*+(?:[*_~\[{]|<\w+>|\\[a-z]+\{)*+")
_LINE_MARK = re.compile(r"\S[ \t]*+$")
_PAIRS = re.compile(
    rf"\\[^a-zA-Z]|%.*|(?P<link>{_TARGET})|(?P<opens>[\[{{(]|<(?!br|img)\w|\\begin\b)"
    r"|(?P<closes>[\]})]|</|\\end\b)|(?P<emphasis>\*\*?|__?|~~)"
)
# Unlike an italic sentence, it has no stop.
_ITALIC_TITLE = re.compile(
    r"(?:(?<![\w*])[*_]|\\(?:emph|textit)\{)(?P<words>[A-ZÄÖÜ][^*_{}.!?]{0,120}\w)[*_}](?![\w*])"
)
_UMLAUTS = dict(zip("äöüÄÖÜ", "aouAOU", strict=True))
_REACH = 400  # characters of markup that are looked at on either side
_LONGEST_CONTEXT = 2000  # characters that are read again on either side
_OPENERS = ("", *"([{*_", *QUOTES)


class Rewriter:
    """All ranges count in the original text."""

    def __init__(self, tidied: Tidied) -> None:
        self.tidied, self._text = tidied, tidied.original

    def replacement(self, start: int, end: int, new: str) -> str | None:
        """What to write for the range to make it read as `new`. None if more than that changes."""
        if new:
            written = None if self._changes_key(start, end, new) else self._written(start, end, new)
        else:
            written = "" if self.can_delete(start, end) else None
        return written if written is not None and self._reads_as(start, end, written, new) else None

    def printed(self, start: int, end: int) -> str:
        """As it is written, but without the marks of Markdown and LaTeX."""
        parts = []
        for a, b in _touching(self._markup, start, end):
            if self._text[a] != "<":
                parts += [self._text[start:a], self.tidied.between(max(a, start), min(b, end))]
                start = b
        return "".join([*parts, self._text[start:end]])

    def in_headings(self, edits_of: Callable[[str], Iterable[Edit]]) -> Iterator[Edit]:
        """The edits that a function names in each heading's words, where they can be made."""
        for block in self.tidied.blocks:
            if block.is_heading and not block.quote_depth:
                offset = self._forwards(block.start)
                for first, last, new in edits_of(self.tidied.between(block.start, block.end)):
                    start, end = self._backwards(offset + first, offset + last, is_first=True)
                    if written := self.replacement(start, end, new):
                        yield start, end, written

    def is_fixed(self, start: int, end: int) -> bool:
        """Whether the words belong to a key, or to a longer title in italics."""
        titles = _ITALIC_TITLE.finditer(self._text, max(start - _REACH, 0), end + _REACH)
        return self.is_key(start, end) or any(
            first <= start and end <= last and end - start < last - first
            for first, last in (title.span("words") for title in titles)
        )

    def is_key(self, start: int, end: int) -> bool:
        """Whether something is looked up by a part of the range, or around an empty one."""
        return bool(_touching(self._keys, start, end))

    def _changes_key(self, start: int, end: int, new: str) -> bool:
        if not self.is_key(start, end):
            return False
        offset, changes = self._forwards(start), _differences(self.tidied.between(start, end), new)
        return any(
            self.is_key(*self._backwards(offset + a, offset + b, not a)) for a, b, _ in changes
        )

    def _reads_as(self, start: int, end: int, written: str, new: str) -> bool:
        """Read the paragraph again: only those words may differ, and no markup or kind of block."""
        first = max(self._text.rfind("\n", 0, self._block_at(start).start) + 1, 0)
        last = self._text.find("\n", max(self._block_at(end - 1).end, end))
        first = max(first, start - _LONGEST_CONTEXT)
        last = min(last if last >= 0 else len(self._text), end + _LONGEST_CONTEXT)
        source = self._text[first:last].lstrip(" \t")
        start, end = start - last + len(source), end - last + len(source)
        a, b, _ = edit_for(source, start, end, written)
        # With prose after it, since a text's only block is read whatever it looks like.
        ending = "\n\nDer Text geht weiter.\n" + declaration(self.tidied.layout.is_latex)
        before, after = (Tidied(s + ending) for s in (source, source[:a] + written + source[b:]))
        meant = f"{before.between(0, start)} {new} {before.between(end, len(before.original))}"
        if _WORD.findall(after.text.lower()) != _WORD.findall(meant.lower()):
            return False
        (kinds, markup), (new_kinds, new_markup) = _structure(before), _structure(after)
        return (kinds, markup) == (new_kinds, new_markup) if new else new_kinds <= kinds

    def _written(self, start: int, end: int, new: str) -> str | None:
        old = self.tidied.between(start, end)
        if Counter(MADE_UP_NAME.findall(new)) - Counter(MADE_UP_NAME.findall(old)):
            return None
        if old == self._text[start:end] and not self.tidied.layout.is_latex:
            return new
        offset, written, position = self._forwards(start), [], start
        for first, last, words in _differences(old, new):
            edit = self._edit(offset + first, offset + last, words, is_first=not first)
            if edit is None or edit[0] < position:
                return None
            written += [self._text[position : edit[0]], edit[2]]
            position = edit[1]
        return "".join([*written, self._text[position:end]])

    def can_delete(self, start: int, end: int) -> bool:
        styles = (_STYLE.fullmatch(piece) for piece in self._markup_in(start, end))
        return self.can_take_out(start, end) and all(styles)

    def can_take_out(self, start: int, end: int) -> bool:
        """Whether the range is whole by itself, and leaves nothing empty or astray behind."""
        if not (self.is_free_before(start) and self.is_free_after(end)):
            return False
        if self.is_key(start, start) or self.is_key(end, end):
            return False
        words = self.tidied.between(start, end)
        is_whole = _is_paired(re.sub(r"[^()\[\]]", "", words))
        if not (is_whole and _is_paired("\n".join(self._markup_in(start, end)))):
            return False
        block = self._block_at(start)
        if block.kind != "prose" and self.tidied.between(block.start, block.end).strip() == words:
            return False
        before, after = self._gap_before(start), self._gap_after(end)
        has_mark = ("\n" in before or len(before) == start) and _LINE_MARK.search(before)
        tidy, first, last = self.tidied.text, self._forwards(start), self._forwards(end)
        around = tidy[first - 1 : first] + tidy[last : last + 1]
        is_enclosed = around in ("()", "[]") or (len(around) == 2 and not around.strip(QUOTES))
        return not (is_enclosed or (has_mark and "\n" in after))

    def is_free_before(self, start: int) -> bool:
        """Whether no markup clings to the word that starts here."""
        return not self._gap_before(start)[-1:].strip("\ufeff \t\r\n\xa0")

    def is_free_after(self, end: int) -> bool:
        """Whether neither markup nor a footnote's mark belongs to the word that ends here."""
        gap = self._gap_after(end)
        if gap[:1].strip():
            return False
        return not _NOTE.match(gap) or bool(_OPENING.fullmatch(gap))

    def _edit(self, first: int, last: int, new: str, is_first: bool) -> Edit | None:
        """For a range of the tidy text that begins and ends with whole words."""
        tidied = self.tidied
        start, end = self._backwards(first, last, is_first)
        if _SPECIAL.search(new) or _touching(tidied.opaque, start, end):
            return None
        old, source = tidied.text[first:last], self._text[start:end]
        is_one_piece = old.isalnum() or not any(self._markup_in(start, end))
        # A command such as \ss would run into new letters.
        if old != source and new.strip() and is_one_piece and not _COMMAND.search(source):
            # The letters that stay keep their marks, such as a soft hyphen or a gender star.
            head = common_start(old, new)
            tail = common_start(old[head:][::-1], new[head:][::-1])
            start, end = self._backwards(first + head, last - tail, is_first=not head)
            new = new[head : len(new) - tail]
        if tidied.layout.is_latex:
            new = self._spelled(new, is_encoded='"' in source or "\\" in source)
        if any(self._markup_in(start, end)):
            return None
        is_free = self.is_free_before(start) and not self._gap_after(end)[:1].strip()
        keeps_edges = new and new == new.strip() and old == old.strip()
        return (start, end, new) if keeps_edges or is_free or not old else None

    def _spelled(self, new: str, is_encoded: bool) -> str:
        """With the umlauts as the writer types them."""
        if not self._umlaut or not (is_encoded or self._lacks_umlauts):
            return new
        letters = {letter: self._umlaut.replace("#", base) for letter, base in _UMLAUTS.items()}
        letters["ß"] = '"s' if self._umlaut == '"#' else r"\ss{}"
        return "".join(letters.get(letter, letter) for letter in new)

    @cached_property
    def _lacks_umlauts(self) -> bool:
        return not any(letter in self._text for letter in _UMLAUTS)

    @cached_property
    def _umlaut(self) -> str:
        """The first one that is encoded, with # for its vowel."""
        found = (
            self._text[a:b].replace(_UMLAUTS[new], "#")
            for a, b, new in self.tidied.edits
            if new in _UMLAUTS
        )
        return next((source for source in found if '"' in source), "")

    @cached_property
    def _markup(self) -> list[Range]:
        return _markup_of(self.tidied)

    @cached_property
    def _keys(self) -> list[Range]:
        return _united(find_keys(self._text, self.tidied.layout))

    def _block_at(self, offset: int) -> Block:
        blocks = self.tidied.blocks
        return blocks[bisect_right(blocks, offset, key=lambda block: block.start) - 1]

    def _markup_in(self, start: int, end: int) -> Iterator[str]:
        pieces = _touching(self._markup, start, end)
        return (self._text[max(a, start) : min(b, end)] for a, b in pieces)

    def _gap_before(self, start: int) -> str:
        """The spaces and markup between the last word and this place."""
        tidy, offset = self.tidied.text, self._forwards(start)
        while offset and tidy[offset - 1].isspace():
            offset -= 1
        first = int(self.tidied.ends_backwards([offset])[0]) if offset else 0
        return self._text[max(first, start - _REACH) : start]

    def _gap_after(self, end: int) -> str:
        """Likewise. The text ends with a line break, as it were."""
        tidy, offset = self.tidied.text, self._forwards(end)
        while offset < len(tidy) and tidy[offset].isspace():
            offset += 1
        if offset == len(tidy):
            return self._text[end : end + _REACH] + "\n"
        return self._text[end : min(int(self.tidied.backwards([offset])[0]), end + _REACH)]

    def _forwards(self, offset: int) -> int:
        return int(self.tidied.forwards(np.array(offset)))

    def _backwards(self, first: int, last: int, is_first: bool) -> tuple[int, int]:
        """An empty range clings to the character before it, unless it `is_first`."""
        start = int(self.tidied.backwards([first])[0])
        end = int(self.tidied.ends_backwards([last])[0])
        return (start, end) if first < last else (start, start) if is_first else (end, end)


def edit_for(text: str, start: int, end: int, new: str) -> Edit:
    """A deletion takes with it the lesser of the two gaps that it would join, but no only one."""
    left, right = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
    touches_word = left == start and text[left - 1 : left] not in _OPENERS
    if new or (touches_word and text[end:right]) or text[end : end + 1].isalnum():
        return start, end, new
    before = _breadth(text[left:start]) if left else math.inf
    after = _breadth(text[end:right]) if right < len(text) else math.inf
    return (start, right, "") if after <= before else (left, end, "")


def _breadth(gap: str) -> float:
    """Where there is no gap, as before a comma, the other one goes, unless it ends a paragraph."""
    return gap.count("\n") if gap else 1.5


def _markup_of(tidied: Tidied) -> list[Range]:
    """How a letter, a space or a quotation mark is written is no markup."""

    def is_markup(source: str, new: str) -> bool:
        is_character = new.isalpha() or (new.strip() and not source.endswith(("{", "}")))
        return not (is_character or isinstance(new, Opaque) or _ONLY_LAYOUT.fullmatch(source))

    return _united((a, b) for a, b, new in tidied.edits if is_markup(tidied.original[a:b], new))


def _united(ranges: Iterable[Range]) -> list[Range]:
    """In order and apart."""
    united: list[Range] = []
    for start, end in sorted(ranges):
        if united and start < united[-1][1]:
            start, end = united[-1][0], max(end, united.pop()[1])
        united.append((start, end))
    return united


def _touching(ranges: list[Range], start: int, end: int) -> list[Range]:
    """Those of the sorted ranges that reach into this one, or lie around an empty one."""
    first = bisect_right(ranges, start, key=lambda edges: edges[1])
    return ranges[first : bisect_left(ranges, end, key=lambda edges: edges[0])]


def _structure(tidied: Tidied) -> tuple[Counter[str], list[str]]:
    """The kinds of blocks, and the markup, code and formulas."""
    kinds = Counter[str](block.kind for block in (*tidied.blocks, *tidied.layout.unscored))
    ranges = sorted([*_markup_of(tidied), *tidied.opaque])
    return kinds, [tidied.original[start:end].strip() for start, end in ranges]


def common_start(a: str, b: str) -> int:
    """How many characters the two share before they differ."""
    return next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )


def _differences(old: str, new: str) -> Iterator[Edit]:
    """By whole words. Any quotation mark is as good as another."""
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    a, b = (['"' if piece in QUOTES else piece for piece in pieces] for pieces in (before, after))
    offsets = np.cumsum([0, *map(len, before)]).tolist()
    for action, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if action != "equal":
            yield offsets[i], offsets[j], "".join(after[k:m])


def _is_paired(markup: str) -> bool:
    depth, emphases = 0, Counter[str]()
    for mark in _PAIRS.finditer(markup):
        depth += bool(mark["opens"]) - bool(mark["closes"] or mark["link"])
        emphases[mark["emphasis"] or ""] += bool(mark["emphasis"])
        if depth < 0:
            return False
    return not depth and not any(count % 2 for count in emphases.values())
