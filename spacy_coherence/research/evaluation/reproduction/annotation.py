"""An article's mentions and entities under the three conditions of the grid experiment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.language import Language

from ....entities.detection import mention_at
from ....entities.mention import LocalMention, number_positions
from ....entities.merging import merge, renumber
from ....pipeline.standalone import parse_alone, utterances_of_parsed
from ....score.models.grid import SparseGrid
from ....score.models.utterance import Discourse, Utterance
from ....text.segmentation import as_one_sentence
from ...corpora.treebanks.article import Article, bare_doc

_ROLE_OF_CASE = {"nom": "subj", "acc": "obj", "dat": "obj"}


@dataclass
class Annotated:
    """With `entities`, the rows are permuted under fixed chains: an upper bound. Without, each
    order is merged anew."""

    mentions: list[list[LocalMention]]
    entities: list[list[int]] | None = None

    def grids(self, order: Sequence[int], representations: Sequence[str]) -> Iterator[SparseGrid]:
        rows = [self.mentions[index] for index in order]
        entities = [self.entities[i] for i in order] if self.entities else merge(rows).entities
        return (SparseGrid(rows, entities, name) for name in representations)


def analyse_article(nlp: Language, article: Article) -> list[Utterance | None]:
    """Each sentence's gold tokens, parsed alone. None for a sentence without a word."""
    docs = (as_one_sentence(bare_doc(Article("", [s]), nlp.vocab)) for s in article.sentences)
    analysed = utterances_of_parsed(nlp, parse_alone(nlp, docs))
    return [utterances[0] if utterances else None for utterances in analysed]


def manual(article: Article) -> Annotated:
    return Annotated([s.phrases for s in article.sentences], renumber(article.entities()))


def automatic(article: Article, utterances: Sequence[Utterance | None]) -> Annotated:
    """The gold phrases and chains, with fields, roles and clause order from the pipeline."""
    rows = []
    for sentence, utterance in zip(article.sentences, utterances, strict=True):
        row = []
        for phrase in sentence.phrases:
            guess = LocalMention(phrase.head, phrase.start, phrase.end, phrase.kind, phrase.key)
            if utterance is not None and phrase.head in utterance.sentence.tokens:
                found = mention_at(utterance.sentence, utterance.sentence.tokens.index(phrase.head))
                guess = replace(found, start=phrase.start, end=phrase.end, kind=phrase.kind)
            row.append(_with_role_from_case(guess))
        number_positions(row)
        rows.append(row)
    return Annotated(rows, renumber(article.entities()))


def end_to_end(utterances: Sequence[Utterance | None] | Discourse) -> Annotated:
    rows = (utterance.mentions if utterance else [] for utterance in utterances)
    return Annotated([list(map(_with_role_from_case, row)) for row in rows])


def _with_role_from_case(mention: LocalMention) -> LocalMention:
    """As in the paper: no role for a genitive or for a preposition's object."""
    has_role = not mention.in_pp and mention.kind != "possessive"
    role = _ROLE_OF_CASE.get(mention.case or "", "other") if has_role else "other"
    return replace(mention, role=role)
