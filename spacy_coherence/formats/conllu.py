"""`to_conllu`: the parse, the fields and the chains of scored Docs, as CoNLL-U."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..pipeline.merger import head_of
from ..pipeline.results.coherence import Coherence, result_of
from ..pipeline.results.fields import Path, paths_in
from ..text.segmentation import rows_within
from ..text.sentence import Sentence, read_sentences
from ..text.tidy import tidy
from .terminal import visible

# A word without markup, which keeps its gender mark and its capitals, or one punctuation mark.
_AS_TYPED = re.compile(r"[^\W_]+(?:[-*:_/'’.][^\W_]+)*\.?|[^\s\\~]")
# The relation of Universal Dependencies for each label of the parser that has one: TIGER's for
# German, and ClearNLP's for English. The arcs stay as the parser draws them.
_RELATIONS = {
    "de": {
        "sb": "nsubj",
        "ep": "expl",
        "oa": "obj",
        "oa2": "obj",
        "da": "iobj",
        "ag": "nmod",
        "rc": "acl",
        "app": "appos",
        "cj": "conj",
        "cp": "mark",
        "pm": "mark",
        "ng": "advmod",
        "pnc": "flat",
        "svp": "compound",
        "punct": "punct",
    },
    "en": {"nsubjpass": "nsubj", "dobj": "obj", "dative": "iobj", "poss": "nmod", "relcl": "acl"}
    | {label: label for label in ("nsubj", "amod", "det", "appos", "conj", "mark", "punct")},
}


class Bracketed(NamedTuple):
    """A mention. Its first word, its last and its head count within the sentence."""

    entity: str
    first: int
    last: int
    head: int


def to_conllu(docs: Doc | Iterable[Doc]) -> str:
    """The scored sentences, with the fields in MISC and the chains as CorefUD's `Entity=`.

    Give all Docs of a file in one call, so that their sentences and entities get distinct ids.
    """
    several = docs if isinstance(docs, Iterable) and not isinstance(docs, Doc | str) else [docs]
    return "".join(document(result_of(doc), number) for number, doc in enumerate(several, 1))


def document(result: Coherence, number: int, source: str | None = None) -> str:
    """Empty without a sentence, since CoNLL-U has no empty documents."""
    result._require_parse("The columns of CoNLL-U")
    doc, name = result.doc, f"d{number}"
    sentences = read_sentences(doc, rows_within(doc, result._record["sentences"]))
    if not sentences:
        return ""
    paths = paths_in(doc, doc.spans.get(result._record["fields_key"], ()))
    mentions = _mentions(result, sentences, name)
    lines = [f"# newdoc id = {name}", "# global.Entity = eid-etype-head-other"]
    lines += [f"# source = {_one_line(source)}"] if source else []
    for row, sentence in enumerate(sentences):
        if not row or sentence.paragraph != sentences[row - 1].paragraph:
            lines.append("# newpar")
        lines += [
            f"# sent_id = {name}-s{row + 1}",
            *_lines(doc, sentence, paths, mentions[row]),
            "",
        ]
    return "\n".join(lines) + "\n"


def entity_marks(mentions: Iterable[Bracketed], length: int) -> list[str]:
    """Each word's value of `Entity`, with the brackets in the order that CorefUD asks for."""
    opening, single, closing = ([""] * length for _ in range(3))
    open_ends: defaultdict[str, list[int]] = defaultdict(list)
    for entity, first, last, head in sorted(mentions, key=lambda m: (m.first, -m.last)):
        # Brackets cannot say that two mentions of one entity cross, so the later one is cut.
        last = min([last, *(end for end in open_ends[entity] if end > first)])
        open_ends[entity].append(last)
        mark = f"({entity}--{min(head, last) - first + 1}"
        if first == last:
            single[first] += f"{mark})"
        else:
            opening[first] += mark
            closing[last] = f"{entity}){closing[last]}"
    return [
        closes + opens + alone if opens else alone + closes
        for opens, alone, closes in zip(opening, single, closing, strict=True)
    ]


def _mentions(
    result: Coherence, sentences: Sequence[Sentence], name: str
) -> defaultdict[int, list[Bracketed]]:
    places = {
        token: (row, index)
        for row, sentence in enumerate(sentences)
        for index, token in enumerate(sentence.tokens)
    }
    found: defaultdict[int, list[Bracketed]] = defaultdict(list)
    for entity in result.entities:
        for mention in entity.mentions:
            if tokens := [token.i for token in mention.span if token.i in places]:
                head = head_of(mention.span)
                row, first = places[tokens[0]]
                last = first + len(tokens) - 1
                at = first + tokens.index(head) if head in tokens else last
                found[row].append(Bracketed(f"{name}e{entity.index + 1}", first, last, at))
    return found


def _lines(
    doc: Doc, sentence: Sentence, paths: list[Path], mentions: list[Bracketed]
) -> Iterator[str]:
    tidied, tokens = tidy(doc), [doc[index] for index in sentence.tokens]
    marks = entity_marks(mentions, len(sentence))
    text, rows = "", []
    for i, (token, (head, relation)) in enumerate(zip(tokens, _arcs(sentence), strict=True)):
        end, is_opaque = token.idx + len(token), i in sentence.opaque
        is_kept = is_opaque or _AS_TYPED.fullmatch(token.text)
        form = _one_line(token.text if is_kept else sentence.words[i])
        is_joined = (
            i + 1 < len(tokens) and not tidied.between(token.idx, tokens[i + 1].idx)[-1:].isspace()
        )
        misc = {
            "Entity": marks[i],
            "Label": sentence.deps[i],
            "Opaque": "Yes" * is_opaque,
            "SpaceAfter": "No" * is_joined,
            "TokenRange": f"{token.idx}:{end}",
            "TopoField": "-".join(paths[token.i]),
        }
        # The German lemmatizer gives "--" for punctuation.
        has_lemma = not is_opaque and sentence.lemmas[i] != "--"
        columns = [
            str(i + 1),
            form,
            _one_line(sentence.lemmas[i]) if has_lemma else form,
            sentence.pos[i].replace("SPACE", "X"),
            sentence.tags[i],
            "|".join(sorted(map("=".join, sentence.morphs[i].items()), key=str.lower)),
            str(head),
            relation,
            "",
            "|".join(f"{key}={value}" for key, value in misc.items() if value),
        ]
        rows.append("\t".join(column or "_" for column in columns))
        text += form + " " * (not is_joined)
    yield f"# text = {text.rstrip()}"
    yield from rows


def _arcs(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The parser may make several trees of a sentence, and CoNLL-U allows one root."""
    roots = [index for index, head in enumerate(sentence.heads) if head == index]
    root = next((index for index in roots if sentence.pos[index] != "PUNCT"), roots[0])
    for index, (head, label) in enumerate(zip(sentence.heads, sentence.deps, strict=True)):
        if head != index:
            yield head + 1, _RELATIONS.get(sentence.lang, {}).get(label, "dep")
        else:
            yield (0, "root") if index == root else (root + 1, "dep")


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", visible(" ".join(text.split())))
