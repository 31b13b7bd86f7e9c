"""TIGER-XML trees, turned into the dependencies that spaCy's German parsers give."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ....text.sentence import Sentence

_NOMINAL_TAGS = ("NN", "NE", "PPER", "PDS", "PIS", "PRELS", "PWS", "PRF", "PPOSS")
_HEAD_EDGES = ("HD", "PH", "CJ", "AC", "NK", "PNC")


def read_tiger(corpus: Element) -> Iterator[Sentence]:
    for graph in corpus.iter("graph"):
        terminals = list(graph.iter("t"))
        n = len(terminals)
        words, tags = ([t.attrib[name] for t in terminals] for name in ("word", "pos"))
        sentence = Sentence(
            words, words, tags, [""] * n, ["ROOT"] * n, list(range(n)), [{}] * n, list(range(n))
        )
        _attach(sentence, {t.attrib["id"]: i for i, t in enumerate(terminals)}, graph)
        yield sentence


def _attach(sentence: Sentence, heads: dict[str, int], graph: Element) -> None:
    """`heads` maps each id to its head word, and grows from the words upwards."""
    pending = [node for node in graph.iter("nt") if node.find("edge") is not None]
    while ready := [n for n in pending if all(e.attrib["idref"] in heads for e in n.iter("edge"))]:
        pending = [node for node in pending if node not in ready]
        for node in ready:
            edges = (edge.attrib for edge in node.iter("edge"))
            children = sorted((heads[edge["idref"]], edge["label"]) for edge in edges)
            heads[node.attrib["id"]] = _join(sentence, children)
    roots = [i for i, head in enumerate(sentence.heads) if head == i and sentence.tags[i][0] != "$"]
    for index, tag in enumerate(sentence.tags):
        if tag[0] == "$" and sentence.heads[index] == index and roots:
            sentence.heads[index], sentence.deps[index] = roots[0], "punct"


def _join(sentence: Sentence, children: list[tuple[int, str]]) -> int:
    """Attach the children of one node to its head word, and return that."""
    labels = [label for _, label in children]
    edge = next((edge for edge in _HEAD_EDGES if edge in labels), labels[0])
    marked = [word for word, label in children if label == edge]
    kernel = [word for word, label in children if label == "NK"]
    nominals = [word for word in kernel if sentence.tags[word] in _NOMINAL_TAGS]
    noun = nominals[0] if nominals else kernel[-1] if kernel else None
    head = noun if edge == "NK" and noun is not None else marked[-1 if edge == "PNC" else 0]
    for word, label in children:
        if word != head:
            # TIGER's PPs are flat: the noun's own dependents hang on the PP node.
            is_nouns = edge == "AC" and noun not in (None, word) and label not in ("AC", "MO")
            sentence.heads[word] = noun if is_nouns and noun is not None else head
            sentence.deps[word] = label.lower()
    return head
