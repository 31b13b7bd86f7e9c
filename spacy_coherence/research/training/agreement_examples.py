"""Pronouns as they were written, and exchanged for a rival, for learning to tell them apart."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ...entities.resolver import Resolver
from ...findings.agreement.antecedents import Antecedents
from ...findings.agreement.checked import checked_pronouns, refers
from ...findings.agreement.context import Context
from ...findings.agreement.cues import rivals_of
from ...findings.agreement.forms import Pronoun
from ...findings.agreement.judgement import gap_for
from ...findings.analysed import AnalysedText
from ...findings.check import Cues
from ...findings.writing import in_case_of, spaces_after
from ...pipeline.doc_cache import sentences_of
from ...pipeline.standalone import parse_alone
from ...score.models.utterance import Discourse, Utterance
from ...score.reader.language_model import Gap
from ...text.segmentation import as_one_sentence
from .cue_network import CueTable

# So many sentences lie between two faults of one copy, so that neither shows in the other's cues.
_APART = 3
_COPIES = 2
_BATCH = 100
# These are rare in any text, and often wrong in drafts.
_PREFERENCE = {"demonstrative": 6, "genitive": 4, "relative": 1.5}


class Exchange(NamedTuple):
    row: int
    position: int
    original: str
    new: str


class Copy(NamedTuple):
    utterances: list[Utterance]
    exchanges: list[Exchange]


class Site(NamedTuple):
    """A pronoun and the form that is `right`. Its rivals have the `rows` of a table."""

    pronoun: Pronoun
    right: str
    gap: Gap
    rows: slice

    @property
    def is_untouched(self) -> bool:
        return self.right == self.pronoun.word

    @property
    def labels(self) -> list[bool]:
        return [form == self.right for form in self.pronoun.rivals]


class Sites(NamedTuple):
    sites: list[Site]
    table: CueTable


def sites_of(
    nlp: Language, resolver: Resolver, forms: Mapping[str, str], texts: Iterable[Discourse]
) -> Sites:
    def analyse(utterances: Discourse) -> AnalysedText:
        resolution = resolver.read(utterances)
        return AnalysedText(utterances, resolution.merged, resolver, resolved=resolution)

    def pronouns() -> Iterator[tuple[AnalysedText, int, Pronoun, str]]:
        for batch in minibatch(map(analyse, texts), _BATCH):
            for text, copies in zip(batch, damaged_copies(nlp, batch), strict=True):
                for row, found in enumerate(text.shared(checked_pronouns)):
                    yield from ((text, row, pronoun, pronoun.word) for pronoun in found)
                for utterances, exchanges in copies:
                    copy = analyse(utterances)
                    for row, index, original, _ in exchanges:
                        found = copy.shared(checked_pronouns)[row]
                        yield from ((copy, row, p, original) for p in found if p.position == index)

    sites: list[Site] = []

    def rows() -> Iterator[Cues]:
        antecedents = None
        for text, row, pronoun, right in pronouns():
            if antecedents is None or antecedents.text is not text:
                antecedents = Antecedents(text, forms)
            start = sites[-1].rows.stop if sites else 0
            own = slice(start, start + len(pronoun.rivals))
            sites.append(Site(pronoun, right, gap_for(text, row, pronoun), own))
            yield from (rival.cues for rival in rivals_of(Context(antecedents, row, pronoun)))

    return Sites(sites, CueTable.of(rows()))


def damaged_copies(nlp: Language, texts: Sequence[AnalysedText]) -> list[list[Copy]]:
    """A changed sentence is parsed anew, so that no tag or arc remembers the old word."""
    rng = random.Random(0)
    plans = [list(_plans(text, rng)) for text in texts]

    def changed() -> Iterator[Doc]:
        for text, copies in zip(texts, plans, strict=True):
            for row, index, _, new in (exchange for plan in copies for exchange in plan):
                words = list(text.sentences[row].words)
                words[index] = in_case_of(words[index], new)
                yield as_one_sentence(Doc(nlp.vocab, words, spaces_after(words)))

    parsed = parse_alone(nlp, changed())

    def realised(text: AnalysedText, plan: list[Exchange]) -> Copy:
        copy = Copy(list(text.utterances), [])
        for exchange in plan:
            old = text.sentences[exchange.row]
            for new in sentences_of(next(parsed)):
                if len(new) == len(old):
                    copy.utterances[exchange.row] = Utterance(replace(new, paragraph=old.paragraph))
                    copy.exchanges.append(exchange)
        return copy

    return [[realised(text, p) for p in copies] for text, copies in zip(texts, plans, strict=True)]


def _plans(text: AnalysedText, rng: random.Random) -> Iterator[list[Exchange]]:
    rows = [
        [p for p in pronouns if refers(text, row, p)]
        for row, pronouns in enumerate(text.shared(checked_pronouns))
    ]
    for _ in range(_COPIES):
        plan: list[Exchange] = []
        for row, pronouns in enumerate(rows):
            if pronouns and (not plan or row - plan[-1].row >= _APART):
                (chosen,) = rng.choices(pronouns, [_PREFERENCE.get(p.kind, 1) for p in pronouns])
                pronouns.remove(chosen)
                # Translations are full of "es" for other genders.
                new = rng.choice([*chosen.rivals, *{"es"}.intersection(chosen.rivals)])
                plan.append(Exchange(row, chosen.position, chosen.word, new))
        if plan:
            yield plan
