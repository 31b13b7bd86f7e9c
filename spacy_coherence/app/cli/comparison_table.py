"""What `compare` shows in a terminal."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

Found = dict[str, Any]

_MOST_LISTED = 20
_LEVEL = 0.05


def table_of_two(found: Found) -> Iterator[str]:
    sets = {"A": found["a"], "B": found["b"]}
    yield from _names(sets)
    yield from _verdict(found, "p", "A", "B")
    yield from _means(sets, {name: _p(test["p"]) for name, test in found["measures"].items()})
    if found["most_different"]:
        yield "\nThe texts that differ most"
    for pair in found["most_different"]:
        yield f"  {pair['difference']:+.2f}  {pair['key'] or ''}".rstrip()
        for label, text in (("A", pair["a"]), ("B", pair["b"])):
            yield f"    {label} {text['score']:.2f}  {text['place']}: {text['opening']}"
    yield from _listed("No partner", sets, "unpaired", "key")
    yield from _listed("Left out", sets, "left_out", "reason")


def table_of_many(found: Found) -> Iterator[str]:
    labels = [ascii_uppercase[n % 26] + str(n // 26 or "") for n in range(len(found["sets"]))]
    sets = dict(zip(labels, found["sets"], strict=True))
    yield from _names(sets)
    yield f"Each p is corrected for {len(found['comparisons'])} comparisons, by Holm's method."
    for pair in found["comparisons"]:
        a, b = (labels[index] for index in pair["sets"])
        yield ""
        yield from _verdict(pair, "p_holm", a, b)
        for name, test in pair["measures"].items():
            if test["p_holm"] < _LEVEL:
                yield f"  {name} {test['difference']:+.3f}, {_p(test['p_holm'])}"
    yield from _means(sets, {})
    yield from _listed("Left out", sets, "left_out", "reason")


def _names(sets: dict[str, Found]) -> list[str]:
    return [*(f"{label}: {each['name']}" for label, each in sets.items()), ""]


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _verdict(found: Found, p: str, a: str, b: str) -> Iterator[str]:
    if found[p] < _LEVEL:
        yield f"{a} is {'more' if found['difference'] > 0 else 'less'} coherent than {b}."
    else:
        yield f"The texts do not show that {a} or {b} is more coherent."
    low, high = found["interval"]
    pairs = f", {found['pairs']:,} pairs" if found["paired"] else ""
    yield (
        f"  Difference {found['difference']:+.3f}, 95% interval {low:+.3f} to {high:+.3f}, "
        f"{_p(found[p])} ({found['test']}{pairs})"
    )
    yield from (f"  warning: {warning['message']}" for warning in found["warnings"])


def _means(sets: dict[str, Found], notes: dict[str, str]) -> Iterator[str]:
    def line(label: str, values: Any, style: str) -> str:
        return f"{label:<28}" + "".join(f"{value:>10{style}}" for value in values)

    def row(label: str, key: str, style: str) -> str:
        return line(label, (each[key] for each in sets.values()), style)

    yield "\n" + line("", sets, "")
    yield row("Texts", "texts", ",")
    yield row("Mean score", "score", ".3f")
    measures = [each["measures"] for each in sets.values()]
    for name in (name for name in measures[0] if all(name in each for each in measures)):
        label = "Mean link" if name == "mean_link" else f"  {name}"
        yield f"{line(label, (m[name] for m in measures), '.3f')}  {notes.get(name, '')}".rstrip()
    yield row("Coverage", "coverage", ".0%")
    yield row("Sentences a text", "sentences", ".1f")
    yield row("Words a text", "words", ".1f")
    rates = [each["findings"] for each in sets.values()]
    if None in rates:
        yield "This pipeline gives no findings. The default does."
        return
    yield line("Findings in 100 sentences", (sum(rate.values()) for rate in rates), ".1f")
    for code in sorted({code for rate in rates for code in rate}):
        yield line(f"  {code}", (rate.get(code, 0) for rate in rates), ".1f")


def _listed(title: str, sets: dict[str, Found], key: str, detail: str) -> Iterator[str]:
    for label, rows in ((label, each[key]) for label, each in sets.items() if each[key]):
        yield f"\n{title}: {len(rows):,} of {label}"
        yield from (f"  {row['place']}: {row[detail] or 'no key'}" for row in rows[:_MOST_LISTED])
        yield from ["  … and more, which --format json lists"] * (len(rows) > _MOST_LISTED)
