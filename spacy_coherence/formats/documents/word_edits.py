"""A writer's edits of the transcript, put into the Word file that it came from."""

import re

from ...support.errors import CoherenceError
from .differences import ESCAPE, LEAD, OPENING, edits_between, missing_in
from .word_package import Element, beside, find, tag_of, value
from .word_paragraphs import Paragraphs, add_after
from .word_places import Spot, WordFile, insert_at, new_element, new_text, set_text, spot_in

_EDITABLE = ("text", "code")
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_END_OF_SENTENCE = re.compile(r"\w\W{0,3}[.!?]\W*$")
_BREAK = re.compile(r"\n(?:> )?")


class UnplacedEdits(CoherenceError):
    """`ranges` are where the edited text differs from the nearest that the file can have."""

    def __init__(self, text: str, ranges: list[tuple[int, int]]) -> None:
        places = (" ".join(text[max(a - 20, 0) : a + 20].split()) for a, _ in ranges[:5])
        super().__init__(
            f"These edits cannot go back into the Word file: {'; '.join(map(repr, places))}. They "
            "change a table, listing, formula, citation or other field, or take away text with a "
            "footnote mark or picture. Undo them here, and make them in Word."
        )
        self.ranges = ranges


def edited_word(original: bytes, new_text: str) -> bytes:
    """The file that reads as `new_text`. It is read again to be sure of that."""
    file, wanted = WordFile(original), LEAD + new_text
    edits = list(edits_between(LEAD + file.text, wanted))
    if not edits:
        return original
    editor = _Editor(file)
    for start, end, new in reversed(edits):
        editor.apply(start - len(LEAD), end - len(LEAD), _NOT_XML.sub("", new))
    edited = file.package.to_bytes()
    if missing := missing_in(LEAD + WordFile(edited).text, wanted):
        raise UnplacedEdits(new_text, [(a - len(LEAD), b - len(LEAD)) for a, b in missing])
    return edited


class _Editor:
    """Takes edits from the last to the first, and leaves out those that it cannot make."""

    def __init__(self, file: WordFile) -> None:
        self._file, self._paragraphs = file, Paragraphs(file)

    def apply(self, start: int, end: int, new: str) -> None:
        if self._would_lose(start, end, new):
            return
        first, last = self._paragraphs.index_at(start), self._paragraphs.index_at(end)
        words, *rest = OPENING.split(new)
        added = list(zip(rest[::2], rest[1::2], strict=True))
        if last < 0 or end == self._paragraphs[last].end:
            self._add_paragraphs(last, added)
            added = []
        spot = self._spot(start, end, first, new[0].isspace()) if words or added else None
        self._delete(start, end)
        for index in range(last, first, -1):
            self._paragraphs.join(index)
        if spot is not None:
            self._write(spot, first, words, added)

    def _would_lose(self, start: int, end: int, new: str) -> bool:
        """A footnote mark after a sentence is that sentence's."""
        ending = self._file.text[max(start, end - 9, 0) : max(end, 0)]
        reach = end + (not new and bool(_END_OF_SENTENCE.search(ending)))
        return any(s.piece.role not in _EDITABLE for s in self._file.within(start, end)) or any(
            s.piece.role == "anchor" and start < s.start < reach
            for s in self._file.touching(start, end)
        )

    def _spot(self, start: int, end: int, index: int, opens_word: bool) -> Spot | None:
        """New words take the formatting of those that they replace, or else of their neighbours."""
        near = self._file.touching(start, start)
        texts = [s for s in near if s.piece.role in _EDITABLE and tag_of(s.piece.origin) == "t"]
        before = [s for s in texts if s.start < start][-1:]
        after = [s for s in texts if s.end > start][:1]
        # A new word is no part of the link before it, and stands behind a footnote mark.
        is_wrapped = any(tag_of(s.piece.origin.getparent().getparent()) != "p" for s in before)
        if opens_word and (is_wrapped or any(s.piece.role == "anchor" for s in near)):
            before = []
        if choices := after + before if start < end or opens_word else before + after:
            return spot_in(choices[0], start)
        return self._new_run(start, index) if index >= 0 else None

    def _new_run(self, start: int, index: int) -> Spot | None:
        paragraph = self._paragraphs[index]
        if paragraph.element is None:
            return None
        model = self._paragraphs.model(index, paragraph.mark)
        run = model[1] if model else new_element(paragraph.element, "r")
        run.append(text := new_text(run, ""))
        following = self._file.within(start, paragraph.end)
        if not following:
            paragraph.element.append(run)
        elif following[0].piece.role in _EDITABLE:
            insert_at(spot_in(following[0], start), run)
        elif not self._file.within(paragraph.start, start):
            paragraph.element.insert(int(find(paragraph.element, "pPr") is not None), run)
        return None if run.getparent() is None else Spot(text, 0)

    def _delete(self, start: int, end: int) -> None:
        for stretch in reversed(self._file.touching(start, end) if start < end else []):
            # A stretch without length is the rest of a gap that has shrunk.
            is_inside = start < stretch.end and (stretch.start < end or stretch.end == end)
            element = stretch.piece.origin
            if not is_inside or stretch.piece.role not in _EDITABLE:
                continue
            if tag_of(element) == "t":
                first = spot_in(stretch, min(start, stretch.end - 1)).offset
                last = spot_in(stretch, end).offset
                set_text(element, element.text[:first] + element.text[last:])
            elif value(element, name="type") not in ("page", "column"):
                # A tab or a break stays as an empty text, where the next edit may look for it.
                element.attrib.clear()
                element.tag, element.text = beside(element, "t"), ""

    def _write(self, spot: Spot, index: int, words: str, added: list[tuple[str, str]]) -> None:
        """`added` has the mark and the words of each paragraph that is split off."""
        parts: list[tuple[Element | None, str]] = []
        for mark, text in [(None, words), *added]:
            paragraph, _, typed = (None, None, "") if mark is None else self._blank(index, mark)
            first, *lines = _BREAK.split(typed + ESCAPE.sub("", text))
            parts += [(paragraph, first), *((None, line) for line in lines)]
        element, offset = spot
        whole = "".join(text for _, text in parts)
        set_text(element, element.text[:offset] + whole + element.text[offset:])
        offset += len(whole)
        for paragraph, text in reversed(parts[1:]):
            offset -= len(text)
            gap = new_element(element, "r", new_element(element, "br"))
            insert_at(Spot(element, offset), gap)
            if paragraph is not None and tag_of(head := gap.getparent()) == "p":
                paragraph.extend(list(gap.itersiblings()))
                head.remove(gap)
                add_after(head, paragraph)

    def _add_paragraphs(self, index: int, added: list[tuple[str, str]]) -> None:
        previous = None
        for mark, text in added:
            if text.strip():
                paragraph, run, typed = self._blank(index, mark)
                run.append(element := new_text(run, ""))
                paragraph.append(run)
                self._write(Spot(element, 0), index, typed + text, [])
                if previous is None or previous.getparent() is None:
                    self._paragraphs.add(index, paragraph)
                else:
                    add_after(previous, paragraph)
                previous = paragraph

    def _blank(self, index: int, mark: str) -> tuple[Element, Element, str]:
        """A paragraph, a run for it, and the mark if the document has no style for that."""
        if model := self._paragraphs.model(index, mark):
            return *model, ""
        body = self._file.package.document
        bare = new_element(body, "p", new_element(body, "pPr")), new_element(body, "r")
        return *(self._paragraphs.model(index, "") or bare), mark
