"""Where the sentences of a German paragraph begin, from its characters alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..german.wordlists import (
    ABBREVIATIONS,
    ALSO_WORDS,
    AUXILIARIES,
    CONJUNCTIONS,
    COUNTED,
    DETERMINERS,
    LEADING_ABBREVIATIONS,
    MONTH_FORMS,
    OPENERS,
    PREPOSITIONS,
)
from .lines import EMOJI, QUOTES
from .missing_stops import unmarked_starts

_EMOJIS = rf"(?:[{EMOJI}][\ufe0f\u200d]*+|(?<!\S)[:;]-?[()DP](?!\w))"
_CANDIDATE = re.compile(
    rf"(?=[.!?…:;{EMOJI}])(?:(?P<stop>[.!?…]++(?: \.(?!\w))*+)|{_EMOJIS})"
    # In tokenised text a closing mark stands apart.
    rf"(?P<closers>(?:[{QUOTES})\]]| [)\]“”](?!\S))*+)(?: ?{_EMOJIS})*+(?P<space>\s*+)"
)
_FOLLOWING = re.compile(rf"[{QUOTES}(\[–—\-*#@¿¡…. ]{{0,6}}+(?P<word>[^\W_]++|[§$€])(?P<rest>.?)")
_LAST_WORD = re.compile(r"[\w.]*")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,4}\.)+(?!(?:de|at|ch|eu|com|org|net|pdf|txt)$)[^\W\d_]{1,3}")
_ABBREVIATED = re.compile(r"[^aeiouyäöü]+|.*(?:str|[bdfgkmnpstz]l|wiss|gesch)")
_ROMAN = re.compile(r"(?=.)X{0,3}(?:IX|IV|V?I{0,3})")
_SHORT_DATE = re.compile(r"\d\d?\.\d\d?")
_WHOLE_WORD = re.compile(r".+(?:[aeiu]|e[nrmtl]|ung|eit|ich|cht|ion|aft)|ist|hat|war|wird|sind")
_YEAR_AND_VERB = re.compile(r"(?:1\d|20)\d\d [a-zäöü]{3}")
_NOUN_AND_VERB = re.compile(
    r"[A-ZÄÖÜ][\w-]{2,40} (?P<verb>(?!ge\w{4})[a-zäöüß]{1,20}(?:t|en|nd|rd)) (?!und )\w"
)
_PART_OF_ADDRESS = re.compile(r"[/@_\\=]|www\.|\w\(")
_BRACKETS = re.compile(r"\([^()]{1,200}\)")
_REACH = 60  # characters that a decision looks back and ahead


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of one paragraph of running text, without the space between them."""
    cuts = [0, *sentence_starts(paragraph), len(paragraph)]
    return [sentence for a, b in pairwise(cuts) if (sentence := paragraph[a:b].strip())]


def sentence_starts(paragraph: str) -> Iterator[int]:
    """The offset of each sentence but the first."""
    for start, end in pairwise([0, *_marked_starts(paragraph), len(paragraph)]):
        if start:
            yield start
        yield from (start + offset for offset in unmarked_starts(paragraph[start:end]))


def _marked_starts(paragraph: str) -> Iterator[int]:
    brackets = _BRACKETS.finditer(paragraph)
    bracket = next(brackets, None)
    for end in _CANDIDATE.finditer(paragraph):
        following = _FOLLOWING.match(paragraph, end.end(), end.end() + _REACH)
        before = paragraph[max(end.start() - _REACH, 0) : end.start()]
        if not following or not before.strip():
            continue
        while bracket and bracket.end() <= end.end():
            bracket = next(brackets, None)
        aside = bracket[0] if bracket and bracket.start() < end.start() else ""
        if aside and not (_is_opener(following) and _is_sentence_case(aside)):
            continue
        if _ends_sentence(before, end, following):
            yield end.end()


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after `word` may be its own."""
    lower = word.lower()
    return (
        len(word) == 1
        or lower in ABBREVIATIONS
        or lower in LEADING_ABBREVIATIONS
        or lower in ALSO_WORDS
        or bool(not word.isupper() and _ABBREVIATED.fullmatch(lower))
    )


def _is_sentence_case(bracket: str) -> bool:
    return bracket[-2] in ".!?" and bracket[1].isupper()


def _is_opener(following: re.Match[str]) -> bool:
    word = following["word"]
    return word.istitle() and word.lower() in OPENERS and following["rest"] not in ("-", ".")


def _ends_sentence(before: str, end: re.Match[str], following: re.Match[str]) -> bool:
    stop, word = end["stop"], following["word"]
    if not stop:
        return _ends_at_emoji(before, following)
    if not end["space"] and not _is_glued(before, end, following):
        return False
    if stop == ".":
        return _ends_at_full_stop(before, following, is_closed=bool(end["closers"]))
    if word.islower():
        # Only a writer who uses no capitals goes on like this after a question.
        return stop[-1] in "!?" and not end["closers"] and before.islower() and len(before) > 15
    if before[-1] in "([":
        return False
    is_sure = stop[-1] in "!?" and ")" not in end["closers"]
    if is_sure and end["closers"] and end.string[end.end()] in "(–—-":
        return False
    return _is_opener(following) or (is_sure and before.split()[-1] != "Yahoo")


def _ends_at_emoji(before: str, following: re.Match[str]) -> bool:
    last = before.split()[-1].lower()
    if last[-1] in ",:;" or last in DETERMINERS or last in CONJUNCTIONS:
        return False
    ahead = following.string[following.end() : following.end() + _REACH].split()
    has_clause = len(ahead) > 1 and ahead[0][-1].isalpha() and ahead[0] not in CONJUNCTIONS
    return _is_opener(following) or (following["word"][0].isupper() and has_clause)


def _is_glued(before: str, end: re.Match[str], following: re.Match[str]) -> bool:
    """Tell a forgotten space from the stop in an address, a file's name or a piece of code."""
    if following.start("word") != end.end() or not following["word"].istitle():
        return False
    if before[-1].isspace():
        return _is_opener(following)
    ahead = end.string[end.end() : end.end() + _REACH].split()[0]
    if _PART_OF_ADDRESS.search(before.split()[-1] + end[0] + ahead):
        return False
    return _is_opener(following) or (
        (before[-3:].islower() or before[-4:].isdigit())
        and len(following["word"]) > 2
        and following["rest"] in (" ", ",", "-")
    )


