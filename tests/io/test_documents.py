import io
import zipfile

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from spacy_coherence import CoherenceError
from spacy_coherence.io.records import read_document, read_stream
from spacy_coherence.text.layout import find_blocks

TITLE = "Ein Chor für das Dorf"
FIRST = "Im Herbst gründete eine Lehrerin einen Chor. Der Chor probt jeden Montag in der Turnhalle."
SECOND = "Sein erstes Konzert gab er im Advent. Die Kirche war bis auf den letzten Platz besetzt."
PLAIN = f"# {TITLE}\n\n{FIRST}\n\n{SECOND}"


def text_of(name, data):
    return read_document(name, data.encode() if isinstance(data, str) else data).text


@pytest.mark.parametrize(
    "body",
    [
        f"<h1>{TITLE}</h1><p>{FIRST}<p>{SECOND}",
        f"<h2>{TITLE}</h2>{FIRST}<br><br>\n{SECOND}",
        f"<nav>Hier geht es weiter.</nav><header>Unser Blatt.</header><h1>{TITLE}</h1><div>{FIRST}</div>"
        f"<aside>Lesen Sie auch dies.</aside><p>{SECOND}</p><footer>Alle Rechte bei uns.</footer>",
        f"<p>Wir nutzen Kekse.</p><main class='sidebar'><article><header><h1>{TITLE}</h1></header>"
        f"<p>{FIRST}</p><figure><figcaption>Der Chor singt.</figcaption></figure><p>{SECOND}</p></article></main>",
        f"<ul><li><a href=/>Start</a><li><a href=/k>Kontakt</a></ul><div id=menu>Menü öffnen.</div><h1>{TITLE}</h1>"
        f"<p>{FIRST}<sup><a href='#n1'>1</a></sup></p><p hidden>Geheim.<p>{SECOND}<div class=footnotes><p>Laut Chronik.</div>",
        f"<table><tr><td><a href=/>Start</a><td><h1>{TITLE}</h1><p>{FIRST}<p>{SECOND}</table>",
        f"<h1>{TITLE}</h1><p>{FIRST.replace('Chor', '<b>Ch</b>or<!-- x -->').replace('ü', '&uuml;').replace(' ', chr(10))}"
        f"<script>let a = '<p>Nein.'</script><p><del>Gestrichen. </del><ins>{SECOND}</ins>",
    ],
)
def test_a_web_page_gives_its_prose(body):
    page = (
        f"<!DOCTYPE html><html><head><title>Blatt</title><style>p {{}}</style></head><body>{body}"
    )
    assert text_of("a.html", page) == PLAIN


def test_a_page_may_leave_out_its_body_tag():
    assert text_of("a.html", f"<!DOCTYPE html><title>Blatt</title><main><p>{FIRST}</main>") == FIRST


def test_lists_tables_and_code_of_a_page_become_markdown():
    page = "<ol><li><p>Eins.<li>Zwei.</ol><table><tr><th>a<th>b<tr><td>1<td>2</table><pre>x = 1</pre>Ende."
    assert text_of("a.html", page).split("\n\n") == [
        "- Eins.",
        "- Zwei.",
        "| a | b |\n| --- | --- |\n| 1 | 2 |",
        "```\nx = 1\n```",
        "Ende.",
    ]


@pytest.mark.parametrize("start", ["```", "~~~", "&lt;div&gt;", "# ", "&lt;!--"])
def test_a_paragraph_that_opens_like_markup_hides_nothing(start):
    text = text_of("a.html", f"<p>{start}{FIRST}<p>{SECOND}")
    prose = [text[b.start : b.end] for b in find_blocks(text) if not b.is_heading]
    assert [prose[0][-len(FIRST) :], *prose[1:]] == [FIRST, SECOND]


def test_a_page_too_deep_to_read_is_not_cut_in_silence():
    assert text_of("a.html", "<div>" * 1000 + FIRST) == FIRST
    with pytest.raises(CoherenceError, match="nested"):
        text_of("a.html", f"<p>{FIRST}</p>" + "<div>" * 5000 + SECOND)


TAGS = [
    "p",
    "a",
    "sup",
    "li",
    "table",
    "tr",
    "td",
    "pre",
    "main",
    "article",
    "header",
    "h1",
    "br",
    "nav",
]


