"""The feature sets of the link network, by the names under which weights know them."""

from ....support.errors import CoherenceError
from . import cues
from . import features as f
from .feature_set import FeatureSet, Summary

FEATURE_SETS: dict[str, FeatureSet] = {}


def register(features: FeatureSet) -> FeatureSet:
    FEATURE_SETS[features.name] = features
    return features


def feature_set(name: str) -> FeatureSet:
    if name not in FEATURE_SETS:
        raise CoherenceError(
            f"The weights read the feature set '{name}', which this release does not have. "
            "Upgrade spacy-coherence."
        )
    return FEATURE_SETS[name]


_PAIRS = (
    f.matches(f.same, f.rare, f.part, f.near),
    f.transitions,
    f.vector_cosines,
    f.agreement,
    f.time,
)

LINK_V1 = register(
    FeatureSet(
        "link.v1",
        (cues.words, cues.opener, cues.fields, cues.time, cues.pronouns, cues.names, cues.entities),
        (*_PAIRS, f.mean_vectors, Summary(_PAIRS), f.sizes),
    )
)

_TOPIC_PAIRS = (f.matches(f.on_topic), f.topic_cosines)
LINK_V2 = register(
    LINK_V1.extended("link.v2", *_TOPIC_PAIRS, f.topic_vectors, Summary(_TOPIC_PAIRS))
)

# For the profiles of `surface.py`.
_SURFACE_PAIRS = (f.matches(f.same, f.rare), f.transitions, f.agreement, f.time, f.topic_cosines)
SURFACE_V1 = register(
    FeatureSet(
        "surface.v1",
        (cues.words, cues.opener, cues.fields),
        (*_SURFACE_PAIRS, f.topic_vectors, Summary(_SURFACE_PAIRS), f.sizes),
    )
)
