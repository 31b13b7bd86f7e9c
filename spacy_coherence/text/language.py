"""Whether a text is in the pipeline's language."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from .wordlists import ONLY_ENGLISH, ONLY_GERMAN

_OWN_WORDS = {"de": ONLY_GERMAN, "en": ONLY_ENGLISH}
_ARTICLE_AND_NOUN = re.compile(r"(?:^D|(?<!van) d)(?:er|ie|as) [A-ZÄÖÜ][a-zäöüß]")
_WORDS_PER_OWN_WORD = 14
_MOST_NAMES = 0.6
_FOREIGN_SHARE = 0.25
_SAMPLE = 1000  # characters
_FEWEST_LETTERS = 12
# By how much another language must lead, in log odds for the root of the length in bytes.
_LEAD = 2.5


def is_foreign(sentences: Sequence[str], lang: str) -> bool:
    """Whether more than a quarter of the text is in another language.

    Loading the identifier takes longer than scoring a page. It is asked only about sentences that
    lack the function words of `lang`, and so not at all for most texts.
    """
    doubtful = [sentence for sentence in sentences if _is_doubtful(sentence, lang)]
    enough = _FOREIGN_SHARE * sum(map(len, sentences))
    length = sum(map(len, doubtful))
    if length <= enough:
        return False
    sample = doubtful[:: length // _SAMPLE + 1]
    if _lead_of_others(" ".join(sample)[: 2 * _SAMPLE], lang) <= _LEAD:
        return False
    # One English line among short German ones can tip the whole sample.
    foreign = sum(len(s) for s in sample if _lead_of_others(s[:_SAMPLE], lang) > 0)
    return length == sum(map(len, sentences)) or length * foreign > enough * sum(map(len, sample))


def _is_doubtful(sentence: str, lang: str) -> bool:
    words = sentence.lower().split()
    found = sum(map(_OWN_WORDS[lang].__contains__, words))
    if found * _WORDS_PER_OWN_WORD < len(words) and lang == "de":
        found += len(_ARTICLE_AND_NOUN.findall(sentence))
    if found * _WORDS_PER_OWN_WORD >= len(words):
        return False
    # A row of names and numbers, as in sports results, is in no language.
    names = sum(not word[0].isalpha() or word[0].isupper() for word in sentence.split()[1:])
    return names < _MOST_NAMES * len(words)


def _lead_of_others(text: str, lang: str) -> float:
    size = len(text.encode(errors="replace"))
    if size < _FEWEST_LETTERS:
        return 0.0
    ranking = _identifier().rank(text)
    return (ranking[0][1] - dict(ranking)[lang]) / size**0.5


@cache
def _identifier() -> Any:
    """Our own, since the module's shared one can be narrowed to a few languages by anyone."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
