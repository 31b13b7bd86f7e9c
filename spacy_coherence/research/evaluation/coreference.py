"""The merger against gold chains, with mentions matched by their heads."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from ...entities.merging import Mentions, merge, merge_by_lemma
from ...entities.metrics import METRICS, Chains, coreference_counts, precision_recall_f
from ...entities.resolver import Resolver
from ...german.lexicon import AGREEMENT
from ...pipeline.merger import resolver_in
from ...score.models.utterance import Utterance
from ..corpora.treebanks.article import Article
from ..corpora.treebanks.pcc import read_pcc
from .raw.study import Study
from .reproduction.annotation import analyse_article
from .statistics import Estimate, bootstrap, mean_of
from .tables import Table

Entities = list[list[int]]
Place = tuple[int, int]  # sentence and head token


def f_scores(counts: np.ndarray) -> np.ndarray:
    return 100 * precision_recall_f(counts)[2]


def coreference(study: Study) -> list[Table]:
    """The odd-numbered articles are for development, and the even-numbered ones for testing."""
    assert study.assets
    half = islice(read_pcc(study.assets / "pcc"), int(study.part == "test"), None, 2)
    articles = list(islice(half, len(study.sources["pcc"])))
    texts = [analyse_article(study.nlp, article) for article in articles]
    systems = {
        "same lemma": [merge_by_lemma(_mentions(text)).entities for text in texts],
        "rules": [merge(_mentions(text)).entities for text in texts],
        "merger": [_learned(text, resolver_in(study.nlp)) for text in texts],
    }
    table = Table("Coreference on the Potsdam Commentary Corpus (%)")
    for system, merged in systems.items():
        chains = map(_key, articles, texts), map(_response, texts, merged)
        counts = np.array(list(map(coreference_counts, *chains)))
        for metric, rows in (*zip(METRICS, ([0], [1], [2]), strict=True), ("mean", [0, 1, 2])):
            table.add(system, metric, _pooled_f(counts[:, rows]))
    choosers: dict[str, Sequence[Chooser]] = {
        system: [partial(_merged_noun, entities) for entities in systems[system]]
        for system in ("rules", "merger")
    }
    for system, each in (choosers | {"last subject": [_last_subject] * len(texts)}).items():
        outcomes = list(map(list, map(_pronoun_outcomes, articles, texts, each)))
        table.add(system, "pronouns tied to the right noun", mean_of(outcomes, 100))
    renamed = list(map(_other_noun_counts, articles, texts, systems["merger"]))
    right, linked, gold = np.sum(renamed, axis=0).tolist()
    for column, total in (("linked", gold), ("links that are right", linked)):
        table.add("merger", f"by another noun: {column}", 100 * right / max(total, 1))
    return [table]


def _pooled_f(counts: np.ndarray) -> Estimate:
    return bootstrap(lambda sample: f_scores(counts[sample].sum(axis=0)).mean(), len(counts))


def _mentions(utterances: Sequence[Utterance | None]) -> Mentions:
    return [utterance.mentions if utterance else [] for utterance in utterances]


def _learned(utterances: Sequence[Utterance | None], resolver: Resolver | None) -> Entities:
    if resolver is None:
        return merge(_mentions(utterances)).entities
    rows = iter(resolver.merge([utterance for utterance in utterances if utterance]).entities)
    return [next(rows) if utterance else [] for utterance in utterances]


def _places(utterances: Sequence[Utterance | None]) -> list[list[Place]]:
    return [
        [(i, utterance.sentence.tokens[m.head]) for m in utterance.mentions] if utterance else []
        for i, utterance in enumerate(utterances)
    ]


def _matched(
    article: Article, utterances: Sequence[Utterance | None], index: int, rank: int
) -> Place:
    """A gold phrase's head. Where that is a part of a name, the head of the name as parsed."""
    head, utterance = article.sentences[index].phrases[rank].head, utterances[index]
    if utterance is not None and head in utterance.sentence.tokens:
        sentence = utterance.sentence
        word, heads = sentence.tokens.index(head), {mention.head for mention in utterance.mentions}
        while (
            word not in heads
            and sentence.deps[word] in ("nk", "pnc")
            and sentence.tags[word] in ("NN", "NE")
        ):
            word = sentence.heads[word]
        head = sentence.tokens[word] if word in heads else head
    return index, head


