"""The tasks on the order of sentences, and on sentences that do not belong. A tie is wrong."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ....ordering.metrics import kendall_tau
from ....pipeline.coherence import assessor_of
from ....pipeline.repair.sentence_order import order
from ....pipeline.standalone import analyse_sentences
from ....score.models.permutations import moved
from ....score.reasons import WEAK_LINK
from ..statistics import auc, mean_of, paired, spearman
from ..tables import Table
from .baselines import ALL_PAIRS, COSINE, Baselines
from .damage import permutations, versions
from .study import SCORE, Study
from .tasks import add_means, shares_beaten

_INTRUDERS = 3


def accuracy(study: Study, title: str, kind: str, all_intervals: bool = True) -> list[Table]:
    """How often a text scores above other orders of that `kind`. Too short a text has none."""
    outcomes = {}
    for name, texts in study.texts.items():
        pairs = [pair for pair in zip(texts, permutations(texts, kind), strict=True) if pair[1]]
        if pairs:
            kept, orders = zip(*pairs, strict=True)
            sound = study.judge(name, kept, "real")
            others = study.judge(name, [text for found in orders for text in found], kind)
            outcomes[name] = {
                judge: shares_beaten(sound[judge], others[judge], orders)
                for judge in sound
                if judge != ALL_PAIRS
            }
    table = Table(title, digits=1)
    add_means(table, "", outcomes, min, 100, all_intervals)
    return [table]


def reordered(study: Study) -> list[Table]:
    keys = {
        name: versions("shuffled", [list(range(len(text))) for text in texts])
        for name, texts in study.texts.items()
    }

    def taus(name: str, index: int) -> dict[str, float]:
        key = keys[name][index]
        bag = [study.texts[name][index][place] for place in key]
        orders = {SCORE: order(study.nlp, bag)[0].indices} | study.baselines[name].orders(bag)
        return {judge: kendall_tau([key[i] for i in found]) for judge, found in orders.items()}

    table = Table("Ordering from shuffled sentences: Kendall's τ", digits=2)
    add_means(table, "", study.for_each_text("reordered", taus), min, 1)
    return [table]


def insertion(study: Study) -> list[Table]:
    """Each sentence is taken out, and the places for it are scored as `insert` does."""
    assessor = assessor_of(study.nlp)

    def returns(name: str, index: int) -> dict[str, float]:
        text = study.texts[name][index]
        utterances, n = analyse_sentences(study.nlp, text), len(text)
        cosines = study.baselines[name].similarities(text).get(COSINE)

        def judge(places: Sequence[int]) -> dict[str, float]:
            assessment = assessor.assess([utterances[place] for place in places])
            scores = {SCORE: assessment.score, **assessment.scores}
            found = {model: scores[model] for model in study.models}
            if cosines is not None:
                found[COSINE] = cosines[places[:-1], places[1:]].sum().round(9)
            return found

        real = judge(list(range(n)))
        shares = dict.fromkeys(real, 0.0)
        for source in range(n):
            unbeaten = set(real)
            # The nearest places are the likeliest to win, which ends the search.
            for target in sorted(range(n), key=lambda target: abs(target - source))[1:]:
                other = judge(moved(range(n), source, target))
                if not (unbeaten := {model for model in unbeaten if real[model] > other[model]}):
                    break
            for model in unbeaten:
                shares[model] += 1 / n
        return shares

    table = Table("Insertion: exact returns (%)", digits=1)
    add_means(table, "", study.for_each_text("insertion", returns), min, 100, all_intervals=True)
    return [table]


def intruder(study: Study, from_twin: bool = False) -> list[Table]:
    """A sentence of another text is put in, or one of the text's twin on the same topic."""
    table = Table(f"The weakest link touches an intruder{' on the same topic' * from_twin} (%)")
    outcomes = {}
    for name, samples in study.sources.items():
        texts, places = [], []
        for index, (_, text, twin) in enumerate(samples):
            rng = random.Random(f"intruder {index}")
            others = [*samples[:index], *samples[index + 1 :]]
            for _ in range(_INTRUDERS * bool(twin or not from_twin)):
                stranger = rng.choice(twin if from_twin else rng.choice(others).sentences)
                places.append(rng.randint(1, len(text) - 1))
                texts.append([*text[: places[-1]], stranger, *text[places[-1] :]])
        if not texts:
            continue
        results = study.results([" ".join(text) for text in texts], f"intruder {name}")
        baselines = Baselines(study.nlp, texts)
        found = defaultdict[str, list[float]](list)
        for text, place, result in zip(texts, places, results, strict=True):
            starts = np.cumsum([len(sentence) + 1 for sentence in text[:-1]])
            links = {SCORE: result.links}
            if (cosines := baselines.similarities(text).get(COSINE)) is not None:
                links[COSINE] = dict(zip(starts, np.diagonal(cosines, 1), strict=True))
            for judge, scores in links.items():
                found[judge].append(_is_weakest(scores, *starts[place - 1 : place + 1]))
            found["chance"].append(2 / len(starts))
        outcomes[name] = {j: np.reshape(v, (-1, _INTRUDERS)).mean(axis=1) for j, v in found.items()}
    add_means(table, "", outcomes, min, 100, all_intervals=True)
    return [table]


def _is_weakest(links: dict[int, float], start: int, end: int) -> bool:
    """Links are found by their offset, as the pipeline may see other sentences than were joined."""
    near = [score for offset, score in links.items() if start <= offset <= end]
    far = [score for offset, score in links.items() if not start <= offset <= end]
    return min(near, default=np.inf) < min(far, default=np.inf)


def across(study: Study) -> list[Table]:
    """Whether one threshold serves a whole corpus, for each model."""
    table = Table("Across texts")
    for name, texts in study.texts.items():
        kinds = {
            "real": texts,
            "shuffled": versions("shuffled", texts),
            "unrelated": versions("salad", texts),
            "repeated": [[text[len(text) // 2]] * len(text) for text in texts],
        }
        judged = {kind: study.judge(name, found, kind) for kind, found in kinds.items()}
        lengths = np.array(list(map(len, texts)))
        for judge, real in judged.pop("real").items():
            for kind, scores in judged.items():
                table.add(f"{judge}: AUC against {kind}", name, paired(auc, real, scores[judge]))
            table.add(f"{judge}: Spearman with length", name, paired(spearman, real, lengths))
        for kind, found in kinds.items():
            joined = [" ".join(text) for text in found]
            quantiles = (
                f"{q:.2f}" for q in np.quantile(study.score(joined, kind), [0.1, 0.5, 0.9])
            )
            table.add(f"score of {kind} texts: 10, 50, 90%", name, ", ".join(quantiles))
            if kind in ("real", "shuffled"):
                links = (result.links.values() for result in study.results(joined, kind))
                weak = [[score < WEAK_LINK for score in own] for own in links]
                table.add(f"weak links in {kind} texts (%)", name, mean_of(weak, 100))
    return [table]
