"""The merger against gold chains, with mentions matched by their heads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from spacy.language import Language

from ...entities.lexicon import AGREEMENT
from ...entities.merging import Mentions, merge, merge_by_lemma, renumber
from ...entities.metrics import METRICS, Chains, coreference_counts, precision_recall_f
from ...entities.resolver import Resolver
from ...pipeline.merger import resolver_in
from ...score.models.utterance import Utterance
from ..corpora.treebanks.article import Article
from .reproduction.annotation import Annotated, analyse_article, automatic, by_lemma, end_to_end
from .reproduction.ranking import Experiment, Split
from .statistics import Estimate, bootstrap, mean_of
from .tables import Table

Entities = list[list[int]]
Place = tuple[int, int]  # sentence and head token


def f_scores(counts: np.ndarray) -> np.ndarray:
    return 100 * precision_recall_f(counts)[2]


def evaluate_merger(nlp: Language, articles: Sequence[Article]) -> list[Table]:
    """The odd-numbered articles are for development, and the even-numbered ones for testing."""
    utterances = [analyse_article(nlp, article) for article in articles]
    halves = {"development": range(0, len(articles), 2), "test": range(1, len(articles), 2)}
    resolver = resolver_in(nlp)
    systems = {
        "same lemma": [merge_by_lemma(_mentions(row)).entities for row in utterances],
        "rules": [merge(_mentions(row)).entities for row in utterances],
        "merger": [_learned(row, resolver) for row in utterances],
    }
    table = Table("Coreference on the Potsdam Commentary Corpus (%)")
    for half, indices in halves.items():
        for system, entities in systems.items():
            pairs = [
                (_key(articles[i], utterances[i]), _response(utterances[i], entities[i]))
                for i in indices
            ]
            counts = np.array([coreference_counts(key, response) for key, response in pairs])
            for metric, rows in (*zip(METRICS, ([0], [1], [2]), strict=True), ("mean", [0, 1, 2])):
                table.add(f"{half}, {system}", metric, _pooled_f(counts[:, rows]))
        for system in ("last subject", "rules", "merger"):
            outcomes = []
            for i in indices:
                choose = (
                    partial(_merged_noun, systems[system][i])
                    if system in systems
                    else _last_subject
                )
                outcomes.append(list(_pronoun_outcomes(articles[i], utterances[i], choose)))
            table.add(
                f"{half}, {system}", "pronouns tied to the right noun", mean_of(outcomes, 100)
            )
        renamed = [
            _other_noun_counts(articles[i], utterances[i], systems["merger"][i]) for i in indices
        ]
        right, linked, gold = np.sum(renamed, axis=0).tolist()
        for column, total in (("linked", gold), ("links that are right", linked)):
            table.add(f"{half}, merger", f"by another noun: {column}", 100 * right / max(total, 1))
    return [table, _grid_table(articles, utterances, resolver, *halves.values())]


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


def _grid_table(
    articles: Sequence[Article],
    utterances: Sequence[Sequence[Utterance | None]],
    resolver: Resolver | None,
    train: range,
    test: range,
) -> Table:
    table = Table(
        "Shuffle accuracy of the topf/pp grid, by the source of its entities (%)",
        note=(
            "Trained and tuned on the development half, and tested "
            "on the other. Headlines are left out."
        ),
    )
    columns = {
        "same lemma": [by_lemma(row[1:]) for row in utterances],
        "rules, end to end": [end_to_end(row[1:]) for row in utterances],
        "merger, end to end": [_merged_anew(row[1:], resolver) for row in utterances],
        "gold chains (upper bound)": [
            _without_headline(automatic(a, row))
            for a, row in zip(articles, utterances, strict=True)
        ],
    }
    for name, documents in columns.items():
        experiment = Experiment(documents, ["topf/pp"])
        cut = len(train) * 2 // 3
        setting = experiment.tune(Split(train[:cut], train[cut:], ()))
        table.add(name, "PCC", mean_of(experiment.wins("topf/pp", setting, train, test), 100))
    return table


def _merged_anew(utterances: Sequence[Utterance | None], resolver: Resolver | None) -> Annotated:
    def merger(order: Sequence[int]) -> Entities:
        return _learned([utterances[index] for index in order], resolver)

    return replace(end_to_end(utterances), merger=merger)


def _without_headline(document: Annotated) -> Annotated:
    return Annotated(document.mentions[1:], renumber((document.entities or [])[1:]))
