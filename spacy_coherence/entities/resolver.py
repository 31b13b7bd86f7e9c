"""The learned choice of a pronoun's antecedent."""

from collections.abc import Sequence
from functools import cache, lru_cache

from ..support import weights
from .candidates import Attention, Described, Describer
from .kinds import Kinds
from .merging import Merged
from .network import Network
from .nouns import Nouns
from .resolution import Resolution, read

WEIGHTS = "pronouns.zip"


class Resolver:
    def __init__(self, describer: Describer, network: Network, kinds: Kinds | None = None) -> None:
        self.describer, self.network, self.kinds = describer, network, kinds

    def merge(self, utterances: Sequence[Described]) -> Merged:
        """As `merging.merge`, with the learned choice of antecedents. For German."""
        return self.read(utterances).merged

    def read(
        self, utterances: Sequence[Described], attention: Attention | None = None
    ) -> Resolution:
        if not utterances:
            return Resolution(Merged([]), {})
        return read(self.describer, self.network, self.kinds, utterances, attention)

    def to_state(self) -> weights.State:
        return {
            "nouns": self.describer.nouns.to_state(),
            "traits": self.describer.traits,
            "genders": self.describer.genders,
            "network": vars(self.network),
            "kinds": self.kinds and self.kinds.to_state(),
        }

    @classmethod
    def from_state(cls, state: weights.State) -> "Resolver":
        describer = Describer(Nouns.from_state(state["nouns"]), state["traits"], state["genders"])
        kinds = Kinds.from_state(state["kinds"]) if state.get("kinds") else None
        return cls(describer, Network(**state["network"]), kinds)


@lru_cache(maxsize=4)
def resolver_from(data: bytes) -> Resolver:
    """Equal weights give one object, so that pipelines share its memory."""
    return Resolver.from_state(weights.loads(data))


@cache
def shipped_resolver() -> Resolver:
    return resolver_from(weights.read_bytes(weights.SHIPPED / WEIGHTS))


def merge(utterances: Sequence[Described]) -> Merged:
    """With the shipped weights."""
    return shipped_resolver().merge(utterances)
