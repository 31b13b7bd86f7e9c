"""Which sentences of a text are not in the pipeline's language."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from ..german.wordlists import ONLY_ENGLISH, ONLY_GERMAN

_OWN_WORDS = {"de": ONLY_GERMAN, "en": ONLY_ENGLISH}
_OTHER_WORDS = {"de": ONLY_ENGLISH, "en": ONLY_GERMAN}
_ARTICLE_AND_NOUN = re.compile(r"(?:^D|(?<!van) d)(?:er|ie|as) [A-ZÄÖÜ][a-zäöüß]")
_QUOTATION = re.compile(r'[„“"»«][^„“”"»«]*+[“”"»«]?')
_WORDS_PER_OWN_WORD = 14
_MOST_NAMES = 0.6
_DOUBTFUL_SHARE = 0.25
_LONG_RUN = 30  # words
_SHORTEST_RUN = 5
_SAMPLE = 2000  # characters
_FEWEST_LETTERS = 12
# By how much another language must lead, in log odds for the root of the length in bytes.
_LEAD = 2.5


def foreign_runs(sentences: Sequence[str], lang: str) -> Iterator[range]:
    """The indices of each run of sentences in another language.

    Loading the identifier takes longer than scoring a page. It is asked only about runs that lack
    the function words of `lang` and give a further reason, and so not at all for most texts.
    """
    if lang not in _OWN_WORDS:
        return
    sentences = list(map(_own_part, sentences))
    groups = groupby(range(len(sentences)), lambda row: _has_own_words(sentences[row], lang))
    runs = [list(rows) for is_own, rows in groups if not is_own]
    texts = [" ".join(sentences[r] for r in run if not _is_names(sentences[r])) for run in runs]
    is_doubtful = sum(map(len, texts)) > _DOUBTFUL_SHARE * sum(map(len, sentences))
    for run, text in zip(runs, texts, strict=True):
        words, is_all = text.lower().split(), len(run) == len(sentences)
        is_telling = len(words) > _LONG_RUN or not _OTHER_WORDS[lang].isdisjoint(words)
        if not (is_doubtful or is_telling) or (len(words) < _SHORTEST_RUN and not is_all):
            continue
        odds = _odds(text)
        other = max(odds, key=odds.__getitem__, default=lang)
        if odds and odds[other] - odds[lang] > _LEAD:
            # A short sentence of our own may stand beside the foreign ones.
            first = _first_in(other, lang, sentences, run)
            last = _first_in(other, lang, sentences, run[::-1])
            if first is not None and last is not None:
                yield range(first, last + 1)


def likeliest_other(text: str, lang: str) -> str:
    return next(code for code, _ in _identifier().rank(text[:_SAMPLE]) if code != lang)


def _first_in(other: str, lang: str, sentences: Sequence[str], rows: list[int]) -> int | None:
    def is_foreign(row: int) -> bool:
        odds = _odds(sentences[row])
        return odds[other] > odds[lang] if odds else len(rows) == len(sentences)

    return next(filter(is_foreign, rows), None)


def _own_part(sentence: str) -> str:
    """What a sentence quotes may be in any language."""
    frame = _QUOTATION.sub("", sentence)
    return frame if any(map(str.isalpha, frame)) else sentence


def _has_own_words(sentence: str, lang: str) -> bool:
    words = sentence.lower().split()
    found = sum(map(_OWN_WORDS[lang].__contains__, words))
    if found * _WORDS_PER_OWN_WORD < len(words) and lang == "de":
        found += len(_ARTICLE_AND_NOUN.findall(sentence))
    return found * _WORDS_PER_OWN_WORD >= len(words)


def _is_names(sentence: str) -> bool:
    """A row of names and numbers, as in sports results, is in no language."""
    words = sentence.split()
    names = sum(not word[0].isalpha() or word[0].isupper() for word in words[1:])
    return names >= _MOST_NAMES * len(words)


def _odds(text: str) -> dict[str, float]:
    """Empty for a text that is too short to tell."""
    text = text[:_SAMPLE]
    size = len(text.encode(errors="replace"))
    ranking = _identifier().rank(text) if size >= _FEWEST_LETTERS else ()
    return {code: odds / size**0.5 for code, odds in ranking}


@cache
def _identifier() -> Any:
    """Our own, since the module's shared one can be narrowed to a few languages by anyone."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
