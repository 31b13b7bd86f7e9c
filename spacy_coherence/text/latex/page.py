"""Blocks, put together from the pieces that a LaTeX source prints."""

import re

from ..blocks import Block, Edit, Kind, Opaque, opaque_name
from ..lines import Range, is_finished, looks_like_heading, runs_on

_FINAL_MARK = re.compile(
    r"[.,;](?=(?:\s|\\[,;! \\]|\\label\{[^{}]*\})*+(?:\\end\{[\w*]+\}\s*)*+(?:\$\$|\\\])?$)"
)
_WORD = re.compile(r"[^\W\d_]")
_CLOSING = tuple(".,;:!?)]")
_FULL_LINE = 30  # characters
_TAIL = 240  # characters, more than a heading has


class Page:
    """Spaces and breaks wait until the next piece shows what becomes of them.

    `texts` has what each of the `blocks` prints.
    """

    def __init__(self, source: str) -> None:
        self.blocks: list[Block] = []
        self.texts: list[str] = []
        self._source = source
        self._pieces: list[Edit] = []
        self._tail = ""
        self._kind: Kind = "prose"
        self._depth = 0
        self._space: int | None = None
        self._is_after_markup = self._ends_line = self._ends_paragraph = False
        self._display: Block | None = None
        self._opens_section = False

    @property
    def is_in_sentence(self) -> bool:
        return bool(self._pieces) and not (self._ends_paragraph or is_finished(self._tail))

    @property
    def is_at_line_start(self) -> bool:
        return not self._pieces or self._ends_paragraph or self._ends_line

    @property
    def recent(self) -> str:
        """The end of the paragraph so far."""
        return (
            ""
            if self._ends_paragraph
            else self._tail + " " * bool(self._tail and self._space is not None)
        )

    def write(self, start: int, end: int, text: str) -> None:
        if self._display:
            is_glued = self._display.end == start  # and two blocks need a character between them
            self._place_display(goes_on=is_glued or text[0].islower() or text[0] in ",.")
        if self._pieces and self._is_cut_off(text):
            self.close()
        self._ends_paragraph = False
        is_loose = self._is_after_markup and text.startswith(_CLOSING)
        if self._space is not None and self._pieces and not is_loose:
            self._add(self._space, self._space + 1, " ")
        self._add(start, end, text)
        self._space = None
        self._is_after_markup = self._ends_line = False

    def _is_cut_off(self, following: str) -> bool:
        """Whether the paragraph ends before the `following` text."""
        tail = self._tail
        if self._ends_paragraph:
            is_stray = following[0].islower() and tail[-1].isalpha() and len(tail) > _FULL_LINE
            return not is_stray
        if not self._ends_line or self._kind == "quotation":
            return False
        is_title = looks_like_heading(tail) and not tail.rpartition(" ")[2].islower()
        return is_title and following[0].isupper() and not runs_on(tail, following)

    def space(self, position: int) -> None:
        # A real space is the better one to keep, as it stays the token's own.
        if self._space is None or self._source[self._space] != " ":
            self._space = position

    def leave_out(self) -> None:
        """Something is dropped here, which leaves no space before a full stop."""
        self._is_after_markup = True

    def end_line(self, position: int) -> None:
        """After a full stop, writers mean a new paragraph by it."""
        self._ends_paragraph = self._ends_paragraph or is_finished(self._tail)
        self._ends_line = True
        self.space(position)

    def end_paragraph(self, position: int) -> None:
        self._ends_paragraph = True
        self.space(position)

    def display(self, start: int, end: int, kind: Kind) -> None:
        """A formula or listing on lines of its own, which may yet be part of a sentence."""
        if self._display:
            self._place_display(goes_on=False)
        if self._pieces and (self._tail.endswith(":") or not is_finished(self._tail)):
            self._display = Block([(start, end)], kind)
        else:
            self.set_apart(start, end, kind)

    def set_apart(self, start: int, end: int, kind: Kind) -> None:
        """What is not scored. Like a float, it leaves a sentence around it whole."""
        if not self.is_in_sentence and not self._display:
            self.close()
        self.leave_out()
        self.blocks.append(Block([(start, end)], kind))
        self.texts.append("")

    def open(self, kind: Kind, quote_depth: int) -> None:
        self.close()
        self._kind, self._depth = kind, quote_depth

    def part(self) -> None:
        """What follows is another text than the one before."""
        self.close()
        self._opens_section = True

    def close(self) -> None:
        if self._display:
            self._place_display(goes_on=False)
        pieces, self._pieces, self._tail = self._pieces, [], ""
        self._ends_paragraph = False
        if not pieces:
            return
        edits, position = [], pieces[0][0]
        for start, end, text in pieces:
            if position < start:
                edits.append((position, start, ""))
            if isinstance(text, Opaque) or text != self._source[start:end]:
                edits.append((start, end, text))
            position = end
        has_words = any(_WORD.search(t) for *_, t in pieces if not isinstance(t, Opaque))
        lines: list[Range] = [(pieces[0][0], position)]
        kind = self._kind if has_words or self._kind == "heading" else "formula"
        self.blocks.append(Block(lines, kind, self._depth, edits, self._opens_section))
        self._opens_section = False
        self.texts.append("".join(text for *_, text in pieces))

    def _add(self, start: int, end: int, text: str) -> None:
        self._pieces.append((start, end, text))
        self._tail = (self._tail + text)[-_TAIL:]

    def _place_display(self, goes_on: bool) -> None:
        assert self._display
        block, self._display = self._display, None
        start, end = block.start, block.end
        is_title = self._ends_paragraph and looks_like_heading(self._tail)
        if not goes_on and (self._tail.endswith(":") or (is_title and self._tail.count(" ") < 3)):
            self.close()
            self.set_apart(start, end, block.kind)
            return
        mark = _FINAL_MARK.search(self._source, max(start, end - _TAIL), end)
        # The formula's first character stands for a space and its last for a mark, so that the
        # sentence holds all of it.
        self._add(start, start + 1, " ")
        self._add(start + 1, end - 1, opaque_name(self._source[start:end]))
        self._add(end - 1, end, (mark[0] if mark else "") if goes_on else ".")
        self._ends_paragraph = not goes_on
        self._space = self._space if self._space is not None and self._space >= end else None
