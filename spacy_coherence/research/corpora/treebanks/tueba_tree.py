"""TüBa-D/Z's constituent trees, as both the export and the XML format describe them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ....entities.mention import Kind, LocalMention, number_positions
from ....fields.scheme import LABELS, normalised
from ....support.errors import CoherenceError
from ....text.sentence import Field
from .article import Article, GoldSentence, Word, join_links

FIELD_OF_LABEL = {label: label for label in LABELS} | {
    "C": "LK",
    "PARORD": "KOORD",
    "VCE": "VC",
    "MFE": "MF",
}
IDENTITY_RELATIONS = ("coreferential", "anaphoric", "cataphoric", "bound")
CASES = {"n": "nom", "g": "gen", "d": "dat", "a": "acc"}
ROLES = {"ON": "subj", "OA": "obj", "OD": "obj", "OG": "obj"}
_KINDS: dict[str, Kind] = {"NE": "name", "PPOSAT": "possessive"}
_CLAUSES = ("SIMPX", "R-SIMPX", "P-SIMPX")
_NOUN_PHRASES = ("NX", "NCX")
# Edges along which a noun phrase inherits the function of the one around it.
_SAME_FUNCTION = ("HD", "APP", "KONJ")

Id = tuple[int, int]  # sentence number; node number from 500, or word index from 0


class Branch(NamedTuple):
    """A node or a word. `parent` is None at a root."""

    label: str
    edge: str
    parent: int | None
    line: int


@dataclass
class Tree:
    number: int
    is_headline: bool = False
    words: list[Word] = field(default_factory=list)
    leaves: list[Branch] = field(default_factory=list)
    nodes: dict[int, Branch] = field(default_factory=dict)

    def ancestors(self, branch: Branch) -> Iterator[int]:
        while branch.parent is not None:
            yield branch.parent
            branch = self.nodes[branch.parent]

    def check(self, refuse: Callable[[int, str], CoherenceError]) -> None:
        for branch in (*self.leaves, *self.nodes.values()):
            if branch.parent is not None and branch.parent not in self.nodes:
                raise refuse(branch.line, f"the parent {branch.parent} is no node of this sentence")
        for branch in self.nodes.values():
            if any(depth > len(self.nodes) for depth, _ in enumerate(self.ancestors(branch))):
                raise refuse(branch.line, "the node's parents form a cycle")

    @cached_property
    def yields(self) -> dict[int, list[int]]:
        """The words under each node, by parent links: another root's words may interrupt them."""
        words: dict[int, list[int]] = {}
        for index, leaf in enumerate(self.leaves):
            for node in self.ancestors(leaf):
                words.setdefault(node, []).append(index)
        return words


def build_article(name: str, trees: list[Tree], links: list[tuple[Id, Id]]) -> Article:
    linked = {end for link in links for end in link}
    sentences, places = [], {}
    for index, tree in enumerate(trees):
        found = sorted(_phrases(tree, linked), key=lambda item: (item[1].start, -item[1].end))
        phrases = [phrase for _, phrase, _ in found]
        number_positions(phrases)
        places.update({(tree.number, key): (index, rank) for rank, (key, _, _) in enumerate(found)})
        functions = [function for _, _, function in found]
        fields = _fields(tree)
        sentences.append(GoldSentence(tree.words, fields, phrases, functions, tree.is_headline))
    return Article(name, sentences, *join_links(links, places))


def kind_of(tag: str) -> Kind:
    return _KINDS.get(tag, "personal" if tag[:1] == "P" else "noun")


def _fields(tree: Tree) -> list[Field]:
    fields = []
    for node in sorted(tree.yields, key=lambda node: len([*tree.ancestors(tree.nodes[node])])):
        if label := FIELD_OF_LABEL.get(tree.nodes[node].label):  # the outermost first
            fields.append(Field(label, tree.yields[node][0], tree.yields[node][-1] + 1))
    for index, leaf in enumerate(tree.leaves):
        # The treebank leaves a conjunction between clauses or fields outside any field.
        is_outside = leaf.parent and tree.nodes[leaf.parent].label in (*_CLAUSES, "FKOORD")
        if leaf.label == "KON" and is_outside:
            fields.append(Field("KOORD", index, index + 1))
    return normalised(fields, [word.form for word in tree.words])


def _phrases(tree: Tree, linked: set[Id]) -> Iterator[tuple[int, LocalMention, str]]:
    """Every noun phrase node, and whatever else a link names, such as a possessive."""
    for key, words in tree.yields.items():
        if tree.nodes[key].label in _NOUN_PHRASES or (tree.number, key) in linked:
            yield key, *_phrase(tree, tree.nodes[key], words, _head(tree, key))
    for index, leaf in enumerate(tree.leaves):
        if (tree.number, index) in linked and index not in tree.nodes:
            yield index, *_phrase(tree, leaf, [index], index)


def _phrase(tree: Tree, branch: Branch, words: list[int], head: int) -> tuple[LocalMention, str]:
    form, tag, lemma, morph, _ = tree.words[head]
    mention = LocalMention(head, words[0], words[-1] + 1, kind_of(tag), lemma or form, form)
    mention.case = CASES.get(morph[:1])
    for node in tree.ancestors(branch):
        label = tree.nodes[node].label
        mention.in_pp = mention.in_pp or (label == "PX" and mention.field is None)
        mention.field = mention.field or FIELD_OF_LABEL.get(label)
        if label in _CLAUSES:
            mention.clause = node
            break
    while branch.parent is not None:
        parent = tree.nodes[branch.parent]
        inherits = parent.label in _NOUN_PHRASES and branch.edge in _SAME_FUNCTION
        if not inherits and parent.label != "EN-ADD":
            break
        branch = parent
    mention.role = ROLES.get(branch.edge, "other")
    return mention, branch.edge


def _head(tree: Tree, node: int) -> int:
    """Along HD; else the first conjunct or apposition; else, as in a name, the last word."""
    while True:
        children = [(i, None, leaf) for i, leaf in enumerate(tree.leaves) if leaf.parent == node]
        below = (key for key in tree.yields if tree.nodes[key].parent == node)
        inner = [(tree.yields[key][0], key, tree.nodes[key]) for key in below]
        ordered = sorted([*children, *inner], key=lambda child: child[0])
        marked = [child for edge in _SAME_FUNCTION for child in ordered if child[2].edge == edge]
        index, key, _ = marked[0] if marked else ordered[-1]
        if key is None:
            return index
        node = key
