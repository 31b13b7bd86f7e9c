"""The changed texts that suggestions stand for."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

from ...ordering.constituents.rewording import Rewording
from ...text.rewriting import Rewriter, common_start
from ...text.sentence import Sentence
from ...text.tidy import Tidied
from ..results.suggestion import Edit


def move_edits(
    tidied: Tidied, sentences: Sequence[Span], source: int, anchor: int, is_before: bool
) -> list[Edit] | None:
    """Put sentence `source` before or after sentence `anchor`. None where markup is in the way."""
    text, rewriter = tidied.original, Rewriter(tidied)
    moving = sentences[source]
    start, end = moving.start_char, moving.end_char
    before = text[sentences[source - 1].end_char : start] if source else ""
    after = text[end : sentences[source + 1].start_char] if source + 1 < len(sentences) else ""
    # Of the two gaps around the sentence, the one that is no paragraph break goes with it.
    gaps = [(gap.count("\n"), side) for side, gap in enumerate((after, before)) if gap.isspace()]
    is_apart = not (text[start - 1 : start].strip("\ufeff \n\r\t") or text[end : end + 1].strip())
    if not (gaps and is_apart and rewriter.can_take_out(start, end)):
        return None
    removal = (start - len(before), end, "") if min(gaps)[1] else (start, end + len(after), "")
    if is_before:
        place, new = sentences[anchor].start_char, f"{moving.text} "
        is_free = rewriter.is_free_before(place)
    else:
        place, new = sentences[anchor].end_char, f" {moving.text}"
        is_free = rewriter.is_free_after(place) and not text[place : place + 1].strip()
    return [removal, (place, place, new)] if is_free else None


def keeps_markup(tidied: Tidied, sentence: Span, new: str) -> bool:
    """Whether the words that a rewording shifts stand in the text just as they are read."""
    start = sentence.start_char
    end = sentence.end_char - common_start(sentence.text[::-1], new[::-1])
    is_verbatim = tidied.between(start, end).split() == tidied.original[start:end].split()
    is_cut = end < sentence.end_char and not tidied.between(end, end + 1)
    return is_verbatim and not is_cut and Rewriter(tidied).is_free_before(start)


def reword(doc: Doc, sentence: Sentence, rewording: Rewording) -> str:
    def text_of(words: range) -> str:
        tokens = sentence.tokens[words.start : words.stop]
        return doc[tokens[0] : tokens[-1] + 1].text if tokens else ""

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
