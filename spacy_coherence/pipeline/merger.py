"""The `entity_merger` component."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example

from ..entities import resolver
from ..entities.coordinations import with_coordinations
from ..entities.detection import mention_at
from ..entities.mention import number_positions
from ..entities.merging import Merged, Seat, merge, renumber
from ..entities.metrics import Chains
from ..score.models.utterance import Discourse, Utterance
from ..support import weights
from ..support.errors import CoherenceError
from ..support.ops import no_collection
from .doc_cache import hand_over, utterances_of
from .results.spans import AnchoredSpans, span_at
from .scorers import score_chains
from .stored import StoredWeights

CHAIN_PREFIX = "coref_clusters_"
_CHAIN_KEY = re.compile(rf"{CHAIN_PREFIX}\d+")


class EntityMerger(StoredWeights):
    """Write the mentions to `doc.spans[spans_key]`. A span's `id_` names its entity.

    Without weights, rules choose the pronouns' antecedents.
    """

    _kind = "entity_merger"

    def __init__(
        self,
        name: str = "entity_merger",
        *,
        spans_key: str = "mentions",
        fields_key: str = "fields",
        order_free: bool = False,
        shipped_weights: bool = False,
    ) -> None:
        self.name, self.spans_key, self.fields_key = name, spans_key, fields_key
        self.order_free = order_free
        self._pending = weights.SHIPPED / resolver.WEIGHTS if shipped_weights else None
        Doc.set_extension("merger_chains", getter=_chains_in, force=True)

    @property
    def _resolver(self) -> resolver.Resolver | None:
        self._load_pending()
        return resolver.resolver_from(self._data) if self._data else None

    @no_collection()
    def __call__(self, doc: Doc) -> Doc:
        utterances = utterances_of(doc, self.fields_key)
        learned, resolution = self._resolver, None
        if chains := given_chains(doc):
            chain_of = {head: n for n, chain in enumerate(chains) for head in map(head_of, chain)}
            utterances = _covering(utterances, set(chain_of))
            heads = [
                [utterance.sentence.tokens[m.head] for m in utterance.mentions]
                for utterance in utterances
            ]
            merged = Merged(
                renumber([[chain_of.get(head, (head,)) for head in row] for row in heads])
            )
        elif learned and not self.order_free:
            resolution = learned.read(utterances)
            merged = resolution.merged
        else:
            merged = merge(
                [utterance.mentions for utterance in utterances], order_free=self.order_free
            )
        hand_over(doc, learned, resolution)
        if self.order_free:
            merged.unresolved = []  # without left context, a pronoun that stays open is no fault
        write_merged(doc, utterances, merged, self.spans_key)
        return doc

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """Against the references' `coref_clusters_N`, with mentions matched by their heads."""
        return score_chains(
            (_gold_heads(chains, example.predicted), self._predicted_heads(example.predicted))
            for example in examples
            if (chains := given_chains(example.reference))
        )

    def _restore(self, state: weights.State, data: bytes) -> None:
        self._data = data if state else b""

    def _predicted_heads(self, doc: Doc) -> Chains:
        chains: dict[int, set[int]] = {}
        for head, entity in _entities_by_head(doc.spans[self.spans_key]).items():
            chains.setdefault(entity, set()).add(head)
        return [frozenset(chain) for chain in chains.values() if len(chain) > 1]


def resolver_in(nlp: Language) -> resolver.Resolver | None:
    return next((p._resolver for _, p in nlp.components if isinstance(p, EntityMerger)), None)


def given_chains(doc: Doc) -> list[SpanGroup]:
    return [group for key, group in doc.spans.items() if _CHAIN_KEY.fullmatch(key)]


def _gold_heads(chains: list[SpanGroup], parsed: Doc) -> Chains:
    """A reference may have no parse, and other tokens."""
    heads = (
        frozenset(head_of(span_at(parsed, span.start_char, span.end_char)) for span in chain)
        for chain in chains
    )
    return [chain for chain in heads if len(chain) > 1]


def _chains_in(doc: Doc) -> list[list[Span]] | None:
    """`Doc._.merger_chains`: each entity's mentions, from the merger that ran last."""
    groups = [group for group in doc.spans.values() if "unresolved" in group.attrs]
    if not groups:
        return None
    chains: dict[int, list[Span]] = {}
    for span in groups[-1]:
        chains.setdefault(span.id, []).append(span)
    return list(chains.values())


