"""The contract of a check: a code, its messages, and a function from a text to suspects."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .analysed import AnalysedText, Place

Cues = dict[str, float]


class Fix(NamedTuple):
    """A replacement for a suspect's words, and the words that it would refer to."""

    replacement: str
    related: Place | None = None
    prior: float = 0.0  # its log-chance, which the proofreader adds to its own


@dataclass
class Suspect:
    """A place that may be at fault.

    A check with learned weights describes it by `cues`. Any other gives the `confidence` itself.
    Suspects that overlap, or that have one of their `signs` in common, are one fault.
    """

    place: Place
    cues: Cues = field(default_factory=dict)
    confidence: float = 0.0
    fixes: Sequence[Fix] = ()  # best first
    related: Place | None = None  # if the first fix names none
    wording: str = "plain"  # which of the check's messages
    signs: Collection[Hashable] = ()
    floor: float = 0.0  # a least confidence for this one, above its check's


class Probe(NamedTuple):
    """A gap for the proofreader. The words in `own` fill it as the text does, and each group in
    `rivals` as one of the fixes would."""

    before: list[str]
    after: list[str]
    own: Sequence[str]
    rivals: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Check:
    """`messages` has templates by language and wording. They may hold {words}, {related}, {fix}
    and {other}, which is the second fix. `lang` is None for a check that suits any language.

    With `probe`, the proofreader has a say on each suspect.
    """

    code: str
    messages: Mapping[str, Mapping[str, str]]
    suspects: Callable[[AnalysedText], Iterable[Suspect]]
    lang: str | None = "de"
    probe: Callable[[AnalysedText, Suspect], Probe] | None = None


class Finding(NamedTuple):
    code: str
    message: str
    place: Place
    related: Place | None
    confidence: float
    replacements: list[str]


def deletion(text: AnalysedText, row: int) -> list[Fix]:
    """The fix that deletes a sentence, unless a quotation would lose one of its marks."""
    return [Fix("")] if text.quoted[row][0] == text.quoted[row][-1] else []
