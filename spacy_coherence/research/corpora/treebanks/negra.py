"""NEGRA export, formats 3 and 4."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from .article import Article, MalformedError, Word
from .tueba_tree import IDENTITY_RELATIONS, Branch, Id, Tree, build_article

_NODE = re.compile(r"#([5-9]\d\d)")
_LINK = re.compile(rf"R=(?:{'|'.join(IDENTITY_RELATIONS)})\.([0-9]{{1,9}}):([0-9]{{1,9}})")
_COMMENT = re.compile(r"[ \t]%%(?:[ \t]|$)")
_NUMBER = re.compile(r"[0-9]{1,9}")


def read_negra(path: Path, lines: Iterable[str]) -> Iterator[Article]:
    refuse = partial(MalformedError, path)
    origins: dict[str, str] = {}
    table, origin, tree = None, "", None
    trees: list[Tree] = []
    links: list[tuple[Id, Id]] = []
    number = 0
    for number, line in enumerate(lines, 1):
        content, comment, *_ = *_COMMENT.split(line.rstrip("\r\n"), maxsplit=1), ""
        columns = re.findall(r"[^ \t]+", content)
        if not columns or (tree is None and line.startswith("%%")):
            continue
        if columns[0] == "#BOS":
            if tree is not None:
                raise refuse(number, f"sentence {tree.number} has no #EOS")
            if len(columns) < 5 or not _NUMBER.fullmatch(columns[1]):
                raise refuse(number, "#BOS needs a sentence number, editor, time and origin")
            if trees and columns[4] != origin:
                yield build_article(origins.get(origin, origin), trees, links)
                trees, links = [], []
            table, origin, tree = None, columns[4], Tree(int(columns[1]), "HEADLINE" in comment)
        elif tree is None:
            if columns[0] in ("#BOT", "#EOT"):
                table = "".join(columns[1:2]) if columns[0] == "#BOT" else None
            elif table == "ORIGIN" and len(columns) > 1:
                origins[columns[0]] = columns[1]
            elif table is None and columns[0] != "#FORMAT":
                raise refuse(number, "this stands outside any sentence")
        elif columns[0] == "#EOS":
            if not tree.words or columns[1:2] not in ([], [str(tree.number)]):
                raise refuse(number, f"#EOS does not close a sentence {tree.number} with words")
            tree.check(refuse)
            trees.append(tree)
            tree = None
        else:
            key = _add_row(tree, columns, number, path)
            links += [((tree.number, key), (int(s), int(n))) for s, n in _LINK.findall(comment)]
    if tree is not None:
        raise refuse(number, f"the file ends inside sentence {tree.number}")
    if trees:
        yield build_article(origins.get(origin, origin), trees, links)


def _add_row(tree: Tree, columns: list[str], number: int, path: Path) -> int:
    if len(columns) % 2:
        # Secondary edges come in pairs, so an odd count means format 3, which has no lemma.
        columns = [columns[0], "--", *columns[1:]]
    if len(columns) < 6 or not _NUMBER.fullmatch(columns[5]):
        raise MalformedError(path, number, "a row needs a form, tag, morphology, edge and parent")
    form, lemma, label, morph, edge, parent = columns[:6]
    branch = Branch(label.partition("=")[0], edge, int(parent) or None, number)
    if node := _NODE.fullmatch(form):
        if int(node[1]) in tree.nodes:
            raise MalformedError(path, number, f"node {node[1]} is defined twice")
        tree.nodes[int(node[1])] = branch
        return int(node[1])
    lemma, morph = ("" if value == "--" else value for value in (lemma, morph))
    tree.words.append(Word(form, label, lemma, morph))
    tree.leaves.append(branch)
    return len(tree.words) - 1