def _ends_at_full_stop(before: str, following: re.Match[str], is_closed: bool) -> bool:
    match = _LAST_WORD.match(before[::-1])
    last = match[0][::-1].lstrip(".") if match else ""
    word, lower = following["word"], last.lower()
    earlier = before[: len(before) - len(last)]
    is_opener = _is_opener(following)
    if lower in LEADING_ABBREVIATIONS and lower not in ALSO_WORDS and not last.isupper():
        return is_opener and (is_closed or lower in ("fr", "st"))
    if (last.isdecimal() and len(last) < 4) or _SHORT_DATE.fullmatch(last):
        return _ends_at_number(earlier, following) or _ends_at_date(last, earlier, following)
    if _is_abbreviated_here(last, earlier, following):
        return is_opener
    if word[0].islower() and word.islower():
        return not is_closed and bool(_WHOLE_WORD.fullmatch(lower) or _is_careless(before))
    return True


def _is_careless(before: str) -> bool:
    return before.islower() and len(before) > 15


def _is_abbreviated_here(last: str, earlier: str, following: re.Match[str]) -> bool:
    lower, word = last.lower(), following["word"]
    if (len(last) == 1 and last.isalpha()) or _DOTTED.fullmatch(last) or _ROMAN.fullmatch(last):
        # A unit after its number is written without a stop, and so is a short address.
        return not (last in "mglsh" and earlier[-2:-1].isdigit() and word.istitle() and word[1:])
    if not last.isalpha() or last.isupper():
        return False
    if lower in ALSO_WORDS:
        is_year = _YEAR_AND_VERB.match(following.string, following.start("word"))
        return (not word[0].isupper() and not is_year) or following["rest"] == "."
    if lower in ("km", "kg", "cm", "mm", "ml", "qm", "kwh", "gmbh", "pkw", "lkw", "kfz"):
        return False
    return lower in ABBREVIATIONS or bool(_ABBREVIATED.fullmatch(lower))


def _ends_at_date(date: str, earlier: str, following: re.Match[str]) -> bool:
    """After "endet am 30.09.", a noun with its verb opens a sentence."""
    clause = _NOUN_AND_VERB.match(following.string, following.start("word"))
    is_late = len(earlier.rpartition(". ")[2].split()) > 2
    return (
        "." in date
        and is_late
        and clause is not None
        and clause["verb"] not in OPENERS - AUXILIARIES
    )


def _ends_word(word: str) -> bool:
    return len(word) > 5 and not (word[-1] == "." and is_abbreviation(word[:-1]))


def _ends_at_number(earlier: str, following: re.Match[str]) -> bool:
    """Tell "in Zimmer 12. Anträge" from "am 12. Mai"."""
    word, words = following["word"], earlier.split()
    if not words or (words[-1][-1] in ".!?:" and earlier[-1].isspace() and _ends_word(words[-1])):
        return False  # the number of an item
    if _is_opener(following):
        return True
    if not word[0].isupper() or word.lower() in MONTH_FORMS:
        return False
    if earlier[-1] in ":,":
        return True  # a result, a time or a decimal
    previous = words[-1].lstrip(QUOTES + "(")
    if word.lower() in COUNTED or previous.lower() in DETERMINERS or not previous:
        return False
    if previous in ("und", "oder", "bis", "-", "–"):
        return len(words) > 1 and words[-2][-1].isdigit()
    if previous.lower() in PREPOSITIONS:
        return previous in ("auf", "um", "über", "unter", "gegen", "bei", "zu")
    return (previous[0].isupper() and previous[-1] != ",") or previous in (
        "§",
        "ist",
        "war",
        "sind",
    )
