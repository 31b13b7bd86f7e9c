"""The blocks of a web page."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from ...german.wordlists import words
from ...support.errors import Refusal
from ...text.blocks import Kind
from .blocks import Block, Piece, Role, table_blocks
from .styles import raised

Element: TypeAlias = etree._Element

# Not "head": where a page leaves out <body>, the parser puts <main> and the like there.
_NO_PROSE = words(
    "title script style noscript template svg canvas iframe object video audio nav aside "
    "footer menu dialog button select textarea label caption del s strike rt rp annotation"
)
_NO_PROSE_ROLES = words(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar "
    "doc-noteref doc-footnote doc-endnote doc-endnotes doc-toc doc-backlink doc-pagebreak"
)
_NO_PROSE_NAME = re.compile(
    r"(?:(?:site|page|main|top|mw)[-_]?)?"
    r"(?:nav(?:bar|box|igation)?|menu|breadcrumbs?|sidebar|footer|toc|comments|editsection"
    r"|(?:foot|end)notes?(?:[-_]\w+)?|references?|cookie[-\w]*|sr-only|screen-reader-text)"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_NOTE_MARK = re.compile(r"[\[(]?[\d*†]{1,3}[\])]?")
_BLOCKS = words(
    "p div section article main header body address center form fieldset figure hr "
    "details summary hgroup ul ol dl dd tr td th"
)
_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"dt": 6}
_KINDS: dict[str, Kind] = {
    "li": "item",
    "blockquote": "quotation",
    "figcaption": "caption",
    **dict.fromkeys(_LEVELS, "heading"),
}
_ROLES: dict[str, Role] = {"math": "formula", **dict.fromkeys(words("code kbd samp tt"), "code")}
_SWITCH = re.compile(r"\s*spacy-coherence:")
_SPACE = re.compile(r"[ \t\r\n\f]+")


def read_page(page: str) -> Iterator[Block]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_pis=True)
    root = etree.fromstring(page.encode("utf-8", "replace"), parser)
    if parser.error_log.filter_from_fatals():
        message = "its markup is damaged, or nested too deeply. Save it as plain text"
        raise Refusal("damaged", message)
    if root is not None:
        _prune(root)
        for part in _content(root):
            yield from _blocks(part)


def _prune(root: Element) -> None:
    """Take out what is not the page's own prose."""
    # A wrapper of the content may have any name, such as "page sidebar".
    wrappers: set[Element] = set()
    for element in root.xpath("//main | //*[@role='main'] | //h1 | //body"):
        while element is not None and element not in wrappers:
            wrappers.add(element)
            element = element.getparent()
    for element in list(root.iter(etree.Element)):
        if _is_furniture(element) or (element not in wrappers and _is_named_furniture(element)):
            element.clear(keep_tail=True)


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":
        return next(element.iterancestors("article", "main", "section"), None) is None and (
            element.find(".//h1") is None or element.find(".//nav") is not None
        )
    if element.tag == "a" and "#" in element.get("href", "") and len(element) < 2:
        is_raised = element.getparent().tag == "sup" or element.find("sup") is not None
        text = element.xpath("string()").strip()
        return is_raised or (text[:1] in "[*†" and bool(_NOTE_MARK.fullmatch(text)))
    return (
        element.tag in _NO_PROSE
        or element.get("role") in _NO_PROSE_ROLES
        or element.get("hidden") is not None
        or bool(_HIDDEN.search(element.get("style", "")))
    )


def _is_named_furniture(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    is_link = element.tag == "a"
    return element.get("aria-hidden") == "true" or any(
        _NO_PROSE_NAME.fullmatch(name) and (not is_link or "note" in name) for name in names
    )


def _content(root: Element) -> list[Element]:
    """The part that the page marks as its content, if that holds much of its text."""
    whole = _length(root)
    for path, share in (("//main | //*[@role='main']", 0), ("//article", 0.5)):
        part = max(root.xpath(path)[:50], key=_length, default=None)
        if part is not None and _length(part) > share * whole:
            siblings = part.getparent().findall("article") if part.tag == "article" else []
            return siblings or [part]
    return [root]


def _length(element: Element) -> int:
    return len("".join(element.xpath("string()").split()))


def _blocks(root: Element, depth: int = 0) -> Iterator[Block]:
    around: list[str] = []
    pieces: list[Piece] = []
    linked = links = 0

    def finished() -> list[Block]:
        nonlocal linked
        tag = around[-1] if around else ""
        block = Block(_KINDS.get(tag, "prose"), pieces.copy(), _LEVELS.get(tag, 1))
        text, in_links, linked = block.text, linked, 0
        pieces.clear()
        is_menu = in_links > 0.7 * sum(map(str.isalnum, text)) and not text.rstrip().endswith(".")
        return [] if is_menu and block.kind != "heading" else [block]

    walk = etree.iterwalk(root, events=("start", "end", "comment"))
    for event, element in walk:
        tag, is_start = element.tag, event == "start"
        if tag in _BLOCKS or tag in _KINDS or tag in ("pre", "table"):
            yield from finished()
        if tag in _KINDS:
            around = [*around, tag] if is_start else around[:-1]
        elif tag == "a" and element.get("href") is not None:
            links += 1 if is_start else -1
        elif tag == "br" and is_start:
            pieces.append(Piece("\n"))
        elif event == "comment" and _SWITCH.match(element.text or ""):
            pieces.append(Piece(f"<!-- {' '.join(element.text.split())} -->", "markup"))
        elif is_start and tag in _ROLES:
            pieces.append(Piece(_SPACE.sub(" ", element.xpath("string()")), _ROLES[tag]))
            walk.skip_subtree()
            continue
        elif is_start and (tag == "pre" or (tag == "table" and depth < 20)):
            yield from _set_apart(element, depth)
            walk.skip_subtree()
            continue
        text = element.text if is_start else None if element is root else element.tail
        text = _SPACE.sub(" ", text or "")
        pieces.append(Piece(raised(text) if is_start and tag == "sup" else text))
        linked += sum(map(str.isalnum, text)) if links else 0
    yield from finished()


def _set_apart(element: Element, depth: int) -> list[Block]:
    if element.tag == "pre":
        return [Block("code", [Piece(element.xpath("string()"))])]
    rows = [row.xpath("td | th") for row in element.xpath("tr | */tr")] or [element.xpath("*")]
    return table_blocks([[list(_blocks(cell, depth + 1)) for cell in row] for row in rows])
