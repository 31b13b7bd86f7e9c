"""Listings, references, captions and title pages that their writer left as ordinary paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from ..german.wordlists import AUXILIARIES, DETERMINERS, OPENERS
from .blocks import SCORED, Block, Kind
from .boundaries import split_sentences
from .lines import QUOTES, breaks_off, looks_like_heading

_CAPTION = re.compile(
    r"[*_(]{0,3}(?:(?:Abbildung|Abb\.?|Tabelle|Tab\.|Listing|Quell(?:text|code)|Code(?:beispiel)?"
    r"|Grafik|Diagramm|Schaubild|Bild|Foto|Formel|Figure|Fig\.|Table)\s?[A-Z]?\d{1,3}+"
    rf"(?:[.\-–‑]\d{{1,3}}+){{0,3}}+[a-z]?[*_]{{0,2}}(?:\s?:|\s[-–—]\s|\.?\s+[A-ZÄÖÜ{QUOTES}]|\.?$)"
    r"|(?:Bild)?[Qq]uellen?[*_]{0,2}:\s|Table:\s|:\s\S)"
)
_FORMULA = re.compile(
    r"(?:\$\$(?:[^$]|\$(?!\$))++\$\$|\$[^$]++\$|\\\[.*\\\]|\\begin\{.*\\end\{[\w*]+\})"
    r"[\s.,;]*+(?:\{#[^{}]*+\}|\(\d[\d.]*+\))?",
    re.DOTALL,
)
_CONTENTS_ENTRY = re.compile(r"(?:\.{4}|(?:\. ){3}\.|…{2}|\t)\s?(?:\d{1,3}|[IVXivx]{1,5})$")
_NUMBERED_TITLE = re.compile(r"\d\d?(?:\.\d\d?){1,4}\.? [A-ZÄÖÜ][^.]{1,100}")
_BOLD_TITLE = re.compile(r"\*\*[^*.!]{1,100}(?:[?:]\*\*|\*\*:)")
_DECLARATION = re.compile(r"erklärung|versicherung", re.IGNORECASE)
_DECLARES = re.compile(r"\b(?:erklär|versicher|bestätig)e\b|\bhiermit\b", re.I)
_OWN_WORK = re.compile(r"ständig|fremde\s+Hilfe|ides\s*[sS]tatt")
_WORK = re.compile(r"arbeit\b|thesis|dissertation|verfasst|angefertigt", re.IGNORECASE)
_OF_DECLARATIONS = re.compile(
    r"Hilfsmittel|Quellen|kenntlich|gekennzeichnet|entnommen|Prüfung|veröffentlicht|eingereicht"
    r"|vorgelegt|Plagiat|Täuschung|Unterschrift"
)
_STATEMENT = re.compile(
    r"(?:[\w\]) ](?:[-+*/:]?=|\+\+|--)|\w\(|^(?:return|break|import|int|void|var|float|bool)\b)"
    r"[^;]{0,200}+;(?:\s*+(?://|/\*).*)?$"
    r"|(?:\)|\belse|\bdo|\btry|\bclass \w+|=) ?\{(?:\s*+//.*)?$|^[{}][\s});,]*+(?:else.*|//.*)?$"
    r"|^(?:#include ?[<\"]|#define \w|//|/\*|<\?php|from [\w.]+ import \w)"
    r"|^(?:import [a-z][\w.]*+(?: as \w+)?$)"
    r"|^(?:def \w+\(|class \w+[(:]|(?:if|elif|while|for) [^äöüß]{0,200}:$|(?:else|try):$)"
    r"|^\{ ?\"\w+\":|^(?:public|private|protected):$"
    r"|^(?:if|for|while|switch) ?\(|^[a-z_][\w.\[\]]*+ ?[-+*/:]?= ?\S|^[a-z_][\w.]*+\(.*\)$"
)
_SIGN_OF_CODE = re.compile(r"[=;{}(#/:]|import ")
_RUNNING_WORDS = re.compile(r"(?:(?<!\S)[^\W\d_]{2,},? ){5}")
_COMMENT_OR_STRING = re.compile(r"(?://|/\*|\s#).*|[\"„“][^\"“”]*+[\"“”]")
_REFERENCES_HEADING = re.compile(
    r"[\W\d_]*+(?:[IVX]+\.? )?(?:(?:Verwendete|Weiterführende|Zitierte) )?"
    r"(?:(?:Literatur|Quellen)- und )?(?:(?:Primär|Sekundär|Internet|Online-?|Bild|Abbildungs)?"
    r"(?:literatur|quellen?)(?:verzeichnis|angaben|nachweise?|liste)?|Bibliogra(?:ph|f)(?:ie|y)"
    r"|Referenzen|References|Einzelnachweise|Abbildungsverzeichnis)(?: und \w+)?[\W_]*+",
    re.IGNORECASE,
)
_NAME = r"[A-ZÄÖÜ][\w'’-]{1,30}+"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_AUTHOR = re.compile(
    rf"(?:\[[^\]]{{1,20}}\]:?\s)?(?:(?:von|van|de) )?{_NAME}(?: {_NAME})?, (?:{_NAME}|[A-ZÄÖÜ]\.)"
    rf"(?:[ ,;/&-]{{0,3}}(?:{_NAME}|[A-ZÄÖÜ]\.|und|von|van|de"
    r"|et al\.|u\. ?a\.|\(Hr?s?g\.?\))){0,30}+"
    rf"(?:(?P<year>,? ?\((?:{_YEAR}|o\. ?J\.)[^()]{{0,20}}\)[.:,])|[:.,]|(?<=\.) )"
)
_IMPRINT = re.compile(
    rf"\b(?:ISBN|DOI|doi)\b|\bIn: |\(Hr?s?g\.?\)|\bAufl(?:\.|age,)|\b(?:[Aa]b|[Aa]uf)gerufen am"
    rf"|Zugriff|\bS\. ?\d+ ?[-–] ?\d+\.?$"
    rf"|[.,] {_NAME}(?: am Main| a\. ?M\.|/\w+\.?)?: {_NAME}(?: \S+){{0,3}}\.?$"
    rf"|[.,] {_NAME}(?: \S+){{0,2}},? {_YEAR}(?:, S\. .{{1,12}})?\.?$"
)
_SOURCE = re.compile(rf"\b{_YEAR}\b|https?://|www\.|\bS\. ?\d")
_ASIDE = re.compile(r"\([^()]*+\)")
_TITLE_PAGE = re.compile(
    r"Matrikel|Matr\.|(?:vorgelegt|eingereicht|verfasst) (?:von|am|bei)|zur Erlangung"
    r"|(?:Betreuer|[Gg]utachter|[Pp]rüfer|Dozent|Verfasser|Fachlehrer|Kursleiter)(?:/?in)?:"
    r"|Abgabe(?:datum|termin| am|:)|Betreuende|Schuljahr:? \d|semester \d|(?:Fach|Bachelor|Master"
    r"|Haus|Seminar|Diplom|Matura)arbeit\b",
)
_SENTENCE_END = re.compile(r"[a-zäöüß]{3}[.!?](?!\S)")
_IN_LABELS = ("der", "des", "und", "zum", "zur", "im")
_LONGEST_CAPTION = 400
_LONGEST_REFERENCE = 700
_LONGEST_CODE_LINE = 300
_TITLE_PAGE_BLOCKS = 50
_PROSE_WORDS = 25


def classified(blocks: Sequence[Block], texts: Sequence[str]) -> list[Block]:
    """The blocks with the kinds that their `texts` show. A lone line is meant to be read."""
    if len(blocks) == 1 and "\n" not in texts[0]:
        return list(blocks)
    kinds = [
        _own_kind(text) or block.kind if block.kind in SCORED else block.kind
        for block, text in zip(blocks, texts, strict=True)
    ]
    _mark_labels(kinds, texts)
    _mark_listings(kinds, texts)
    _mark_references(kinds, texts)
    _mark_declaration(kinds, texts)
    _mark_title_page(kinds, texts)
    inferred: list[Kind] = [
        "heading" if kind in SCORED and looks_like_heading(text) else kind
        for kind, text in zip(kinds, texts, strict=True)
    ]
    if texts and breaks_off(texts[-1]):
        inferred[-1] = kinds[-1]
    # Where nothing has a full stop, the lack of one marks no heading.
    has_prose = any(kind in SCORED for kind in inferred)
    return [
        b._replace(kind=k) for b, k in zip(blocks, inferred if has_prose else kinds, strict=True)
    ]


def is_formula(text: str) -> bool:
    return bool(_FORMULA.fullmatch(text))


def is_caption(text: str) -> bool:
    return len(text) < _LONGEST_CAPTION and bool(_CAPTION.match(text))


def _own_kind(text: str) -> Kind | None:
    if is_caption(text):
        return "caption"
    if is_formula(text):
        return "formula"
    if _CONTENTS_ENTRY.search(text[-20:]):
        return "front"
    if _NUMBERED_TITLE.fullmatch(text) or _BOLD_TITLE.fullmatch(text):
        return "heading"
    if len(text) < _LONGEST_REFERENCE and _is_reference(" ".join(text.split())):
        return "reference"
    if _SIGN_OF_CODE.search(text):
        lines = text.splitlines()
        if 2 * sum(_is_statement(line.strip()) for line in lines) >= len(lines):
            return None if _has_running_words(text) else "code"
    return None


def _is_label(text: str) -> bool:
    """Such as "Aussehen:" or "Ziel der Arbeit:"."""
    if len(text) > 60 or not text.endswith(":"):
        return False
    words = text.split()
    is_nominal = all(word[0].isupper() or word in _IN_LABELS for word in words)
    return len(words) < 5 and is_nominal and words[0].lower() not in OPENERS - DETERMINERS


def _is_statement(line: str) -> bool:
    return len(line) < _LONGEST_CODE_LINE and bool(_STATEMENT.search(line))


def _has_running_words(text: str) -> bool:
    lines = (line[:_LONGEST_CODE_LINE] for line in text.splitlines())
    return any(_RUNNING_WORDS.search(_COMMENT_OR_STRING.sub("", line)) for line in lines)


def _is_reference(text: str) -> bool:
    if not (author := _AUTHOR.match(text)):
        return False
    return bool(author["year"] or (_IMPRINT.search(text) and not _has_auxiliary(text)))


def _has_auxiliary(text: str) -> bool:
    return not AUXILIARIES.isdisjoint(text.split())


def _mark_labels(kinds: list[Kind], texts: Sequence[str]) -> None:
    """One that recurs, or that names a listing, is a heading."""
    counts = Counter(texts)
    for i, text in enumerate(texts):
        is_heading = counts[text] > 1 or kinds[i + 1 : i + 2] == ["code"]
        if kinds[i] in SCORED and is_heading and _is_label(text):
            kinds[i] = "heading"


def _mark_listings(kinds: list[Kind], texts: Sequence[str]) -> None:
    """A few words between two lines of code, such as "else", belong to the listing."""

    def is_scrap(i: int) -> bool:
        is_short = len(texts[i]) < _LONGEST_CODE_LINE and not _has_running_words(texts[i])
        return kinds[i] in SCORED and is_short and not texts[i].endswith(tuple(".!?:"))

    for are_scraps, run in groupby(range(len(kinds)), is_scrap):
        first, *rest = run
        end = first + 1 + len(rest)
        if are_scraps and first and kinds[first - 1] == "code" and kinds[end : end + 1] == ["code"]:
            kinds[first:end] = ["code"] * (end - first)


def _mark_references(kinds: list[Kind], texts: Sequence[str]) -> None:
    """Under a heading such as "Literatur", less shows an entry. Prose ends the list."""
    is_listed = False
    for i, text in enumerate(texts):
        if len(text) < _LONGEST_CAPTION and _REFERENCES_HEADING.fullmatch(text):
            is_listed = True
            kinds[i] = "heading" if kinds[i] in SCORED else kinds[i]
        elif is_listed and kinds[i] in SCORED:
            if len(text) < _LONGEST_REFERENCE and _is_entry(text):
                kinds[i] = "reference"
            else:
                is_listed = looks_like_heading(text) or not _reads_as_prose(text)
        elif kinds[i] == "heading" and kinds[i - 1] == "reference":
            is_listed = False


def _is_entry(text: str) -> bool:
    if _AUTHOR.match(text) or text.startswith(("[", "http", "<http", "www.")):
        return True
    bare = _ASIDE.sub("", text)
    if _reads_as_prose(bare):
        return "http" in text or bool(_IMPRINT.search(bare))
    return bool(_SOURCE.search(text) or _IMPRINT.search(text))


def _reads_as_prose(text: str) -> bool:
    words = text.split()
    return sum(word[0].islower() for word in words) > 0.4 * len(words)


def _mark_declaration(kinds: list[Kind], texts: Sequence[str]) -> None:
    """The paragraphs of the declaration of authorship, if they have its heading or say no more."""
    is_declaring = False
    for i, text in enumerate(texts):
        if kinds[i] not in SCORED or not (is_declaring or _declares_authorship(text)):
            is_declaring = False
            continue
        title = texts[i - 1] if i and not is_declaring and looks_like_heading(texts[i - 1]) else ""
        is_declaring = bool(_DECLARATION.search(title)) or all(
            _declares_authorship(sentence) or _OF_DECLARATIONS.search(sentence)
            for sentence in split_sentences(" ".join(text.split()))
        )
        kinds[i] = "front" if is_declaring else kinds[i]


def _declares_authorship(text: str) -> bool:
    return all(sign.search(text) for sign in (_OWN_WORK, _DECLARES, _WORK))


def _mark_title_page(kinds: list[Kind], texts: Sequence[str]) -> None:
    """All up to the last of a title page's phrases, if two come before any paragraph of prose."""
    phrases = []
    for i, text in enumerate(texts[:_TITLE_PAGE_BLOCKS]):
        stops = len(_SENTENCE_END.findall(text)) if kinds[i] in SCORED else 0
        if stops > 1 or (stops and (len(text.split()) > _PROSE_WORDS or _has_auxiliary(text))):
            break
        phrases += [i] * len(_TITLE_PAGE.findall(text))
    if len(phrases) > 1:
        for i in range(phrases[-1] + 1):
            kinds[i] = "front" if kinds[i] in SCORED else kinds[i]
