"""Why a link is weak: the evidence that lowered its score most, in a writer's words."""

from collections import defaultdict
from collections.abc import Iterator

from .evidence import Evidence
from .faults import Fault
from .scorer import Assessment, Calibration
from .unit import Text

WEAK_LINK = 0.25
_MOST_REASONS = 3
_NOTICEABLE = -0.25  # on the logit
# These are faults in themselves, so they are named even where the link is not weak.
_ALWAYS_NAMED = ("no_antecedent", "repetition")
_MESSAGES = {
    "no_antecedent": "'{}' has no antecedent in the two sentences before.",
    "name_not_introduced": "'{}' is used before the full name is given.",
    "repetition": "This sentence repeats an earlier one.",
    "dangling_opener": "'{}' points back to something that the sentence before does not supply.",
    "no_carry_over": "No entity or related word carries over.",
    "reversed": "The two sentences would read better the other way round.",
    "off_topic": "'{}' has little to do with the text around it.",
    "unrelated": "The two sentences seem to be about different things.",
    "misplaced": "This sentence would follow better after '{}'.",
    "poor_continuation": "This sentence does not take up where the one before leaves off.",
}

Reason = tuple[Fault, str]


def explain(units: Text, assessment: Assessment, calibration: Calibration) -> list[list[Reason]]:
    """For each link, its reasons with their messages, the weightiest first."""
    evidence = assessment.evidence
    contributions = calibration.contributions(evidence)
    faults: defaultdict[tuple[str, int], list[Fault]] = defaultdict(list)
    for fault in evidence.faults:
        faults[fault.code, fault.sentence].append(fault)
    explained = []
    for link, score in enumerate(assessment.links):
        costs = sorted((values[link], name) for name, values in contributions.items())
        names = [
            name
            for rank, (cost, name) in enumerate(costs)
            if (cost < _NOTICEABLE or rank == 0) and (score < WEAK_LINK or name in _ALWAYS_NAMED)
        ]
        # What can be pointed at in the text comes first: it is the easiest to act on.
        found = [fault for name in names for fault in faults[name, link + 1][:1]]
        reasons = [(fault, _words(units, fault)) for fault in found]
        if not any(fault.code == "repetition" for fault in found):
            reasons += _general_reasons(names, link, units, evidence)
        explained.append([(f, _MESSAGES[f.code].format(quote)) for f, quote in reasons[:_MOST_REASONS]])
    return explained


def _general_reasons(names: list[str], link: int, units: Text, evidence: Evidence) -> Iterator[Reason]:
    def whole(code: str, index: int) -> Fault:
        return Fault(code, index, 0, len(units[index].sentence))

    outsider = link + int(evidence.belonging[link + 1] <= evidence.belonging[link])
    is_off_topic = "belonging" in names and evidence.belonging[outsider] < 0 and len(units) > 2
    is_reversed = "direction" in names and evidence.links["direction"][link] < -1
    if "no_carry_over" in names:
        yield whole("no_carry_over", link + 1), ""
    if is_off_topic:
        yield whole("off_topic", outsider), _words(units, whole("", outsider))
    elif "related" in names and evidence.links["related"][link] < 0 and "no_carry_over" not in names:
        yield whole("unrelated", link + 1), ""
    elif is_reversed:
        yield whole("reversed", link + 1), ""
    elif "fit" in names and (rival := evidence.best_predecessors[link]) != link:
        yield whole("misplaced", link + 1), _words(units, whole("", rival))
    elif {"fit", "direction", "related", "belonging"} & set(names) and "no_carry_over" not in names:
        yield whole("poor_continuation", link + 1), ""


def _words(units: Text, fault: Fault, most: int = 5) -> str:
    words = [word for word in units[fault.sentence].sentence.words[fault.start : fault.end] if word[0].isalnum()]
    return " ".join(words[:most]) + " …" * (len(words) > most)
