"""What the checks of topic share: how a sentence is tied to the text around it."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from .analysed import AnalysedText
from .check import Cues
from .scale import bent

LOG_ODDS = (-8, -5, -3, -1.5, 0, 1.5, 3, 6)
_LEADS = (-3, -1, 0, 1, 2, 4, 7)
_NEARBY = 12


def standing_out(values: np.ndarray, index: int) -> Cues:
    """A value, and how far it is above those near it."""
    near = values[max(index - _NEARBY, 0) : index + _NEARBY + 1].tolist()
    value = near.pop(min(index, _NEARBY))
    near.sort()
    return (
        bent("odds", value, LOG_ODDS)
        | bent("above the highest", value - near[-1], _LEADS)
        | bent("above the middle", value - near[len(near) // 2], _LEADS)
    )


def link_logits(text: AnalysedText) -> list[float]:
    assert text.assessment
    return logit(np.clip(text.assessment.links, 1e-4, 1 - 1e-4)).tolist()


def nouns_by_sentence(text: AnalysedText) -> list[set[int]]:
    """The entities of each sentence, without those that only a guess at a pronoun puts there."""
    return [
        {
            entity
            for mention, entity in zip(utterance.mentions, row, strict=True)
            if not mention.is_pronoun or mention.kind == "participant"
        }
        for utterance, row in zip(text.utterances, text.merged.entities, strict=True)
    ]


def shared_with(own: Sequence[set[int]], others: Sequence[set[int]]) -> int:
    """How many mentions of the others take up an entity of these sentences."""
    entities = set().union(*own)
    return sum([len(entities & row) for row in others])
