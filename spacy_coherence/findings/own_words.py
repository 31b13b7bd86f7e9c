"""The words that are the writer's to change: no quotation, hashtag, formula or code."""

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
                is_tag = index and sentence.words[index - 1] in ("#", "@")
                if not (quoted[index] or is_tag or index in sentence.opaque):
                    places[word].append((row, index))
    return places
