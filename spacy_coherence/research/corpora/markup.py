"""The prose of Markdown, HTML, TEI and AsciiDoc, by section."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree, html
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from .document import Section

_MARKDOWN = (
    MarkdownIt().enable("table").use(front_matter_plugin).use(footnote_plugin).use(deflist_plugin)
)
_LINK_SHORTCODE = re.compile(r'\{\{< link [^>]*?text="([^"]*)"[^>]*>\}\}')
# Hugo's and Liquid's tags, Kramdown's and Pandoc's attributes, and Pandoc's citations.
_TEMPLATE = re.compile(r"(?s:\{\{.*?\}\}|\{%.*?%\})|\{[:#.][^}]*\}| ?\[[^][]*@\w[^][]*\](?![(\[])")
_BESIDE_THE_TEXT = ("aside", "figure", "figcaption", "img", "iframe", "script", "style", "sup")
_CAPTION = re.compile(r"\W*(Foto|Bild|Titelbild|Grafik|Abb|Abbildung|Tab|Tabelle|Quelle)s?[ .\d]*:")
_LISTS = ("ul", "ol")
_BREAKS = ("pre", "table", "blockquote", "dl", "hr", "details", "form")

_ASCIIDOC_BLOCK = re.compile(
    r"^(-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|/{4,}|\+{4,}|\|={3,}) *\n.*?^(?:\1|\|={3,}) *$", re.M | re.S
)
_ASCIIDOC_ASIDE = re.compile(r"^(?://|\[|\.\w|image::|ifn?def::|endif::|\(\(\().*\n", re.M)
_ASCIIDOC_INLINE = (
    (r"(?:\{empty\})?footnote:\[(?:[^][]|\[[^]]*\])*\]|\(\(\(.*?\)\)\)", ""),
    (r" ?\((?:siehe |vgl\. )?[^()]*<<[^()]*\)", ""),
    (r"<<(?:fig|tab)\.[^>]*>>", "Abbildung 1"),
    (r" <<[A-Z][^>]*>>", ""),
    (r"<<[^>]*>>", "Abschnitt 1"),
    (r"``(.*?)''", r"„\1“"),
    (r"(?<!\w)(['`*_]+)(\S.*?)\1(?!\w)", r"\2"),
    (r" -- ", " – "),
)


def flattened(text: str) -> str:
    return " ".join(text.replace("\xad", "").replace("\u200b", "").split())


def markdown_tree(text: str) -> html.HtmlElement:
    plain = _TEMPLATE.sub("", _LINK_SHORTCODE.sub(r"\1", text))
    return html.fragment_fromstring(_MARKDOWN.render(plain), create_parent=True)


def html_sections(root: html.HtmlElement, with_lists: bool = False) -> list[Section]:
    """`with_lists` reads each item as a paragraph; otherwise a list interrupts the prose."""
    for element in root.xpath(".//*[contains(@class, 'footnotes') or contains(@class, 'caption')]"):
        element.drop_tree()
    etree.strip_elements(root, *_BESIDE_THE_TEXT, etree.Comment, with_tail=False)
    for line_break in root.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    sections = [Section()]
    for element in _blocks(root, with_lists):
        text = flattened(element.text_content())
        if re.fullmatch(r"h\d", element.tag):
            sections.append(Section(text, int(element.tag[1])))
        elif _is_bold_line(element, text):
            sections.append(Section(text, 7))
        elif element.tag not in ("p", "li") or element.get("role") == "separator":
            sections.append(Section())
        elif text and not _CAPTION.match(text):
            sections[-1].paragraphs.append(text)
    return sections


def _blocks(parent: html.HtmlElement, with_lists: bool) -> Iterator[html.HtmlElement]:
    for element in parent:
        is_leaf = re.fullmatch(r"p|h\d", element.tag) or element.tag in _BREAKS
        is_tight_item = element.tag == "li" and not element.xpath("p|ul|ol")
        if is_leaf or is_tight_item or (element.tag in _LISTS and not with_lists):
            yield element
        else:
            yield from _blocks(element, with_lists)


def _is_bold_line(element: html.HtmlElement, text: str) -> bool:
    bold = "".join(part.text_content() for part in element.xpath("strong|b"))
    return 0 < len(text) < 100 and flattened(bold) == text and element.tag == "p"


def tei_body(path: Path) -> etree._Element:
    """The body of a TEI file, without namespaces, notes and figures."""
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, collect_ids=False)
    body = etree.fromstring(path.read_bytes(), parser).find(".//{*}body")
    for element in body.iter():
        element.tag = etree.QName(element).localname
    etree.strip_elements(body, "note", "figure", with_tail=False)
    return body


def tei_sections(body: etree._Element) -> list[Section]:
    sections = [Section()]
    for element in body.xpath("(. | .//div)/*[not(self::div)]"):
        text = flattened("".join(element.itertext()))
        if element.tag == "head":
            sections.append(Section(text, len(element.xpath("ancestor::div"))))
        elif element.tag == "p" and not element.xpath(".//list | .//table | .//formula"):
            if text and not _CAPTION.match(text):
                sections[-1].paragraphs.append(text)
        elif element.tag != "pb":
            sections.append(Section())
    return sections


def asciidoc_sections(path: Path) -> list[Section]:
    text = _ASCIIDOC_ASIDE.sub("", _ASCIIDOC_BLOCK.sub("\n* a block\n", _with_includes(path)))
    sections = [Section()]
    for block in filter(str.strip, re.split(r"\n\s*\n", text)):
        paragraph = flattened(block)
        for pattern, replacement in _ASCIIDOC_INLINE:
            paragraph = re.sub(pattern, replacement, paragraph)
        if heading := re.match(r"(=+) (.*?)(?: =+.*)?$", paragraph):
            sections.append(Section(heading[2], len(heading[1])))
        elif re.search(r"^(?:[-*.+ ]|\d+\. )|::(?: |$)", block.strip("\n")) or "::\n" in block:
            sections.append(Section())
        else:
            sections[-1].paragraphs.append(paragraph)
    return sections


def _with_includes(path: Path) -> str:
    def included(match: re.Match[str]) -> str:
        target = path.parent / match[1]
        return f"\n{_with_includes(target)}\n" if target.is_file() else ""

    return re.sub(r"^include::(.*\.adoc)\[\]", included, path.read_text("utf-8"), flags=re.M)