def write_merged(doc: Doc, utterances: Discourse, merged: Merged, spans_key: str) -> None:
    spans, heads_found = [], []
    hashed = cache(doc.vocab.strings.add)
    for utterance, *row in zip(utterances, *with_coordinations(utterances, merged), strict=True):
        tokens = utterance.sentence.tokens
        for mention, entity in zip(*row, strict=True):
            start, end = tokens[mention.start], tokens[mention.end - 1] + 1
            spans.append(Span(doc, start, end, hashed(mention.kind), span_id=hashed(str(entity))))
            heads_found.append(tokens[mention.head])

    def heads_at(seats: Iterable[Seat]) -> list[int]:
        return [utterances[i].sentence.tokens[utterances[i].mentions[k].head] for i, k in seats]

    attrs = {
        "tokens": len(doc),
        "heads": heads_found,
        "unresolved": heads_at(merged.unresolved),
        "coordinations": list(map(heads_at, merged.coordinations)),
    }
    doc.spans[spans_key] = AnchoredSpans(doc, spans_key, spans, attrs)


def read_merged(
    doc: Doc, utterances: list[Utterance], spans_key: str
) -> tuple[list[Utterance], Merged]:
    """What the merger wrote, with utterances that have a mention for each of its spans."""
    group = doc.spans.get(spans_key)
    if (
        group is None
        or group.attrs.get("tokens") != len(doc)
        or len(group) != len(group.attrs["heads"])
    ):
        raise CoherenceError(
            f"The Doc has no current mentions in doc.spans['{spans_key}']. Add 'entity_merger' "
            "to the pipeline directly before 'coherence'."
        )
    entity_of = _entities_by_head(group)
    utterances = _covering(utterances, set(entity_of))
    heads = [
        [utterance.sentence.tokens[mention.head] for mention in utterance.mentions]
        for utterance in utterances
    ]
    seats = {head: (i, k) for i, row in enumerate(heads) for k, head in enumerate(row)}
    return utterances, Merged(
        renumber([[entity_of.get(head, (head,)) for head in row] for row in heads]),
        sorted(seats[head] for head in group.attrs["unresolved"] if head in seats),
        [
            [seats[head] for head in own]
            for own in _coordinations(group)
            if set(own) <= seats.keys()
        ],
    )


def _coordinations(group: SpanGroup) -> list[list[int]]:
    return group.attrs.get("coordinations", [])


def _entities_by_head(group: SpanGroup) -> dict[int, int]:
    """As the models count them: a coordination's pronouns belong to its first conjunct."""
    entity_of = {head: span.id for head, span in zip(group.attrs["heads"], group, strict=True)}
    firsts = {head: first for first, *pronouns in _coordinations(group) for head in pronouns}
    wholes = {entity_of[head] for head in firsts}
    kept = {head: entity_of[firsts.get(head, head)] for head in entity_of}
    return {head: entity for head, entity in kept.items() if entity not in wholes}


def head_of(span: Span) -> int:
    """The noun or pronoun at the top of a span, which may include its preposition."""
    root = span.root
    nominals = [t for t in span if t.pos_ in ("NOUN", "PROPN", "PRON") or t.tag_ in ("NN", "NE")]
    if len(span) == 1 or not nominals:
        return root.i
    head = min(
        nominals, key=lambda token: sum(span.start <= a.i < span.end for a in token.ancestors)
    )
    # A name that spells out a title is part of the title's mention.
    while (
        head.dep_ in ("nk", "pnc")
        and head.tag_ == "NE"
        and head.head.tag_ in ("NN", "NE")
        and head.head != head
    ):
        head = head.head
    return head.i


def _covering(utterances: list[Utterance], heads: set[int]) -> list[Utterance]:
    """The utterances, with added mentions wherever one of `heads` has none."""
    missing = heads - {
        utterance.sentence.tokens[m.head] for utterance in utterances for m in utterance.mentions
    }
    if not missing:
        return utterances
    result = []
    for utterance in utterances:
        added = [
            mention_at(utterance.sentence, i)
            for i, token in enumerate(utterance.sentence.tokens)
            if token in missing
        ]
        mentions = sorted([*utterance.mentions, *added], key=lambda mention: mention.head)
        if added:
            number_positions(mentions)
        result.append(Utterance(utterance.sentence, mentions) if added else utterance)
    return result
