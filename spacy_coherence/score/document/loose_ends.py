"""All that keeps a text from standing alone, for the score and for the checks."""

from ...entities.merging import Merged
from ...text.tidy import Tidied
from ..evidence import LooseEnd
from ..models.utterance import Discourse
from .endings import broken_end
from .leanings import leanings


def loose_ends(utterances: Discourse, merged: Merged, tidied: Tidied) -> list[LooseEnd]:
    if not utterances or utterances[0].sentence.lang != "de":
        return []
    found = [end for end in leanings(utterances, merged, tidied) if end.is_sure]
    end = broken_end([utterance.sentence for utterance in utterances], tidied)
    return [*found, end] if end else found
