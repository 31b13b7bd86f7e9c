"""What the checks of topic share. The score finds stray sentences and seams, and they read that."""

from scipy.special import expit, logit

from ..entities.detectors.openers import connective_of
from ..entities.mention import ANAPHORS
from ..german.lexicon import TIME_NOUNS
from ..score.models.utterance import Utterance
from .check import MIN_CONFIDENCE

# A writer may digress on purpose.
_CEILING = 0.8
# In log-odds: how far below its threshold a place is still reported, if the user asks for it.
DOUBTFUL = 1.3


def confidence_at(excess: float) -> float:
    """From how far the log-odds lie above their threshold, at which a finding is just shown."""
    return _CEILING * float(expit(excess + logit(MIN_CONFIDENCE / _CEILING)))


def points_back(utterance: Utterance) -> bool:
    """Whether it is tied to what came before by a pronoun or an opening connective."""
    sentence = utterance.sentence
    mentions = [m for m in utterance.mentions if m.kind != "participant"]
    leading = mentions[:1] + [m for m in mentions if m.role == "subj"][:1]
    is_anaphoric = sentence.tags[0] == "PDS" or any(
        m.kind in ANAPHORS and m.key != "es" for m in leading
    )
    has_demonstrative = any(
        m.determiner == "demonstrative" and m.key not in TIME_NOUNS for m in utterance.mentions
    )
    return is_anaphoric or has_demonstrative or connective_of(utterance) is not None
