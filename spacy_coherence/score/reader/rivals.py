"""The words that the reader screens as pronouns, by their spelling alone, and their rival forms.

The reader's weights name `FORMS` by their order, so these tables are frozen with them.
"""

from collections.abc import Sequence

_PERSONAL = ("er sie es", "ihn sie es", "ihm ihr ihnen", "dessen deren")
_POSSESSIVE = tuple(f"sein{ending} ihr{ending}" for ending in ("", "e", "em", "en", "er", "es"))
_RELATIVE = ("der die das", "den die das", "dem der denen")
_DEMONSTRATIVE, _WHICH = (
    (f"{stem}er {stem}e {stem}es", f"{stem}en {stem}e {stem}es", f"{stem}em {stem}er {stem}en")
    for stem in ("dies", "welch")
)
_ROWS = [row.split() for row in (*_PERSONAL, *_POSSESSIVE, *_RELATIVE, *_DEMONSTRATIVE, *_WHICH)]
_ARTICLES = frozenset(" ".join(_RELATIVE).split())
_DETERMINERS = frozenset(" ".join(_DEMONSTRATIVE).split())

FORMS = tuple(sorted({form for row in _ROWS for form in row}))
# Each form's rivals of another gender or number, and the form itself.
CHOICES = {form: sorted({other for row in _ROWS if form in row for other in row}) for form in FORMS}


def pronouns_in(words: Sequence[str]) -> list[int]:
    return [i for i, word in enumerate(words) if word.lower() in CHOICES and _may_refer(words, i)]


def definite_nouns_in(words: Sequence[str]) -> list[int]:
    determiners = _ARTICLES | _DETERMINERS
    return [
        i
        for i, word in enumerate(words)
        if word[:1].isupper()
        and word.lower() not in CHOICES
        and any(other.lower() in determiners for other in words[max(i - 2, 0) : i])
    ]


def _may_refer(words: Sequence[str], index: int) -> bool:
    word = words[index]
    if word.lower() in _ARTICLES:
        return "," in words[max(index - 2, 0) : index]
    if word.lower() in _DETERMINERS and "".join(words[index + 1 : index + 2])[:1].isupper():
        return False
    # Inside a sentence, a capital marks the polite "Sie".
    return (
        word.islower() or index == 0 or not (words[index - 1].isalnum() or words[index - 1] == ",")
    )
