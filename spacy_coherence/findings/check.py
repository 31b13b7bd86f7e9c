"""The contract of a check: a code, its messages, and a function from a text to suspects."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .analysed import AnalysedText, Place

Cues = dict[str, float]


class Fix(NamedTuple):
    """A replacement for a suspect's words, and the words that it would refer to."""

    replacement: str
    related: Place | None = None


@dataclass
class Suspect:
    """A place that may be at fault.

    A check with learned weights describes it by `cues`. Any other gives the `confidence` itself.
    """

    place: Place
    cues: Cues = field(default_factory=dict)
    confidence: float = 0.0
    fixes: Sequence[Fix] = ()  # best first
    related: Place | None = None  # if the first fix names none
    wording: str = "plain"  # which of the check's messages
    rivals: "Rivals | None" = None


class Rivals(NamedTuple):
    """What the proofreader weighs: words that mean what is written, and others for each fix."""

    own: Sequence[str]
    others: Sequence[Sequence[str]]
    context: range  # of sentences


@dataclass(frozen=True)
class Check:
    """`messages` has templates by language and wording. They may hold {words}, {related}, {fix}
    and {other}, which is the second fix. `lang` is None for a check that suits any language."""

    code: str
    messages: Mapping[str, Mapping[str, str]]
    suspects: Callable[[AnalysedText], Iterable[Suspect]]
    lang: str | None = "de"


class Finding(NamedTuple):
    code: str
    message: str
    place: Place
    related: Place | None
    confidence: float
    replacements: list[str]
