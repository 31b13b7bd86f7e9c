"""A writer's edits of the transcript, put into the Word file that it came from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile

from ...support.errors import Refusal
from .differences import missing_in
from .word_package import Package, find, is_on, tag_of, value
from .word_paragraphs import Misplaced, shell, write
from .word_places import DIVISIBLE, Atom, WordFile, beside_atom, fields_around
from .word_plan import Plan, is_blank, is_editable, own_wrappers

_REASONS = {
    "unplaced": "They change a table, listing, formula, citation or other text that Word fills in",
    "noted": "They take away the words that a footnote or endnote belongs to",
    "torn": "They tear a field or content control apart, or move text out of its cell",
    "untrackable": "Changes are tracked, and they move a note, picture, formula or control",
}
_CACHES = ("proofErr", "lastRenderedPageBreak", "r")  # and a run without content
_FIELD_PARTS = ("fldChar", "instrText")
_NEAR = 40  # characters


class UnplacedEdits(Refusal):
    def __init__(self, code: str, text: str, ranges: list[tuple[int, int]]) -> None:
        places = (" ".join(text[max(a - 20, 0) : a + 20].split()) for a, _ in ranges[:5])
        super().__init__(
            code,
            f"These edits cannot go back into the Word file: {'; '.join(map(repr, places))}. "
            f"{_REASONS[code]}. Undo them here, and make them in Word.",
            ranges,
        )


def edited_word(original: bytes, new_text: str) -> bytes:
    """The file that reads as `new_text`. It is read again to be sure of that."""
    file = WordFile(original)
    if new_text == file.text:
        return original
    plan = Plan(file, new_text)
    if plan.refused:
        raise UnplacedEdits("unplaced", new_text, plan.refused)
    merger = _Merger(plan, _tracks_changes(file.package))
    try:
        if not merger.refused:
            write(file.package.document, plan.old, merger.atoms)
    except Misplaced as error:
        merger.refuse("torn", error.atom)
    for code, offsets in merger.refused.items():
        raise UnplacedEdits(code, new_text, _stretches(sorted(offsets)))
    edited = file.package.to_bytes()
    if missing := missing_in(WordFile(edited).text, new_text):
        raise UnplacedEdits("unplaced", new_text, missing)
    return edited


def _stretches(offsets: list[int]) -> list[tuple[int, int]]:
    """Places that lie close together are one."""
    ranges: list[tuple[int, int]] = []
    for offset in offsets:
        is_near = ranges and offset - ranges[-1][1] < _NEAR
        ranges.append((ranges.pop()[0] if is_near else offset, offset))
    return ranges


def _tracks_changes(package: Package) -> bool:
    if (settings := package.part("settings")) is None:
        return False
    edit, is_enforced = (value(settings, "documentProtection", n) for n in ("edit", "enforcement"))
    is_forced = edit == "trackedChanges" and is_on(is_enforced or None)
    return bool(is_forced or is_on(value(settings, "trackRevisions")))


class _Merger:
    """Each old atom stays, moves, is left behind or is deleted, and only plain text is deleted."""

    def __init__(self, plan: Plan, is_tracked: bool) -> None:
        self._is_tracked, self._places = is_tracked, plan.places
        self._old, self._wanted = {atom: n for n, atom in enumerate(plan.old)}, set(plan.new)
        self._sources: dict[Atom, Atom] = {}
        self._place = 0
        self.refused: dict[str, set[int]] = defaultdict(set)
        self.atoms: list[Atom] = []
        for step, a, b, c, d in SequenceMatcher(None, plan.old, plan.new, False).get_opcodes():
            self._place = plan.places.get(plan.new[c], self._place) if plan.new[c:] else self._place
            if step == "equal":
                self.atoms += plan.old[a:b]
                self._place = plan.places.get(plan.new[d - 1], self._place)
                continue
            # A new paragraph follows the one before it at once, and so parts no picture from its
            # caption.
            cut = a + len(list(takewhile(lambda atom: atom.role != "block", plan.old[a:b])))
            for atom in plan.old[a:cut]:
                self._leave(atom)
            for atom in plan.new[c:d]:
                self._arrive(atom)
            for atom in plan.old[cut:b]:
                self._leave(atom)
        self._check_fields()
        self._mend_ranges(plan.old)

    def refuse(self, code: str, atom: Atom) -> None:
        self.refused[code].add(self._places.get(self._sources.get(atom, atom), self._place))

    def _add(self, atom: Atom, **changes: object) -> None:
        self.atoms.append(copy := replace(atom, **changes))  # type: ignore[arg-type]
        self._sources[copy] = atom
        self._places.setdefault(atom, self._place)

    def _leave(self, atom: Atom) -> None:
        """Deal with the old place of an atom that is no longer wanted there."""
        moves = atom in self._wanted
        if atom.role == "mark":
            self._leave_mark(atom)
        elif moves and (not self._is_tracked or atom.is_range_mark):
            pass
        elif not moves and atom.is_note:
            self.refuse("noted", atom)
        elif not moves and atom.is_shown and not is_editable(atom):
            self.refuse("unplaced", atom)
        elif _is_text(atom) or (moves and atom.tag in _FIELD_PARTS):
            if self._is_tracked:
                self._add(atom, change="del")
        elif atom.tag not in _CACHES:
            self._add(atom)

    def _leave_mark(self, mark: Atom) -> None:
        """A paragraph stays if it ends a section, or if something but text is left in it."""
        left = list(takewhile(lambda atom: atom.role != "mark", reversed(self.atoms)))
        left = [atom for atom in left if atom.role not in ("block", "moved", "gone")]
        is_needed = not any(atom.is_shown for atom in left) and any(
            atom.wrappers or not atom.is_range_mark for atom in left
        )
        if find(mark.element, "pPr/sectPr") is not None or (is_needed and not self._is_tracked):
            self._add(mark)
        elif self._is_tracked:
            self._add(mark, change="del")
        else:
            self._add(mark, role="gone")

    def _arrive(self, atom: Atom) -> None:
        change = "ins" * self._is_tracked
        if atom.is_range_mark or not self._is_tracked:
            if atom.role == "mark" and atom in self._old:
                self._add(atom, element=shell(atom.element, ["sectPr"]))
                atom.element.attrib.clear()  # they name the paragraph
            else:
                self._add(atom, role="moved" if atom.role == "block" else atom.role)
        elif atom.role == "mark":
            copy = shell(atom.element, ["sectPr", "pPrChange", "rPr"])
            copy.attrib.clear()
            self._add(atom, element=copy, change=change)
        elif atom in self._old and any(tag_of(outer) not in DIVISIBLE for outer in atom.wrappers):
            self.refuse("untrackable", atom)
        elif _is_text(atom) or atom.tag in _FIELD_PARTS:
            self._add(atom, wrappers=own_wrappers(atom), change=change)
        elif atom.role:
            self.refuse("untrackable", atom)

    def _check_fields(self) -> None:
        live = [atom for atom in self.atoms if atom.change != "del"]
        for atom, fields in zip(live, fields_around(live), strict=True):
            if fields != atom.fields and (atom.is_shown or atom.tag in _FIELD_PARTS):
                self.refuse("torn", atom)

    def _mend_ranges(self, old: list[Atom]) -> None:
        """A comment or a bookmark still covers its words, where these have left its marks."""
        ranges = defaultdict(list)
        for atom in (atom for atom in old if atom.is_range_mark):
            kind = atom.tag.removesuffix("Start").removesuffix("End").replace("Reference", "Range")
            ranges[kind, atom.attribute("id")].append(atom)
        now = {self._sources.get(a, a): n for n, a in enumerate(self.atoms) if a.change != "del"}
        moves: dict[int, tuple[int, Atom]] = {}
        for (kind, key), (start, *ends) in ranges.items():
            if not (key and ends and start.tag.endswith("Start")):
                continue
            inner = old[self._old[start] : self._old[ends[0]]]
            words = [now[a] for a in inner if a.is_shown and not is_blank(a) and a in now]
            # A link leads to a bookmark's beginning, so that stays with its first word.
            first = min(words if kind == "commentRange" else words[:1], default=now[start])
            last = max(words, default=first)
            for mark, index, side in [(start, first, -1), *((end, last, 1) for end in ends)]:
                is_left = bool(words) and mark not in self._wanted
                if is_left or (index - now[mark]) * side > 0:
                    place, around = beside_atom(self.atoms, index, side)
                    run = mark.wrappers[-1:] if mark.tag == "commentReference" else ()
                    home = self.atoms[index].paragraph
                    moves[now[mark]] = place, Atom(mark.element, home, around + run)
        self.atoms = list(_with_moves(self.atoms, moves))


def _with_moves(atoms: list[Atom], moves: dict[int, tuple[int, Atom]]) -> Iterator[Atom]:
    arrivals = defaultdict(list)
    for place, atom in moves.values():
        arrivals[place].append(atom)
    for index, atom in enumerate(atoms):
        yield from arrivals.get(index, ())
        if index not in moves:
            yield atom


def _is_text(atom: Atom) -> bool:
    is_flow = atom.attribute("type") in ("page", "column")
    is_character = atom.is_shown and atom.role != "formula"
    return (is_character or is_blank(atom)) and not is_flow
