"""TüBa-D/Z's CoNLL-U release: fields as a path per word, UD relations, and no coreference."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ....entities.mention import LocalMention, number_positions
from ....fields.scheme import is_word, normalised
from ....text.sentence import Field
from .article import Article, GoldSentence, MalformedError, Word
from .tueba_tree import FIELD_OF_LABEL, kind_of

_ROLES = {"nsubj": "subj", "obj": "obj", "iobj": "obj"}
_WITHIN_PHRASE = ("flat", "fixed", "compound")
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")


class _Row(NamedTuple):
    word: Word
    ids: range
    head: int
    relation: str
    case: str | None
    path: tuple[str, ...]
    line: int


def read_conllu(path: Path, lines: Iterable[str]) -> Iterator[Article]:
    article = Article(path.stem, [])
    rows: list[_Row] = []
    contraction: tuple[list[str], range] | None = None
    for number, line in enumerate(chain(lines, [""]), 1):
        line = line.rstrip("\r\n\t")
        if not line.strip() or line.startswith("# newdoc"):
            article.sentences += [_sentence(rows, path)] if rows else []
            rows, contraction = [], None
        if line.startswith("# newdoc"):
            yield from [article] if article.sentences else []
            article = Article(line.partition("=")[2].strip(), [])
        if not line.strip() or line.startswith("#"):
            continue
        columns = line.split("\t")
        match = _ID.fullmatch(columns[0])
        if len(columns) != 10 or match is None or not columns[1]:
            problem = "a word line needs ten columns, and a number in the first"
            raise MalformedError(path, number, problem)
        if match[2] == "-":
            contraction = (columns, range(int(match[1]), int(match[3]) + 1))
        elif not match[2]:
            row = _row(columns, number, path)
            if contraction is None or row.ids.start not in contraction[1]:
                rows.append(row)
            elif row.ids.start == contraction[1].start:
                # spaCy keeps "im" and "zum" whole.
                (_, form, *_, misc), ids = contraction
                tag = "APPRART" if row.word.tag == "APPR" else row.word.tag
                word = row.word._replace(form=form, tag=tag, has_space="SpaceAfter=No" not in misc)
                rows.append(row._replace(word=word, ids=ids))
    yield from [article] if article.sentences else []


def _row(columns: list[str], number: int, path: Path) -> _Row:
    values = ["" if value in ("_", "NULL") else value for value in columns]
    items = dict(item.partition("=")[::2] for item in f"{values[5]}|{values[9]}".split("|"))
    if not re.fullmatch(r"[0-9]{0,6}", values[6]):
        raise MalformedError(path, number, f"the head {values[6]!r} is not a number")
    labels = (items.get("TopoField") or items.get("tf") or "").split("-")
    known = tuple(label for label in labels if label in (*FIELD_OF_LABEL, "FKOORD", "FKONJ"))
    morph, has_space = items.get("Morph", values[5]), items.get("SpaceAfter") != "No"
    word = Word(columns[1], values[4], values[2], morph, has_space)
    ids, head = range(int(columns[0]), int(columns[0]) + 1), int(values[6] or 0)
    relation, case = values[7].partition(":")[0], items.get("Case", "").lower() or None
    return _Row(word, ids, head, relation, case, known, number)


def _sentence(rows: list[_Row], path: Path) -> GoldSentence:
    def index_of(row: _Row, default: int) -> int:
        found = next((i for i, other in enumerate(rows) if row.head in other.ids), None)
        if found is None and row.head:
            raise MalformedError(path, row.line, f"the head {row.head} is no word of this sentence")
        return default if found is None else found

    heads = [index_of(row, index) for index, row in enumerate(rows)]
    ancestors = []
    for index, row in enumerate(rows):
        above = [index]
        while heads[above[-1]] != above[-1]:
            above.append(heads[above[-1]])
            if len(above) > len(rows):
                raise MalformedError(path, row.line, "the heads form a cycle")
        ancestors.append(above)
    phrases = [
        _phrase(rows, ancestors, index)
        for index, row in enumerate(rows)
        if row.relation not in _WITHIN_PHRASE
        and re.fullmatch(r"N[NE]|PPER|PPOSAT|PRF|P\w+S", row.word.tag)
    ]
    number_positions(phrases)
    functions = [rows[phrase.head].relation for phrase in phrases]
    return GoldSentence([row.word for row in rows], _fields(rows), phrases, functions)


def _phrase(rows: list[_Row], ancestors: list[list[int]], head: int) -> LocalMention:
    row, word = rows[head], rows[head].word
    in_field = [i for i, other in enumerate(rows) if other.path == row.path]
    below = (i for i in in_field if head in ancestors[i])
    members = [i for i in below if i == head or rows[i].relation not in ("case", "punct", "cc")]
    mention = LocalMention(
        head, members[0], members[-1] + 1, kind_of(word.tag), word.lemma, word.form
    )
    mention.case, mention.role = row.case, _ROLES.get(row.relation, "other")
    mention.field = next(filter(None, map(FIELD_OF_LABEL.get, reversed(row.path))), None)
    verbs = [i for i in ancestors[head] if rows[i].word.tag.startswith("V")]
    nominal = {*ancestors[head]}.intersection(in_field).difference(verbs)
    prepositions = (i for i, other in enumerate(rows) if other.relation == "case")
    mention.in_pp = any(nominal.intersection(ancestors[i][1:2]) for i in prepositions)
    mention.clause = verbs[0] if verbs else ancestors[head][-1]
    return mention


def _fields(rows: list[_Row]) -> list[Field]:
    """The format has no begin marks, so neighbours with equal paths become one field."""
    spans: list[list] = []
    open_spans: list[list] = []
    words = [(index, row) for index, row in enumerate(rows) if is_word(row.word.form)]
    for rank, (index, row) in enumerate(words):
        depth = 0
        while (
            depth < min(len(row.path), len(open_spans)) and open_spans[depth][0] == row.path[depth]
        ):
            open_spans[depth][2] = index + 1
            depth += 1
        open_spans[depth:] = [[label, index, index + 1] for label in row.path[depth:]]
        spans += open_spans[depth:]
        depths = [len(other.path) for _, other in words[max(rank - 1, 0) : rank + 2]]
        if row.word.tag == "KON" and len(depths) == 3 and depths[0] > depths[1] < depths[2]:
            spans.append(["KOORD", index, index + 1])
    fields = (Field(FIELD_OF_LABEL[name], a, b) for name, a, b in spans if name in FIELD_OF_LABEL)
    return normalised(fields, [row.word.form for row in rows])
