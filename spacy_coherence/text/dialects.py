"""Which markup a text is written in, from its characters alone."""

import re

from .directives import comment

# These may quote any markup.
_QUOTED = re.compile(
    r"^[ \t]*+(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)|(?<!`)`[^`'\n]{1,200}+`(?!`)"
    r"|\$\$[^$]{1,2000}+\$\$|\$[^$\n]{1,300}+\$"
)
_SIGN = re.compile(
    r"(?P<whole>^\\(?:documentclass|begin\{document\}))"
    r"|(?P<listing>\\begin\{(?:lstlisting|verbatim|minted)\}(?s:.*?)(?:\\end\{|\Z))"
    r"|(?P<latex>\\[a-zA-Z]{2,30}+\*?[{\[]|\\(?:item|g[lr]qq?|noindent|l?dots|LaTeX|ss)\b"
    r'|\\"\{?[aouAOU]\}?[a-z]|^%+ ?(?:!TeX|spacy-coherence:))'
    r"|(?P<markdown>^#{1,6} |\A---\s|^:::|^ *[-*] |\]\(|\*\*\w|<!--)",
    re.MULTILINE,
)
_PERCENT = re.compile(r"\d[ \xa0]?%(?:[.,)]| [^\W\d_])")
_OF_A_SOURCE = re.compile(r"\\(?:%|begin\{|chapter|(?:sub)*section|input)|^%", re.MULTILINE)
_UNQUOTED = re.compile(f"{_QUOTED.pattern}|{_SIGN.pattern}", re.MULTILINE)
_OTHERS = {
    "reStructuredText": r"^\.\. (?:[\w-]+::|_[^:\n]{1,80}:$)|:(?:ref|doc|class|func|math|term):`",
    "AsciiDoc": r"^(?:\[source[,\]]|(?:image|include)::\S{1,200}\[|:(?:toc|sectnums|doctype):)",
    "Typst": r"^#(?:set \w+\(|show[ :][^\n]{0,80}[:(]|let \w+ ?[=(]|import \"|figure\(|outline\()",
    "Org": r"^#\+(?i:title:|author:|options:|begin_)|^ *:PROPERTIES:$",
    "MediaWiki": r"<ref[ >]|^\{\{Infobox|\[\[(?:Kategorie|Datei):",
}
_OTHER = re.compile("|".join(f"(?P<{name}>{sign})" for name, sign in _OTHERS.items()), re.MULTILINE)
_SIGN_OF_OTHER = re.compile(r"[#:\[<{]")


def is_latex(text: str) -> bool:
    """A chapter has no preamble, so its commands are weighed against the signs of Markdown."""
    ending = text[-60:]
    if ending.endswith(declaration(True)) or ending.endswith(declaration(False)):
        return ending.endswith(declaration(True))
    if "\\" not in text and "%" not in text:
        return False
    balance = 0
    for sign in _UNQUOTED.finditer(text):
        if sign["whole"]:
            return True
        balance += bool(sign["latex"] or sign["listing"]) - bool(sign["markdown"] or sign["fence"])
    # Plain text may borrow a command, but in LaTeX a bare per cent sign would hide its line.
    return balance > 0 and (not _PERCENT.search(text) or bool(_OF_A_SOURCE.search(text)))


def declaration(is_latex: bool) -> str:
    """The last line that settles it, for a file whose name says more than its text."""
    return "\n" + comment(f"format {'latex' if is_latex else 'markdown'}", is_latex=is_latex)


def unread_markup(text: str, start: int, end: int) -> re.Match[str] | None:
    """A sign of a markup that no reader knows. The match's `lastgroup` is its name."""
    return _OTHER.search(text, start, end) if _SIGN_OF_OTHER.search(text, start, end) else None
