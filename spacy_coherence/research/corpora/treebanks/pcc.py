"""The Potsdam Commentary Corpus: TIGER trees, and coreference in MMAX markables."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree

from ....entities.detection import find_mentions, mention_at
from ....entities.mention import LocalMention, number_positions
from ....fields.rules import derive_fields
from ....support.errors import CoherenceError
from ....text.sentence import Sentence
from .article import Article, GoldSentence, MalformedError, Word, join_links
from .tiger import read_tiger

_LEVELS = ("primmark", "secmark", "groups")
# Most documents have no morphology, but an argument's function tells its case.
_CASE_OF_FUNCTION = {"sb": "nom", "oa": "acc", "oa2": "acc", "da": "dat", "og": "gen", "ag": "gen"}


def is_pcc(path: Path) -> bool:
    return (path / "syntax").is_dir() and (path / "coreference-mmax").is_dir()


def read_pcc(folder: Path) -> Iterator[Article]:
    """The articles in file order. The first sentence of each is its headline."""
    for path in sorted((folder / "syntax").glob("*.xml")):
        sentences = list(read_tiger(_parse(path)))
        for sentence in sentences:
            sentence.fields = derive_fields(sentence, is_gold=True)
        phrases = list(map(find_mentions, sentences))
        spans, links = _markables(folder / "coreference-mmax/markables", path.stem)
        starts = list(accumulate(map(len, sentences), initial=0))
        places = {}
        for key in sorted({end for link in links for end in link} & set(spans)):
            index = bisect_right(starts, spans[key][0]) - 1
            if index < len(sentences):
                words = [word - starts[index] for word in spans[key] if word < starts[index + 1]]
                places[key] = (index, _phrase_for(sentences[index], phrases[index], words))
        gold = [_gold(sentence, phrases[i], i == 0) for i, sentence in enumerate(sentences)]
        yield Article(path.stem, gold, *join_links(links, places))


def _parse(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise MalformedError(path, error.position[0], "this is not well-formed XML") from error
    except OSError as error:
        raise CoherenceError(
            f"Cannot read {path}: {error.strerror}. Fetch the corpus again."
        ) from error


def _markables(folder: Path, name: str) -> tuple[dict[str, list[int]], list[tuple[str, str]]]:
    """Each markable's words, and the pointers between markables."""
    spans, links = {}, []
    for level in _LEVELS:
        for markable in _parse(folder / f"{name}_{level}_level.xml"):
            key = f"{level}:{markable.attrib['id']}"
            ranges = re.findall(r"word_(\d+)(?:\.\.word_(\d+))?", markable.attrib["span"])
            spans[key] = [i for a, b in ranges for i in range(int(a) - 1, int(b or a))]
            for target in markable.get("anaphor_antecedent", "").split(";"):
                if target not in ("", "empty"):
                    links.append((key, target if ":" in target else f"{level}:{target}"))
    return spans, links


def _phrase_for(sentence: Sentence, phrases: list[LocalMention], words: list[int]) -> int:
    """The phrase at the top of a markable, which may include a preposition. Added if absent."""

    def depth(index: int) -> int:
        return 0 if sentence.heads[index] == index else 1 + depth(sentence.heads[index])

    inside = [rank for rank, phrase in enumerate(phrases) if phrase.head in words]
    if inside:
        return min(inside, key=lambda rank: depth(phrases[rank].head))
    top = min(words, key=depth)
    for rank, phrase in enumerate(phrases):
        if phrase.head == sentence.heads[top] and sentence.tags[top] == "NE":  # a part of its name
            return rank
    phrases.append(mention_at(sentence, top))
    return len(phrases) - 1


def _gold(sentence: Sentence, phrases: list[LocalMention], is_headline: bool) -> GoldSentence:
    number_positions(phrases)
    for phrase in phrases:
        by_role = {"subj": "nom", "obj": "acc"}.get(phrase.role)
        phrase.case = _CASE_OF_FUNCTION.get(sentence.deps[phrase.head], by_role)
    words = [Word(form, tag) for form, tag in zip(sentence.words, sentence.tags, strict=True)]
    functions = [sentence.deps[phrase.head].upper() for phrase in phrases]
    return GoldSentence(words, sentence.fields, phrases, functions, is_headline)