@given(
    st.lists(
        st.sampled_from([*(f"<{s}{t}>" for t in TAGS for s in ("", "/")), "<a href=#>", "Wort. "])
    )
)
def test_any_markup_gives_a_text_or_an_error(pieces):
    (record,) = read_stream(io.BytesIO("".join(pieces).encode()), "a.html", None)
    assert bool(record.error) != ("Wort" in record.text)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(*parts):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Das steht auf jeder Seite."
    document.add_heading(TITLE)
    for part in parse_xml(f"<w:body {nsdecls('w')}>{''.join(parts)}</w:body>"):
        document.element.body.insert(-1, part)
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_a_word_file_reads_with_its_changes_accepted():
    data = word_file(
        '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
        f"</w:sdtPr><w:sdtContent><w:p>{run('Inhalt')}</w:p></w:sdtContent></w:sdt>",
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run(FIRST[:7])}<w:ins>{run(FIRST[7:30])}</w:ins>"
        f"<w:del><w:r><w:delText>leider</w:delText></w:r></w:del><w:moveFrom>{run(SECOND)}</w:moveFrom></w:p>",
        f"<w:p><w:hyperlink>{run(FIRST[30:])}</w:hyperlink><w:r><w:footnoteReference/></w:r>"
        f"{run('Verborgen.', '<w:vanish/>')}<w:r><w:instrText>PAGE</w:instrText></w:r></w:p><w:p/>",
        f'<w:p><w:pPr><w:pStyle w:val="Caption"/></w:pPr>{run("Der Chor singt.")}</w:p>',
        f"<w:sdt><w:sdtContent><w:p><w:moveTo>{run(SECOND)}</w:moveTo></w:p></w:sdtContent></w:sdt>",
    )
    assert text_of("a.docx", data) == text_of("upload", data) == PLAIN
    with pytest.raises(CoherenceError, match=r"a\.docx: it is damaged"):
        text_of("a.docx", data[: len(data) // 2])


def test_lists_and_tables_of_a_word_file():
    cell = f"<w:tc><w:p>{run('x')}</w:p></w:tc>"
    data = word_file(
        f'<w:p><w:pPr><w:pStyle w:val="ListBullet"/></w:pPr>{run("Noten")}</w:p>',
        f"<w:tbl>{f'<w:tr>{cell * 2}</w:tr>' * 2}</w:tbl>",
        f"<w:tbl><w:tr><w:tc><w:p>{run(FIRST)}</w:p></w:tc></w:tr></w:tbl>",
    )
    table = "| x | x |\n| --- | --- |\n| x | x |"
    assert text_of("a.docx", data).split("\n\n")[1:] == ["- Noten", table, FIRST]


def test_an_opendocument_text_reads_with_its_changes_accepted():
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:text><text:tracked-changes><text:changed-region>"
        "<text:deletion><text:p>Gestrichen.</text:p></text:deletion></text:changed-region></text:tracked-changes>"
        "<text:table-of-content><text:index-body><text:p>Inhalt</text:p></text:index-body></text:table-of-content>"
        f"<text:h>{TITLE}</text:h><text:p>Im<text:s/><text:span>Herbst</text:span><text:note><text:note-citation>1"
        f"</text:note-citation><text:note-body><text:p>Laut Chronik.</text:p></text:note-body></text:note>{FIRST[9:]}"
        f"<office:annotation><text:p>Stimmt das?</text:p></office:annotation></text:p>"
        f"<text:section><text:p>{SECOND}</text:p></text:section></office:text></office:body></office:document-content>"
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", content)
    assert text_of("a.odt", file.getvalue()) == PLAIN


def pdf_file(*pages, password=None):
    """Each line is its height on the page, its size and its text."""
    writer = pypdf.PdfWriter()
    font = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/BaseFont": "/Helvetica",
        "/Encoding": "/WinAnsiEncoding",
    }
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        content = DecodedStreamObject()
        drawn = (f"BT /F {size} Tf 70 {y} Td ({text}) Tj ET\n" for y, size, text in lines)
        content.set_data("".join(drawn).encode("cp1252"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


PAGES = [
    [
        (800, 11, "Dorfblatt, Ausgabe 3"),
        (750, 16, TITLE),
        (720, 11, FIRST[:48]),
        (706, 11, FIRST[49:]),
        (680, 11, SECOND[:48]),
        (90, 8, "1 Das berichtet die Chronik."),
        (40, 11, "Seite 1 von 2"),
    ],
    [(800, 11, "Dorfblatt, Ausgabe 3"), (750, 11, SECOND[49:]), (40, 11, "Seite 2 von 2")],
]


def test_a_pdf_loses_its_page_headers_and_footnotes_and_keeps_its_paragraphs():
    assert text_of("a.pdf", pdf_file(*PAGES)) == PLAIN


def test_a_small_page_header_needs_neither_a_gap_nor_a_second_page():
    page = [(790, 8, "Gedruckt am Montag"), (776, 11, FIRST[:48]), (762, 11, FIRST[49:])]
    assert text_of("a.pdf", pdf_file(page)) == FIRST


def test_a_pdf_that_only_forbids_editing_is_read():
    assert text_of("a.pdf", pdf_file(*PAGES, password="")) == PLAIN


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (pdf_file([], []), "OCR"),
        (pdf_file(*PAGES, password="geheim"), "password"),
        (pdf_file(*PAGES)[:300], "again"),
    ],
    ids=["scanned", "encrypted", "cut"],
)
def test_a_pdf_without_readable_text_is_refused(data, advice):
    with pytest.raises(CoherenceError, match=rf"a\.pdf: .*{advice}"):
        text_of("a.pdf", data)
