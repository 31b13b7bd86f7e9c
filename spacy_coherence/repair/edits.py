"""The changed texts that suggestions stand for."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

from ..ordering.constituents.rewording import Rewording
from ..results.suggestion import Edit
from ..text.sentence import Sentence


def move_edits(text: str, sentences: Sequence[Span], source: int, target: int) -> list[Edit] | None:
    """Put sentence `source` at index `target`. None where markup is in the way."""
    moving = sentences[source]
    start, end = moving.start_char, moving.end_char
    before = text[sentences[source - 1].end_char : start] if source else None
    after = text[end : sentences[source + 1].start_char] if source + 1 < len(sentences) else None
    # Of the two gaps around the sentence, the one that is no paragraph break goes with it.
    gaps = [
        (gap.count("\n"), side) for side, gap in enumerate((after, before)) if gap and gap.isspace()
    ]
    if not gaps or text[start - 1 : start].strip("\ufeff \n\r\t") or text[end : end + 1].strip():
        return None
    removal = (
        (start - len(before or ""), end, "")
        if min(gaps)[1]
        else (start, end + len(after or ""), "")
    )
    anchor = target if target > source else target - 1
    if anchor < 0:
        return [removal, (sentences[0].start_char, sentences[0].start_char, f"{moving.text} ")]
    place = sentences[anchor].end_char
    return None if text[place : place + 1].strip() else [removal, (place, place, f" {moving.text}")]


def reword(doc: Doc, sentence: Sentence, rewording: Rewording) -> str:
    def text_of(tokens: range) -> str:
        return (
            doc[sentence.tokens[tokens[0]] : sentence.tokens[tokens[-1]] + 1].text if tokens else ""
        )

    front, slot = rewording.front, rewording.slot
    new, old = text_of(front), text_of(rewording.old_front)
    pieces = [
        new[0].upper() + new[1:] if new[1:2] == new[1:2].lower() else new,
        text_of(range(rewording.verb, min(slot, front.start))),
        text_of(range(front.stop, slot)),
        old[0].lower() + old[1:] if rewording.lowers_first else old,
        text_of(range(slot, front.start)),
    ]
    rest = range(max(slot, front.stop), len(sentence))
    gap = " " if sentence.words[rest.start] not in ",.;:" else ""
    return " ".join(filter(None, pieces)) + gap + text_of(rest)
