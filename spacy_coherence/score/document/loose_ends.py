"""All that keeps a text from standing alone, for the score and for the checks."""

from ...entities.merging import Merged
from ...text.tidy import Tidied
from ..evidence import LooseEnd
from ..models.utterance import Discourse
from ..reader.reader import Reading
from .endings import broken_end
from .leanings import leanings
from .second_opinion import opens_no_text


def loose_ends(
    utterances: Discourse, merged: Merged, tidied: Tidied, reading: Reading | None
) -> list[LooseEnd]:
    if not utterances or utterances[0].sentence.lang != "de":
        return []
    # The reader gives no place, but settles the doubtful words of the first sentence.
    is_suspect = reading is not None and opens_no_text(reading)
    found = [
        end._replace(is_sure=True)
        for end in leanings(utterances, merged, tidied)
        if end.is_sure or (is_suspect and end.sentence == 0)
    ]
    end = broken_end([utterance.sentence for utterance in utterances], tidied)
    return [*found, end] if end else found
