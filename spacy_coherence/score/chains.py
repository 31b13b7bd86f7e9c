"""The entities that carry over from each sentence to the next, and the fields they arrive in."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import prod

import numpy as np

from ..entities.merging import Mentions

# "renamed": by a noun that the sentence before does not have, which only a chain can show.
CARRIED = ("carried", "carried_to_vorfeld", "pronominalised", "renamed")


def carry_over(
    mentions: Mentions, entities: Sequence[Sequence[int]]
) -> tuple[dict[str, np.ndarray], dict[str, float]]:
    """For each link whether an entity carries over in that way, and how often chance would do it.

    Pronouns and other words are tied by their order, so chance gets no credit for those.
    """
    rows = [list(zip(*pair, strict=True)) for pair in zip(mentions, entities, strict=True)]
    found = [[False] * len(CARRIED) for _ in rows[1:]]
    for link, (before, after) in enumerate(pairwise(rows)):
        present = {entity for _, entity in before}
        named = {(entity, word) for m, entity in before for word in (m.key, *m.names)}
        for mention, entity in after:
            if entity in present:
                is_new = not mention.is_pronoun and (entity, mention.key) not in named
                ways = True, mention.field == "VF", mention.is_pronoun, is_new
                found[link] = list(map(max, found[link], ways))
    counts = Counter(entity for row in entities for entity in set(row))

    def chance(arriving: set[int]) -> float:
        return 1 - prod(1 - (counts[e] - 1) / (len(rows) - 1) for e in arriving)

    anywhere = np.mean([chance({e for m, e in row if not m.is_pronoun}) for row in rows])
    in_front = np.mean(
        [chance({e for m, e in row if m.field == "VF" and not m.is_pronoun}) for row in rows]
    )
    expected = float(anywhere), float(in_front), 0.0, 0.0
    return dict(zip(CARRIED, np.array(found, float).T, strict=True)), dict(
        zip(CARRIED, expected, strict=True)
    )
