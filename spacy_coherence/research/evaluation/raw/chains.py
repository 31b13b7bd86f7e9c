"""What coreference adds to the score, on PCC. Chains go in as a user's do, in `doc.spans`."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ....pipeline.merger import CHAIN_PREFIX
from ....pipeline.results.coherence import result_of
from ....pipeline.standalone import names_of
from ...corpora.catalogue import read_unseen
from ...corpora.passage import Passage
from ...corpora.treebanks.article import Article
from ...corpora.treebanks.pcc import read_pcc
from ..statistics import auc, mean_of, paired
from ..tables import Table
from .baselines import ALL_PAIRS, Baselines
from .damage import permutations, versions
from .samples import movable
from .study import THRESHOLD, Scores, Study
from .tasks import shares_beaten

SAME_WORD, OURS, GOLD = "no chains between different words", "our chains", "gold chains"
_SHUFFLES = 2


class MarkedSentence(NamedTuple):
    text: str
    mentions: Sequence[tuple[int, int, Hashable]]  # the characters, and the gold chain


def chains(study: Study) -> list[Table]:
    assert study.assets
    articles = {article.name: article for article in read_pcc(study.assets / "pcc")}
    passages = read_unseen(study.assets, "pcc", study.part)[: len(study.sources["pcc"])]
    return [compare_chains(study, [marked(p, articles[p.name]) for p in passages])]


def marked(passage: Passage, article: Article) -> list[MarkedSentence]:
    """The article's mentions in the printed text, which has no headline."""
    chain_of = {place: number for number, chain in enumerate(article.chains) for place in chain}
    text, position, mentions = " ".join(passage.sentences), 0, []
    for index, sentence in enumerate(article.sentences):
        if sentence.is_headline or not any(re.search(r"\w", w.form) for w in sentence.words):
            continue
        bounds = []
        for word in sentence.words:
            position = text.index(word.form, position) + len(word.form)
            bounds.append((position - len(word.form), position))
        mentions += [
            (bounds[phrase.start][0], bounds[phrase.end - 1][1], (article.name, chain_of[index, k]))
            for k, phrase in enumerate(sentence.phrases)
            if (index, k) in chain_of
        ]
    found, start = [], 0
    for printed in movable(passage.sentences):
        end = start + len(printed)
        inside = [(a - start, b - start, chain) for a, b, chain in mentions if start <= a < end]
        found.append(MarkedSentence(printed, inside))
        start = end + 1
    return found


def compare_chains(study: Study, texts: Sequence[list[MarkedSentence]]) -> Table:
    table = Table(
        "What chains add to the score, on PCC",
        note="Gold chains move with their sentences and never cross a splice: an upper bound.",
    )
    baselines = Baselines(study.nlp, ([s.text for s in text] for text in texts))

    def judge(cases: Sequence[list[MarkedSentence]], label: str) -> Scores:
        rows = study.checkpoints.map_each(
            f"chains {label}", lambda case: dict(scores_by_chains(study.nlp, case)), cases
        )
        scores = {condition: np.array([row[condition] for row in rows]) for condition in rows[0]}
        scores = {condition: scores[condition] for condition in (SAME_WORD, OURS, GOLD)}
        return scores | baselines.scores([[sentence.text for sentence in case] for case in cases])

    shuffles = [found[:_SHUFFLES] for found in permutations(texts)]
    sound, spliced = judge(texts, "real"), judge(versions("spliced", texts), "spliced")
    shuffled = judge([text for found in shuffles for text in found], "shuffled")
    for row, scores in sound.items():
        wins = shares_beaten(scores, shuffled[row], shuffles)
        table.add(row, "shuffle (%)", None if row == ALL_PAIRS else mean_of([*wins[:, None]], 100))
        table.add(row, "AUC against spliced", paired(auc, scores, spliced[row]))
    for row in (SAME_WORD, OURS, GOLD):
        table.add(row, f"real under {THRESHOLD} (%)", float(100 * (sound[row] < THRESHOLD).mean()))
        table.add(row, "mean score", float(sound[row].mean()))
    for row in (OURS, GOLD):
        gains = sound[row] - sound[SAME_WORD]
        table.add(row, "its gain, in hundredths", mean_of(list(gains[:, None]), 100))
    return table


def scores_by_chains(nlp: Language, text: Sequence[MarkedSentence]) -> Iterator[tuple[str, float]]:
    """The text is parsed once, and only the merger and what follows it run again."""
    doc = nlp(" ".join(sentence.text for sentence in text))
    result = result_of(doc)
    yield OURS, result.score or 0.0
    same_word = [
        (mention.span, (entity.index, mention.span.root.lemma_))
        for entity in result.entities
        for mention in entity.mentions
        if not mention.is_pronoun
    ]
    for condition, mentions in ((SAME_WORD, same_word), (GOLD, list(_gold_mentions(doc, text)))):
        _set_chains(doc, mentions)
        for _, component in nlp.pipeline[nlp.pipe_names.index(names_of(nlp, "entity_merger")[0]) :]:
            doc = component(doc)
        yield condition, result_of(doc).score or 0.0


def _gold_mentions(doc: Doc, text: Sequence[MarkedSentence]) -> Iterator[tuple[Span, Hashable]]:
    offset = 0
    for sentence in text:
        for start, end, chain in sentence.mentions:
            if span := doc.char_span(offset + start, offset + end, alignment_mode="expand"):
                yield span, chain
        offset += len(sentence.text) + 1


def _set_chains(doc: Doc, mentions: Iterable[tuple[Span, Hashable]]) -> None:
    for key in [key for key in doc.spans if key.startswith(CHAIN_PREFIX)]:
        del doc.spans[key]
    groups: dict[Hashable, list[Span]] = {}
    for span, chain in mentions:
        groups.setdefault(chain, []).append(span)
    # Without any group, the merger would make chains of its own.
    for number, spans in enumerate(groups.values() or [[]], 1):
        doc.spans[f"{CHAIN_PREFIX}{number}"] = spans
