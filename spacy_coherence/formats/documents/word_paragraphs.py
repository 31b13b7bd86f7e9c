"""Writing a row of atoms back as paragraphs. Those whose atoms are the same are not touched."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby

from lxml import etree

from .word_package import Element, beside, find, new_element, new_text, tag_of, value
from .word_places import DIVISIBLE, Atom, is_properties

AUTHOR = "spacy-coherence"

_REVISIONS = [f"{{*}}{tag}" for tag in ("ins", "del", "moveTo", "rPrChange", "pPrChange")]
_DELETED = {"t": "delText", "instrText": "delInstrText"}


class Misplaced(Exception):
    """The file's structure does not allow an atom where it stands."""

    def __init__(self, atom: Atom) -> None:
        self.atom = atom


def write(document: Element, old: Sequence[Atom], new: Sequence[Atom]) -> None:
    """A new mark has a paragraph of its own to fill, and `paragraph` is then its model.

    A mark of the role "gone" takes its paragraph away. A block of the role "moved" is put in place.
    """
    contents: dict[Element, list[Atom]] = defaultdict(list)
    for atom in old:
        contents[atom.paragraph] += [atom] * (atom.role not in ("mark", "block"))
    ends = [atom for atom in new if atom.role in ("mark", "block", "moved")]
    _arrange(ends, known={atom.element for atom in old})
    writer, content = _Writer(), list[Atom]()
    for atom in new:
        if atom.role == "mark":
            if atom.change or content != contents.get(atom.element):
                writer.fill(atom, content)
            content = []
        elif atom.role == "gone" and not any(left.is_shown for left in content):
            for left in content:
                atom.element.addprevious(left.element)
            content = []
        elif atom.role not in ("block", "moved", "gone"):
            content.append(atom)
    for paragraph in (atom.element for atom in new if atom.role == "gone"):
        paragraph[:] = list(filter(is_properties, paragraph))
        before = paragraph.getprevious()
        # A cell must end in a paragraph.
        if paragraph.getnext() is not None or (before is not None and tag_of(before) == "p"):
            paragraph.getparent().remove(paragraph)
    _number_revisions(document)


def shell(element: Element, without: Iterable[str] = ()) -> Element:
    """A copy with its attributes and properties, but for those named, and with no content."""
    copy = etree.Element(element.tag, element.attrib)
    copy.extend(deepcopy(child) for child in element if is_properties(child))
    for properties in copy:
        properties[:] = [child for child in properties if tag_of(child) not in without]
    return copy


def _arrange(ends: list[Atom], known: set[Element]) -> None:
    """Nothing leaves its cell or its control, and a new paragraph stays in its model's."""

    def stays(atom: Atom) -> bool:
        return atom.role != "moved" and atom.element in known

    for index, atom in enumerate(ends):
        if stays(atom):
            continue
        home = atom.paragraph.getparent()
        before = [ends[index - 1].element] if index else []
        after = next(([other.element] for other in ends[index:] if stays(other)), [])
        if (anchor := _child_of(home, before)) is not None:
            anchor.addnext(atom.element)
        elif (anchor := _child_of(home, after)) is not None:
            anchor.addprevious(atom.element)
        else:
            raise Misplaced(atom)


def _child_of(parent: Element, elements: list[Element]) -> Element | None:
    holders = (holder for element in elements for holder in (element, *element.iterancestors()))
    return next((holder for holder in holders if holder.getparent() is parent), None)


class _Writer:
    def __init__(self) -> None:
        self._opened: set[Element] = set()
        self._date = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"

    def fill(self, mark: Atom, content: list[Atom]) -> None:
        paragraph = mark.element
        children = list(self._elements(content, 0))
        paragraph[:] = [*filter(is_properties, paragraph), *children]
        if mark.change:
            self._track_mark(paragraph, mark.change)

    def _elements(self, atoms: list[Atom], depth: int) -> Iterator[Element]:
        """Neighbours that share a wrapper go into one copy of it."""

        def key(atom: Atom) -> tuple[Element | None, str]:
            is_run = depth == len(atom.wrappers) - 1
            return next(iter(atom.wrappers[depth:]), None), atom.change * is_run

        for (wrapper, change), group in groupby(atoms, key):
            inner = list(group)
            if wrapper is None:
                yield from _leaves(inner)
                continue
            if wrapper in self._opened and tag_of(wrapper) not in DIVISIBLE:
                raise Misplaced(inner[0])
            self._opened.add(wrapper)
            copy = shell(wrapper)
            copy.extend(self._elements(inner, depth + 1))
            yield self._revision(wrapper, change, copy) if change else copy

    def _revision(self, like: Element, change: str, *content: Element) -> Element:
        return new_element(like, change, *content, author=AUTHOR, date=self._date)

    def _track_mark(self, paragraph: Element, change: str) -> None:
        if (properties := find(paragraph, "pPr")) is None:
            paragraph.insert(0, properties := new_element(paragraph, "pPr"))
        if (look := find(properties, "rPr")) is None:
            place = sum(tag_of(child) not in ("sectPr", "pPrChange") for child in properties)
            properties.insert(place, look := new_element(paragraph, "rPr"))
        if find(look, change) is None:
            look.insert(find(look, "ins") is not None, self._revision(paragraph, change))


def _leaves(atoms: list[Atom]) -> Iterator[Element]:
    for is_text, group in groupby(atoms, lambda atom: atom.text is not None):
        same = list(group)
        if is_text:
            leaves = [new_text(same[0].element, "".join(atom.text or "" for atom in same))]
        else:
            leaves = [deepcopy(atom.element) if atom.change else atom.element for atom in same]
        for leaf in leaves:
            if same[0].change == "del" and tag_of(leaf) in _DELETED:
                leaf.tag = beside(leaf, _DELETED[tag_of(leaf)])
            yield leaf


def _number_revisions(document: Element) -> None:
    """New ones need an id, and so does the second half of one that was cut."""
    ids = (value(element, name="id") or "" for element in document.iter(etree.Element))
    free, seen = count(max(map(int, filter(str.isdecimal, ids)), default=0) + 1), {""}
    for revision in document.iter(_REVISIONS):
        if (key := value(revision, name="id") or "") in seen:
            revision.set(beside(revision, "id"), str(next(free)))
        seen.add(key)
