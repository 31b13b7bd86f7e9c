"""Whether one set of texts is more coherent than another."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import PurePath
from statistics import fmean
from typing import Any, NamedTuple
from warnings import catch_warnings, filterwarnings

from scipy import stats

from ...formats.record import Record
from ...formats.tables.columns import find_column
from ...formats.tables.json_values import to_text
from ...pipeline.results.coherence import Coherence
from ...score.verdicts import FACTORS
from ...support.errors import CoherenceError
from .local import Scored
from .ratings import rating_of, rating_view

_SHOWN = 5
_OPENING = 80
_MUCH_LONGER = 1.5
_FEW = 10


class Text(NamedTuple):
    place: str
    key: str | None
    score: float
    opening: str
    sentences: int
    words: int
    coverage: float
    findings: list[str] | None
    measures: dict[str, float]  # each factor, and the mean link


@dataclass
class TextSet:
    """The texts that have a score, and the others with the reason."""

    name: str
    texts: list[Text] = field(default_factory=list)
    left_out: list[dict[str, Any]] = field(default_factory=list)


class _Pair(NamedTuple):
    a: list[Text]
    b: list[Text]


def comparison_view(result: Coherence) -> dict[str, Any]:
    try:
        findings = [finding.code for finding in result.findings]
    except CoherenceError:
        # A pipeline without a parser has none.
        findings = None
    measures = {name: result.scores[name] for name in FACTORS if name in result.scores}
    if result.links:
        measures["mean_link"] = fmean(link.score for link in result.links)
    details = {"sentences": len(result.sentences), "findings": findings, "measures": measures}
    return rating_view(result) | details


def key_of(record: Record, column: str | None) -> str | None:
    """As text, so that 7 in JSON pairs with "7" in CSV. A document's is its name."""
    if column is None:
        return None
    if record.line is None:
        return PurePath(record.source.removesuffix(".gz").removesuffix(".zst")).stem
    names = list(record.columns)
    place = find_column(names, column)
    value = None if place is None else record.columns[names[place]]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else to_text(value).strip() or None


def collect(name: str, results: Iterable[Scored], column: str | None) -> TextSet:
    found = TextSet(name)
    for record, view in results:
        (score, obstacle, _), key = rating_of((record, view)), key_of(record, column)
        if obstacle or score is None:
            found.left_out.append({"place": record.place, "key": key, "reason": obstacle})
            continue
        words = record.text.split()
        opening = " ".join(words[:_OPENING])[:_OPENING]
        counts = view["sentences"], len(words), view["coverage"]
        details = view["findings"], view["measures"]
        found.texts.append(Text(record.place, key, score, opening, *counts, *details))
    return found


def compare_many(sets: list[TextSet], is_paired: bool) -> dict[str, Any]:
    """Each set against each other one. `p_holm` allows for there being many such tests."""
    comparisons = []
    for (i, a), (j, b) in combinations(enumerate(sets), 2):
        try:
            comparisons.append({"sets": [i, j], **compare_sets(a, b, is_paired)})
        except CoherenceError as error:
            raise CoherenceError(f"{a.name} and {b.name}: {error}") from error
    families: dict[str, list[dict[str, Any]]] = defaultdict(list, score=comparisons)
    for comparison in comparisons:
        for name, test in comparison["measures"].items():
            families[name].append(test)
    for tests in families.values():
        highest = 0.0
        for rank, test in enumerate(sorted(tests, key=lambda test: test["p"])):
            highest = test["p_holm"] = min(max(highest, (len(tests) - rank) * test["p"]), 1.0)
    groups = ([[text] for text in each.texts] for each in sets)
    return {"sets": list(map(_describe, sets, groups)), "comparisons": comparisons}


def compare_sets(a: TextSet, b: TextSet, is_paired: bool) -> dict[str, Any]:
    """Strict JSON. With pairs, all figures are of the texts that have a partner."""
    warnings = []
    if is_paired:
        pairs = _pairs(a.texts, b.texts)
        groups = [[pair.a for pair in pairs.values()], [pair.b for pair in pairs.values()]]
        if repeated := sum(len(pair.a) + len(pair.b) > 2 for pair in pairs.values()):
            message = f"{repeated} keys stand in several rows of a set. Their scores are averaged."
            warnings.append({"code": "repeated_keys", "message": message})
    else:
        pairs, groups = {}, [[[text] for text in side.texts] for side in (a, b)]
    scores = [list(map(_mean, side)) for side in groups]
    if min(map(len, scores)) < 2:
        had = (
            f"{len(pairs)} pair up" if is_paired else f"they have {len(a.texts)} and {len(b.texts)}"
        )
        advice = "Check --pair-by" if is_paired else "Give a folder, or a file of records"
        raise CoherenceError(f"Each set needs two texts with a score, and {had}. {advice}.")
    sides: list[dict[str, Any]] = [
        _describe(*side) | {"unpaired": _unpaired(side[0], pairs) if is_paired else []}
        for side in zip((a, b), groups, strict=True)
    ]
    test = _test(scores[0], scores[1], is_paired)
    return {
        **test,
        "measures": {
            name: _test(_measured(groups[0], name), _measured(groups[1], name), is_paired)
            for name in sides[0]["measures"]
            if name in sides[1]["measures"]
        },
        "paired": is_paired,
        "pairs": len(pairs) if is_paired else None,
        "a": sides[0],
        "b": sides[1],
        "most_different": _most_different(pairs or _extremes(a, b, test["difference"])),
        "warnings": warnings + _warnings(sides[0], sides[1], min(map(len, scores))),
    }


