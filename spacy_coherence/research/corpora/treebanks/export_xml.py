"""ExportXML v2. Trees come from `parent` attributes, since discourse units break the nesting."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from xml.parsers import expat

from .article import Article, MalformedError, Word
from .tueba_tree import IDENTITY_RELATIONS, Branch, Id, Tree, build_article

_ID = re.compile(r"s([0-9]{1,9})_([0-9]{1,9})")
_FIRST_NODE = 500


def read_export_xml(path: Path, lines: Iterable[str]) -> Iterator[Article]:
    reader = _Reader(path)
    try:
        for line in lines:
            reader.parser.Parse(line)
            yield from reader.finished
            reader.finished.clear()
        reader.parser.Parse("", True)
    except expat.ExpatError as error:
        raise MalformedError(path, error.lineno, expat.ErrorString(error.code)) from error
    yield from reader.finished


class _Reader:
    def __init__(self, path: Path) -> None:
        self.refuse = partial(MalformedError, path)
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.finished: list[Article] = []
        self.name: str | None = None
        self.trees: dict[int, Tree] = {}
        self.links: list[tuple[Id, Id]] = []
        self.open: list[Id] = []

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        if element == "text":
            self.name = attributes.get("origin") or attributes.get("xml:id", "")
            self.trees, self.links, self.open = {}, [], []
        elif self.name is None:
            return  # the schema has elements named "node" too
        elif element in ("word", "node"):
            self.open.append(self._add(element, attributes))
        elif element == "relation" and attributes.get("type") in IDENTITY_RELATIONS and self.open:
            targets = map(self._id, attributes.get("target", "").split())
            self.links += [(self.open[-1], target) for target in targets]

    def _end(self, element: str) -> None:
        if self.name is None:
            return
        if element in ("word", "node"):
            del self.open[-1:]
        elif element == "text":
            trees = [tree for tree in self.trees.values() if tree.words]
            for tree in trees:
                tree.check(self.refuse)
            self.finished += [build_article(self.name, trees, self.links)] if trees else []
            self.name = None

    def _add(self, element: str, attributes: dict[str, str]) -> Id:
        line = self.parser.CurrentLineNumber
        number, key = self._id(attributes.get("xml:id", ""))
        tree = self.trees.setdefault(number, Tree(number))
        parent = self._id(attributes["parent"])[1] if "parent" in attributes else None
        label = attributes.get("pos" if element == "word" else "cat", "")
        branch = Branch(label.partition("=")[0], attributes.get("func", "--"), parent, line)
        if element == "node":
            tree.nodes[key] = branch
            return number, key
        if not attributes.get("form"):
            raise self.refuse(line, "the word has no form")
        morph = attributes.get("morph", "").replace("--", "")
        tree.words.append(Word(attributes["form"], label, attributes.get("lemma", ""), morph))
        tree.leaves.append(branch)
        return number, len(tree.words) - 1

    def _id(self, text: str) -> Id:
        match = _ID.fullmatch(text)
        if match is None:
            raise self.refuse(self.parser.CurrentLineNumber, f"{text!r} is not an id like s12_4")
        # Word ids count from 1.
        return int(match[1]), int(match[2]) - (int(match[2]) < _FIRST_NODE)
