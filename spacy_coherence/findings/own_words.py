"""The words that are the writer's to change: not quoted, and no stand-in for a formula or code."""

from collections import defaultdict

from .analysed import AnalysedText, Place


def is_own(text: AnalysedText, place: Place) -> bool:
    row, start, end = place
    sentence = text.sentences[row]
    is_quoted = sentence.kind == "quotation" or text.quoted[row][start]
    return not is_quoted and sentence.opaque.isdisjoint(range(start, end))


def own_words(text: AnalysedText) -> dict[str, list[tuple[int, int]]]:
    """For each such word, the sentence and the index of its uses."""
    places = defaultdict(list)
    for row, (sentence, quoted) in enumerate(zip(text.sentences, text.quoted, strict=True)):
        if sentence.kind != "quotation":
            for index, word in enumerate(sentence.words):
                if not quoted[index] and index not in sentence.opaque:
                    places[word].append((row, index))
    return places
