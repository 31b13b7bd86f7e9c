"""The JSON routes' requests and replies, as the OpenAPI description shows them."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from .limits import MOST_CHARACTERS, MOST_ORDERS, MOST_SENTENCES


class TextRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(
        description=f"Plain text or Markdown, of up to {MOST_CHARACTERS:,} characters.",
        examples=["Die Ministerin kam nach Kiel. Er sprach dort über die Werft."],
    )
    messages: Literal["de", "en"] | None = Field(None, description="By default the server's.")
    min_confidence: float | None = Field(None, ge=0, le=1, description="By default the server's.")


class OrderRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sentences: list[str] | None = Field(None, description=f"Up to {MOST_SENTENCES}.")
    text: str | None = Field(None, description="Running text, in the place of `sentences`.")
    k: int = Field(1, ge=1, le=MOST_ORDERS, description="How many orders to give.")
    search: Literal["auto", "beam", "greedy"] = "auto"

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.sentences is None) == (self.text is None):
            raise ValueError("give either 'sentences' or 'text'")
        return self


class Range(BaseModel):
    """Offsets count code points."""

    start: int
    end: int


class Note(BaseModel):
    start: int | None
    end: int | None
    code: str
    message: str


class Paragraph(Range):
    score: float | None


class Link(BaseModel):
    before: int
    after: int
    score: float
    is_weak: bool
    crosses_paragraph: bool
    boundary: float | None = None
    entities: list[int]
    reasons: list[Note]


class Mention(Range):
    sentence: int
    kind: str
    field: str | None
    role: str
    case: str | None
    in_pp: bool
    position: int


class Entity(BaseModel):
    name: str
    mentions: list[Mention]


class Occurrence(Range):
    replacements: list[str]


class Finding(Range):
    code: str
    message: str
    related: Range | None
    confidence: float
    replacements: list[str]
    also: list[Occurrence] = Field([], description="Its further places. Absent if there are none.")


class Cause(Range):
    code: str


class Result(BaseModel):
    """As `Coherence.to_dict()`."""

    format: int
    weights: str | None
    score: float | None
    scores: dict[str, float]
    sentences: list[Range]
    paragraphs: list[Paragraph]
    links: list[Link]
    entities: list[Entity]
    warnings: list[Note]
    coverage: float
    findings: list[Finding]
    cause: Cause | None = Field(None, description="Where a low score comes from. May be absent.")


class Edit(Range):
    text: str


class Suggestion(Range):
    kind: Literal["move", "reword"]
    gain: float
    message: str
    edits: list[Edit]


class Order(BaseModel):
    indices: list[int]
    sentences: list[str]
    score: float
    exact: bool


class Document(BaseModel):
    text: str


class Problem(BaseModel):
    detail: str = Field(description="The cause, and the fix.")