def _key(article: Article, utterances: Sequence[Utterance | None]) -> Chains:
    return [
        frozenset(_matched(article, utterances, *place) for place in chain)
        for chain in article.chains
    ]


def _response(utterances: Sequence[Utterance | None], merged: Entities) -> Chains:
    """Without relative and reflexive pronouns and appositions, which the corpus leaves unmarked."""
    chains: dict[int, set[Place]] = {}
    mentions = _mentions(utterances)
    for row, places, entities in zip(mentions, _places(utterances), merged, strict=True):
        for mention, place, entity in zip(row, places, entities, strict=True):
            if mention.kind != "bound" and mention.anchor is None:
                chains.setdefault(entity, set()).add(place)
    return [frozenset(chain) for chain in chains.values() if len(chain) > 1]


def _other_noun_counts(
    article: Article, utterances: Sequence[Utterance | None], merged: Entities
) -> tuple[int, int, int]:
    """The mentions whose chain has earlier nouns or names, but none with a word of theirs: those
    that the merger links rightly, all that it links, and all in the gold chains."""
    rows = zip(_places(utterances), _mentions(utterances), strict=True)
    words = {
        place: {mention.key, *mention.names}
        for row in rows
        for place, mention in zip(*row, strict=True)
        if not mention.is_pronoun
    }

    def renamed(chains: Chains) -> dict[Place, set[Place]]:
        ordered = [[place for place in sorted(words) if place in chain] for chain in chains]
        return {
            place: set(chain[:rank])
            for chain in ordered
            for rank, place in enumerate(chain)
            if rank and all(words[place].isdisjoint(words[other]) for other in chain[:rank])
        }

    gold, found = renamed(_key(article, utterances)), renamed(_response(utterances, merged))
    right = sum(not earlier.isdisjoint(gold.get(place, ())) for place, earlier in found.items())
    return right, len(found), len(gold)


Chooser = Callable[[Sequence[Utterance | None], Place], Place | None]


def _pronoun_outcomes(
    article: Article, utterances: Sequence[Utterance | None], choose: Chooser
) -> Iterator[bool]:
    """For each third-person pronoun or possessive whose gold chain has a noun."""
    for chain, places in zip(article.chains, _key(article, utterances), strict=True):
        words = [article.sentences[i].words[article.sentences[i].phrases[k].head] for i, k in chain]
        if any(word.tag in ("NN", "NE") for word in words):
            for (i, k), word in zip(chain, words, strict=True):
                is_third = word.form.lower() in AGREEMENT or word.form.lower().startswith(
                    ("sein", "ihr")
                )
                if word.tag in ("PPER", "PPOSAT") and is_third:
                    yield choose(utterances, (i, article.sentences[i].phrases[k].head)) in places


def _merged_noun(
    merged: Entities, utterances: Sequence[Utterance | None], pronoun: Place
) -> Place | None:
    """The noun of the pronoun's entity that is nearest before it, or else the first after it."""
    mentions = _mentions(utterances)
    rows = zip(mentions, _places(utterances), merged, strict=True)
    found = [triple for row in rows for triple in zip(*row, strict=True)]
    own = next((entity for _, place, entity in found if place == pronoun), None)
    nouns = [
        place
        for m, place, entity in found
        if entity == own and not m.is_pronoun and m.anchor is None
    ]
    return max((place for place in nouns if place < pronoun), default=min(nouns, default=None))


def _last_subject(utterances: Sequence[Utterance | None], pronoun: Place) -> Place | None:
    pairs = (
        pair
        for row in zip(_mentions(utterances), _places(utterances), strict=True)
        for pair in zip(*row, strict=True)
    )
    return max(
        (place for m, place in pairs if m.role == "subj" and not m.is_pronoun and place < pronoun),
        default=None,
    )