def _test(a: list[float], b: list[float], is_paired: bool) -> dict[str, Any]:
    difference = fmean(a) - fmean(b)
    samples = [[x - y for x, y in zip(a, b, strict=True)]] if is_paired else [a, b]
    if all(max(sample) - min(sample) < 1e-12 for sample in samples):
        # Without any spread, a t-test is undefined.
        p, interval = float(abs(difference) < 1e-12), [difference, difference]
    else:
        with catch_warnings():
            # About a set whose scores are all the same, for which the test still holds.
            filterwarnings("ignore", "Precision loss")
            result = stats.ttest_rel(a, b) if is_paired else stats.ttest_ind(a, b, equal_var=False)
        p, interval = float(result.pvalue), list(map(float, result.confidence_interval(0.95)))
    name = "paired t-test" if is_paired else "Welch's t-test"
    return {"difference": difference, "interval": interval, "p": p, "test": name}


def _pairs(a: list[Text], b: list[Text]) -> dict[str | None, _Pair]:
    found: dict[str | None, _Pair] = defaultdict(lambda: _Pair([], []))
    for side, texts in enumerate((a, b)):
        for text in texts:
            found[text.key][side].append(text)
    return {key: pair for key, pair in found.items() if key is not None and all(pair)}


def _unpaired(texts: TextSet, pairs: dict[str | None, _Pair]) -> list[dict[str, Any]]:
    return [{"place": text.place, "key": text.key} for text in texts.texts if text.key not in pairs]


def _extremes(a: TextSet, b: TextSet, difference: float) -> dict[Any, _Pair]:
    """The best of the better set, beside the worst of the other."""
    ranked_a = sorted(a.texts, key=lambda text: text.score, reverse=difference >= 0)
    ranked_b = sorted(b.texts, key=lambda text: text.score, reverse=difference < 0)
    both = zip(ranked_a[:_SHOWN], ranked_b, strict=False)
    return {rank: _Pair([x], [y]) for rank, (x, y) in enumerate(both)}


def _most_different(pairs: dict[Any, _Pair]) -> list[dict[str, Any]]:
    def shown(texts: list[Text]) -> dict[str, Any]:
        return {"place": texts[0].place, "score": _mean(texts), "opening": texts[0].opening}

    ranked = sorted(pairs.values(), key=lambda pair: -abs(_mean(pair.a) - _mean(pair.b)))
    return [
        {"key": a[0].key, "difference": _mean(a) - _mean(b), "a": shown(a), "b": shown(b)}
        for a, b in ranked[:_SHOWN]
        if _mean(a) != _mean(b)
    ]


def _measured(groups: list[list[Text]], name: str) -> list[float]:
    return [fmean(text.measures[name] for text in group) for group in groups]


def _describe(whole: TextSet, groups: list[list[Text]]) -> dict[str, Any]:
    """The texts of a group share a key, and count as one in the means of scores."""
    texts = [text for group in groups for text in group]
    names = [name for name in texts[0].measures if all(name in text.measures for text in texts)]
    sentences = sum(text.sentences for text in texts)
    codes = Counter(code for text in texts for code in text.findings or ())
    rates = {code: 100 * count / sentences for code, count in sorted(codes.items())}
    return {
        "name": whole.name,
        "texts": len(texts),
        "score": fmean(map(_mean, groups)),
        "measures": {name: fmean(_measured(groups, name)) for name in names},
        "coverage": fmean(text.coverage for text in texts),
        "sentences": sentences / len(texts),
        "words": fmean(text.words for text in texts),
        "findings": None if texts[0].findings is None else rates,
        "left_out": whole.left_out,
    }


def _warnings(a: dict[str, Any], b: dict[str, Any], count: int) -> list[dict[str, str]]:
    messages = {}
    for unit in ("words", "sentences"):
        if max(a[unit], b[unit]) >= _MUCH_LONGER * min(a[unit], b[unit]):
            messages["different_lengths"] = (
                f"The sets differ much in length: {a[unit]:.1f} {unit} a text against "
                f"{b[unit]:.1f}. Length alone can move the score."
            )
    if count < _FEW:
        messages["few_texts"] = f"With {count} texts, the interval and p are rough."
    return [{"code": code, "message": message} for code, message in messages.items()]


def _mean(texts: list[Text]) -> float:
    return fmean(text.score for text in texts)
