"""A pronoun whose gender is not that of the noun that was meant."""

from collections.abc import Iterator

from ..analysed import AnalysedText
from ..check import Check, Probe, Suspect
from ..messages import messages_of
from ..probes import gap_at
from ..pronouns import weigh_pronouns


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for pronoun in text.shared(weigh_pronouns):
        if pronoun.fixes:
            yield Suspect(pronoun.place, pronoun.cues, fixes=pronoun.fixes, signs=pronoun.signs)


def _probe(text: AnalysedText, suspect: Suspect) -> Probe:
    related = suspect.fixes[0].related
    first = related.sentence if related else suspect.place.sentence
    rivals = [[fix.replacement] for fix in suspect.fixes]
    return Probe(*gap_at(text, suspect.place, first), text.words(suspect.place), rivals)


CHECK = Check("wrong_pronoun", messages_of("wrong_pronoun"), _suspects, probe=_probe)
