"""What every treebank reader yields: articles with fields, noun phrases and chains."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from scipy.cluster.hierarchy import DisjointSet
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ....entities.mention import LocalMention
from ....pipeline.merger import CHAIN_PREFIX
from ....pipeline.results.fields import write_fields
from ....support.errors import CoherenceError
from ....text.sentence import Field

Key = TypeVar("Key", bound=Hashable)


class Word(NamedTuple):
    form: str
    tag: str
    lemma: str = ""
    morph: str = ""  # in the treebank's own notation
    has_space: bool = True


@dataclass
class GoldSentence:
    words: list[Word]
    fields: list[Field]
    phrases: list[LocalMention]
    functions: list[str]  # of each phrase, in the treebank's own notation
    is_headline: bool = False


@dataclass
class Article:
    """A chain lists (sentence, phrase) pairs. `skipped_links` led to nothing in the article."""

    name: str
    sentences: list[GoldSentence]
    chains: list[list[tuple[int, int]]] = field(default_factory=list)
    skipped_links: int = 0

    def without_headlines(self) -> "Article":
        kept = [index for index, sentence in enumerate(self.sentences) if not sentence.is_headline]
        chains = ([(kept.index(i), k) for i, k in chain if i in kept] for chain in self.chains)
        sentences = [self.sentences[index] for index in kept]
        return Article(self.name, sentences, [chain for chain in chains if len(chain) > 1])

    def entities(self) -> list[list[Hashable]]:
        """For each phrase, its chain's number, or its own place if it is in no chain."""
        chain_of = {place: number for number, chain in enumerate(self.chains) for place in chain}
        return [
            [chain_of.get((i, k), (i, k)) for k in range(len(sentence.phrases))]
            for i, sentence in enumerate(self.sentences)
        ]


class MalformedError(CoherenceError):
    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}, line {line}: {problem}. Mend the line, or use an intact copy.")


def join_links(
    links: Iterable[tuple[Key, Key]], places: Mapping[Key, tuple[int, int]]
) -> tuple[list[list[tuple[int, int]]], int]:
    """The chains that the links form, and how many links had an end that is not in `places`."""
    joined, skipped = DisjointSet(), 0
    for source, target in links:
        if source in places and target in places:
            joined.add(places[source])
            joined.add(places[target])
            joined.merge(places[source], places[target])
        else:
            skipped += 1
    return sorted(sorted(chain) for chain in joined.subsets() if len(chain) > 1), skipped


def bare_doc(article: Article, vocab: Vocab) -> Doc:
    """The tokens and sentence starts alone."""
    words = [word for sentence in article.sentences for word in sentence.words]
    starts = [index == 0 for sentence in article.sentences for index in range(len(sentence.words))]
    forms, spaces = [word.form for word in words], [word.has_space for word in words]
    return Doc(vocab, forms, spaces, sent_starts=list(starts))


def to_doc(article: Article, vocab: Vocab) -> Doc:
    doc = bare_doc(article, vocab)
    words = [word for sentence in article.sentences for word in sentence.words]
    for token, word in zip(doc, words, strict=True):
        token.tag_, token.lemma_ = word.tag, word.lemma
    fields, phrases, headlines = [], {}, []
    heads, cases = [], []
    for index, (sentence, span) in enumerate(zip(article.sentences, doc.sents, strict=True)):
        offset = span.start
        fields += [Field(label, offset + a, offset + b) for label, a, b in sentence.fields]
        headlines += [span] * sentence.is_headline
        for rank, phrase in enumerate(sentence.phrases):
            label = sentence.functions[rank]
            phrases[index, rank] = Span(doc, offset + phrase.start, offset + phrase.end, label)
            heads.append(offset + phrase.head)
            cases.append(phrase.case)
    write_fields(doc, fields, "fields", "field")
    doc.spans["headlines"] = headlines
    doc.spans["noun_phrases"] = list(phrases.values())
    doc.spans["noun_phrases"].attrs.update(heads=heads, cases=cases)
    for number, chain in enumerate(article.chains, 1):
        doc.spans[f"{CHAIN_PREFIX}{number}"] = [phrases[place] for place in chain]
    doc.user_data.update(name=article.name, morphology=[word.morph for word in words])
    return doc
