"""The contract of a check. Each has one file in `checks/`, with all that is its own."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..text.blocks import Edit
from .analysed import AnalysedText, Place
from .injection import Injector

Cues = dict[str, float]
HeadingFix = Callable[[str], Iterable[Edit]]  # what a fix also changes in these words
MIN_CONFIDENCE = 0.5  # of a finding that is shown by default


class Fix(NamedTuple):
    """A replacement for a suspect's words, and one for each of its places in `also`."""

    replacement: str
    also: Sequence[str] = ()


@dataclass
class Suspect:
    """A place that may be at fault.

    A learned check describes it by `cues`. Any other gives the `confidence` itself.
    Suspects that overlap, or that have one of their `signs` in common, are one fault.
    """

    place: Place
    cues: Cues = field(default_factory=dict)
    confidence: float = 0.0
    fixes: Sequence[Fix] = ()  # best first
    related: Place | None = None
    wording: str = "plain"  # which of the check's messages
    signs: Collection[Hashable] = ()
    hint: str = ""  # for the message: what might mend it, but is too unsure to be a fix
    also: Sequence[Place] = ()  # further places of the same fault
    in_heading: HeadingFix | None = None  # for a suspect with one fix


class Example(NamedTuple):
    """A text with the fault in square brackets, and the first replacement if there is one."""

    marked: str
    replacements: Sequence[str] = ()
    related: str | None = None

    @property
    def text(self) -> str:
        return self.marked.replace("[", "").replace("]", "")

    @property
    def words(self) -> str:
        return self.marked[self.marked.index("[") + 1 : self.marked.index("]")]


@dataclass(frozen=True)
class Learning:
    """How a check learns the weights of its cues, from real texts and from faults put into them.

    Raise `version` when a cue changes its meaning. Weights for another version are never used.
    """

    version: int
    inject: Injector
    false_alarms: float  # allowed in 10,000 untouched words
    faults: int  # from each source
    per_text: int = 2
    texts: int = 400  # from each source
    strength: float = 0.3
    rate: float = 0.1  # the share of real texts that have the fault, of those that can
    ceiling: float = 0.85  # no confidence is higher, as a writer may mean what looks like a fault


Suspects = Callable[[AnalysedText], Iterable[Suspect]]


@dataclass(frozen=True)
class Check:
    """`messages` has templates by language and wording. They may hold {words}, {related}, {fix},
    {hint}, and {count}, the number of places. `lang` is None for a check that suits any language.
    """

    code: str
    messages: Mapping[str, Mapping[str, str]]
    suspects: Suspects
    lang: str | None = "de"
    titles: Mapping[str, str] = field(default_factory=dict)  # by language
    is_default: bool = True
    example: Example | None = None
    learning: Learning | None = None

    def title(self, language: str) -> str:
        return self.titles.get(language, self.code)

    @property
    def weights_name(self) -> str:
        return f"{self.code}.v{self.learning.version if self.learning else 0}"


class Finding(NamedTuple):
    """`also` has each further place with its own replacements, one for each of `replacements`."""

    code: str
    message: str
    place: Place
    related: Place | None
    confidence: float
    replacements: list[str]
    also: list[tuple[Place, list[str]]]
    in_heading: HeadingFix | None = None
