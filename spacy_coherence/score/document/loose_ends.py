"""All that keeps a text from standing alone, for the score and for the checks."""

from ...entities.merging import Merged
from ...entities.resolution import Resolution
from ...entities.resolver import Resolver, shipped_resolver
from ...text.tidy import Tidied
from ..evidence import LooseEnd
from ..models.utterance import Discourse
from ..reader.reader import Reading
from .endings import broken_end
from .leanings import leanings
from .second_opinion import confirms


def loose_ends(
    utterances: Discourse,
    merged: Merged,
    resolver: Resolver | None,
    resolved: Resolution | None,
    tidied: Tidied,
    reading: Reading | None,
) -> list[LooseEnd]:
    if not utterances or utterances[0].sentence.lang != "de":
        return []
    nouns = (resolver or shipped_resolver()).describer.nouns
    weighings = resolved.weighings if resolved else {}
    found = [
        end._replace(is_sure=True)
        for end in leanings(utterances, merged, weighings, nouns, tidied)
        if (confirms(reading, end) if reading else end.is_sure)
    ]
    end = broken_end([utterance.sentence for utterance in utterances], tidied)
    return [*found, end] if end else found
