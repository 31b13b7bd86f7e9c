"""All evidence on a parsed text: that of the link network, the papers' models and the chains."""

from collections.abc import Iterator

import numpy as np

from ..entities.detectors.antecedents import missing_antecedents
from ..entities.detectors.introductions import late_full_names
from ..entities.merging import Merged
from .chains import carry_over
from .ensemble import Ensemble
from .evidence import Evidence, Fault, add_cohesion, add_repetitions, stretches, weigh
from .models.utterance import Discourse

_REFERENCE_FAULTS = ("no_antecedent", "name_not_introduced")


def gather(ensemble: Ensemble, utterances: Discourse, merged: Merged) -> Evidence:
    """For two sentences or more."""
    n, texts = len(utterances), [utterance.text for utterance in utterances]
    parts = [(part, ensemble.analyse(utterances[part])) for part in stretches(n)]
    opinions = [analysis.link for _, analysis in parts]
    evidence = weigh(opinions)
    if topics := ensemble.link.lexicon.topics:
        similarities = [analysis.similarity for _, analysis in parts if analysis.similarity]
        add_cohesion(evidence, opinions, similarities, texts, topics)
    for name in ensemble.others:
        leads = (found.models[name].lead(part.start == 0, part.stop == n) for part, found in parts)
        evidence.order[name] = sum(leads) / (n - 1)
    mentions = [utterance.mentions for utterance in utterances]
    evidence.faults += _reference_faults(utterances, merged)
    for code in _REFERENCE_FAULTS:
        marked = np.zeros(n)
        marked[[fault.sentence for fault in evidence.faults if fault.code == code]] = 1
        evidence.links[code], evidence.order[code] = marked[1:], -marked.sum() / (n - 1)
    add_repetitions(evidence, texts, [utterance.sentence for utterance in utterances])
    for row, *_ in evidence.repetitions:
        evidence.faults.append(Fault("repetition", row, 0, len(utterances[row].sentence)))
    carried, expected = carry_over(mentions, merged.entities)
    evidence.links |= carried
    evidence.order |= {name: carried[name].mean() - expected[name] for name in carried}
    evidence.grid, evidence.order["grid"] = ensemble.grid.score_and_lead(mentions, merged.entities)
    return evidence


def _reference_faults(utterances: Discourse, merged: Merged) -> Iterator[Fault]:
    mentions = [utterance.mentions for utterance in utterances]
    for row, rank in missing_antecedents(utterances, merged):
        yield Fault("no_antecedent", row, mentions[row][rank].start, mentions[row][rank].end)
    for (row, rank), _ in late_full_names(mentions, merged):
        head = mentions[row][rank].head
        yield Fault("name_not_introduced", row, head, head + 1)
