"""Whether a sentence needs a citation as one of its words."""

import re

_LEADS_TO_NAME = re.compile(
    r"\b(?:[Ii]n|[Nn]ach|[Ll]aut|[Gg]emäß|[Ss]iehe|[Ww]ie|[Bb]ei|von|dass)\s$"
)
_SENTENCE_START = re.compile(r"(?:^|[a-zäöüß]{4}[.!?]\s+)$")
_VERB = re.compile(r"[ ~\r\n]+[a-zäöü]{3}")
REACH = 20  # characters on either side that decide it


def is_word(before: str, after: str) -> bool:
    """It is one in "Laut [3] gilt das" and "[3] zeigt das", and none in "Das gilt [3]"."""
    before = before[-REACH:]
    return bool(
        _LEADS_TO_NAME.search(before) or (_SENTENCE_START.search(before) and _VERB.match(after))
    )
