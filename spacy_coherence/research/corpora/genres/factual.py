"""Papers, blogs, manuals, terms, laws and recipes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ..document import Document, Section, is_english
from ..markup import (
    asciidoc_sections,
    flattened,
    html_sections,
    markdown_tree,
    tei_body,
    tei_sections,
)

# A post that came from elsewhere, or names a licence, may not be under that of its site.
_OWN_LICENCE = re.compile(
    r"(?:Dieser|Der) (?:Artikel|\w*[Bb]eitrag|Text|Blogpost)\b.{0,100}"
    r"(?:zuerst|ursprünglich|erschien|[Ll]izenz)|[Cc]ross-?post|^\W*Lizenz\W*$",
    re.MULTILINE,
)
_FIRST_YEAR_OF_LAWS = 2002  # older ones are in the old spelling


def read_papers(folder: Path) -> Iterator[Document]:
    """The abstracts of the DHd conferences, from the folders `dhd_YEAR` beside `folder`."""
    for path in sorted(folder.parent.glob(f"{folder.name}_*/*/*.xml")):
        body = tei_body(path)
        for marker in body.xpath(".//ref[@n]"):
            marker.clear(keep_tail=True)
        sections = tei_sections(body)
        for section in sections:
            # The files' indentation leaves a space around each stretch of markup.
            section.paragraphs = [_closed_up(paragraph) for paragraph in section.paragraphs]
        if not is_english(" ".join(body.itertext())):
            yield Document(f"{path.parts[-3]}/{path.stem}", sections)


def _closed_up(paragraph: str) -> str:
    return re.sub(r" ?\( ?\)| (?=[.,;:)](?:\s|$|[.,]))|(?<=[(„]) ", "", paragraph)


def read_pages(folder: Path, with_lists: bool = False) -> Iterator[Document]:
    """A document for each Markdown file."""
    for name, text in _markdown_files(folder):
        yield Document(name, html_sections(markdown_tree(text), with_lists))


def read_terms(folder: Path) -> Iterator[Document]:
    return read_pages(folder, with_lists=True)


def read_handbook(folder: Path) -> Iterator[Document]:
    """The chapters of a book in one Markdown file."""
    return (chapter for page in read_pages(folder) for chapter in page.chapters(2))


def read_posts(folder: Path) -> Iterator[Document]:
    for name, text in _markdown_files(folder):
        tree = markdown_tree(text)
        prose = tree.text_content()
        if not _OWN_LICENCE.search(prose) and not is_english(prose):
            yield Document(name, html_sections(tree))


def read_licensed_pages(folder: Path) -> Iterator[Document]:
    """Pages that may name a licence in their JSON front matter."""
    for name, text in _markdown_files(folder):
        settings, end = json.JSONDecoder().raw_decode(text) if text.startswith("{") else ({}, 0)
        if not re.search(r"-n[cd]", settings.get("license", "")):
            yield Document(name, html_sections(markdown_tree(text[end:])))


def read_recipes(folder: Path) -> Iterator[Document]:
    for page in read_pages(folder, with_lists=True):
        yield Document(page.name, [s for s in page.sections if s.heading == "Zubereitung"])


def read_asciidoc_book(folder: Path) -> Iterator[Document]:
    """The chapters of a book whose parts are `PART/PART.adoc`."""
    for part in sorted(path for path in folder.iterdir() if path.is_dir()):
        yield from Document(part.name, asciidoc_sections(part / f"{part.name}.adoc")).chapters(2)


def read_laws(folder: Path) -> Iterator[Document]:
    """A section for each §. A list is part of the sentence that it stands in."""
    for name, text in _markdown_files(folder):
        issued = re.search(r"^Ausfertigungsdatum\n: +(\d{4})", text, re.MULTILINE)
        if not issued or int(issued[1]) < _FIRST_YEAR_OF_LAWS:
            continue
        sections = [Section()]
        for element in markdown_tree(text):
            content = flattened(element.text_content())
            paragraphs = sections[-1].paragraphs
            if re.fullmatch(r"h\d", element.tag):
                sections.append(Section(content, 1))
            elif element.tag in ("ul", "pre", "table"):
                sections.append(Section())
            elif (number := re.match(r"\(\d+[a-z]?\) ", content)) or not paragraphs:
                # The numbers of the subsections give their order away.
                paragraphs.append(content[number.end() if number else 0 :])
            else:
                paragraphs[-1] += " " + re.sub(r"(?<!\S)[a-z]{1,2}\) ", "", content)
        yield Document(name, [section for section in sections if section.heading.startswith("§")])


def _markdown_files(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".md", ".markdown"):
            yield path.relative_to(folder).as_posix(), path.read_text("utf-8-sig").lstrip()
