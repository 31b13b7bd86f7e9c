"""The merger against gold chains, with mentions matched by their heads."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

import numpy as np
from spacy.language import Language

from ...entities.merging import merge, merge_by_lemma
from ...entities.metrics import METRICS, Chains, coreference_counts, precision_recall_f
from ...german.lexicon import AGREEMENT
from ...pipeline.coherence import component_of
from ...pipeline.merger import resolver_in
from ..corpora.treebanks.article import Article
from ..corpora.treebanks.pcc import read_pcc
from .raw.study import Study
from .reproduction.annotation import analyse_article
from .statistics import Estimate, bootstrap, mean_of
from .tables import Table

Place = tuple[int, int]  # sentence and head token
_PRONOUNS = "pronouns tied to the right noun"


class _Text:
    """An article as it is parsed. `entities` has, by system, one for each of its `mentions`."""

    def __init__(self, nlp: Language, article: Article) -> None:
        self._article, self._utterances = article, analyse_article(nlp, article)
        parsed = {i: utterance for i, utterance in enumerate(self._utterances) if utterance}
        self.mentions = [
            ((i, utterance.sentence.tokens[mention.head]), mention)
            for i, utterance in parsed.items()
            for mention in utterance.mentions
        ]
        self.gold = [frozenset(self._matched(*place) for place in own) for own in article.chains]
        rows = [utterance.mentions if utterance else [] for utterance in self._utterances]
        systems = {"same lemma": merge_by_lemma(rows), "rules": merge(rows)}
        resolver = resolver_in(nlp)
        systems["merger"] = systems["rules"]
        if resolver:
            reading = component_of(nlp)._reading([*parsed.values()])
            attention = reading.attention if reading else None
            systems["merger"] = resolver.read([*parsed.values()], attention).merged
        self.entities = {name: [*chain(*merged.entities)] for name, merged in systems.items()}

    def chains(self, system: str) -> Chains:
        """Without relative and reflexive pronouns and appositions, which PCC leaves unmarked."""
        chains: dict[int, set[Place]] = {}
        for (place, mention), entity in zip(self.mentions, self.entities[system], strict=True):
            if mention.kind != "bound" and mention.anchor is None:
                chains.setdefault(entity, set()).add(place)
        return [frozenset(places) for places in chains.values() if len(places) > 1]

    def pronoun_outcomes(self, noun_for: Callable[[Place], Place | None]) -> Iterator[bool]:
        """For each third-person pronoun or possessive whose gold chain has a noun."""
        sentences = self._article.sentences
        for own, places in zip(self._article.chains, self.gold, strict=True):
            heads = [(i, sentences[i].phrases[k].head) for i, k in own]
            words = [sentences[i].words[head] for i, head in heads]
            if any(word.tag in ("NN", "NE") for word in words):
                for head, word in zip(heads, words, strict=True):
                    form = word.form.lower()
                    is_third = form in AGREEMENT or form.startswith(("sein", "ihr"))
                    if word.tag in ("PPER", "PPOSAT") and is_third:
                        yield noun_for(head) in places

    def merged_noun(self, system: str, pronoun: Place) -> Place | None:
        """The noun of the pronoun's entity that is nearest before it, or else the first after."""
        found = list(zip(self.mentions, self.entities[system], strict=True))
        own = next((entity for (place, _), entity in found if place == pronoun), None)
        nouns = [p for (p, m), e in found if e == own and not m.is_pronoun and m.anchor is None]
        return max((place for place in nouns if place < pronoun), default=min(nouns, default=None))

    def last_subject(self, pronoun: Place) -> Place | None:
        subjects = (place for place, m in self.mentions if m.role == "subj" and not m.is_pronoun)
        return max((place for place in subjects if place < pronoun), default=None)

    def other_noun_counts(self) -> tuple[int, int, int]:
        """The mentions whose chain has earlier nouns or names, but none with a word of theirs:
        those that the merger links rightly, all that it links, and all in the gold chains."""
        words = {place: {m.key, *m.names} for place, m in self.mentions if not m.is_pronoun}

        def renamed(chains: Chains) -> dict[Place, set[Place]]:
            ordered = [[place for place in sorted(words) if place in own] for own in chains]
            return {
                place: set(own[:rank])
                for own in ordered
                for rank, place in enumerate(own)
                if rank and all(words[place].isdisjoint(words[other]) for other in own[:rank])
            }

        gold, found = renamed(self.gold), renamed(self.chains("merger"))
        right = sum(not earlier.isdisjoint(gold.get(place, ())) for place, earlier in found.items())
        return right, len(found), len(gold)

    def _matched(self, index: int, rank: int) -> Place:
        """A gold phrase's head. Where that is a part of a name, the head of the name as parsed."""
        head, utterance = self._article.sentences[index].phrases[rank].head, self._utterances[index]
        if utterance is not None and head in utterance.sentence.tokens:
            sentence, heads = utterance.sentence, {mention.head for mention in utterance.mentions}
            word = sentence.tokens.index(head)
            while (
                word not in heads
                and sentence.deps[word] in ("nk", "pnc")
                and sentence.tags[word] in ("NN", "NE")
            ):
                word = sentence.heads[word]
            head = sentence.tokens[word] if word in heads else head
        return index, head


def coreference(study: Study) -> list[Table]:
    """The odd-numbered articles are for development, and the even-numbered ones for testing."""
    assert study.assets
    half = islice(read_pcc(study.assets / "pcc"), int(study.part == "test"), None, 2)
    texts = [_Text(study.nlp, article) for article in islice(half, len(study.sources["pcc"]))]
    table = Table("Coreference on the Potsdam Commentary Corpus (%)")
    for system in texts[0].entities:
        counts = np.array([coreference_counts(text.gold, text.chains(system)) for text in texts])
        for metric, rows in (*zip(METRICS, ([0], [1], [2]), strict=True), ("mean", [0, 1, 2])):
            table.add(system, metric, _pooled_f(counts[:, rows]))
    for system in ("rules", "merger"):
        outcomes = [[*text.pronoun_outcomes(partial(text.merged_noun, system))] for text in texts]
        table.add(system, _PRONOUNS, mean_of(outcomes, 100))
    outcomes = [[*text.pronoun_outcomes(text.last_subject)] for text in texts]
    table.add("last subject", _PRONOUNS, mean_of(outcomes, 100))
    right, linked, gold = np.sum([text.other_noun_counts() for text in texts], axis=0).tolist()
    for column, total in (("linked", gold), ("links that are right", linked)):
        table.add("merger", f"by another noun: {column}", 100 * right / max(total, 1))
    return [table]


def f_scores(counts: np.ndarray) -> np.ndarray:
    return 100 * precision_recall_f(counts)[2]


def _pooled_f(counts: np.ndarray) -> Estimate:
    return bootstrap(lambda sample: f_scores(counts[sample].sum(axis=0)).mean(), len(counts))
