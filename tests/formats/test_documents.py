import io
import textwrap
import zipfile

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject
from word_files import (
    FOOTNOTE,
    STRICT,
    TITLE,
    field,
    formula,
    mark,
    opened_field,
    paragraph,
    rewritten,
    run,
    text_box,
    with_footnote,
    word_file,
)

from spacy_coherence import CoherenceError
from spacy_coherence.formats.documents.word_comments import Comment, commented_word
from spacy_coherence.formats.records import read_document, read_stream
from spacy_coherence.text.layout import find_layout
from spacy_coherence.text.plain import read_text

FIRST = "Im Herbst gründete eine Lehrerin einen Chor. Der Chor probt jeden Montag in der Turnhalle."
SECOND = "Sein erstes Konzert gab er im Advent. Die Kirche war bis auf den letzten Platz besetzt."
PLAIN = f"# {TITLE}\n\n{FIRST}\n\n{SECOND}"


def text_of(name, data):
    return read_document(name, data.encode() if isinstance(data, str) else data).text


@pytest.mark.parametrize(
    "body",
    [
        f"<h1>{TITLE}</h1><p>{FIRST}<p>{SECOND}",
        f"<h1>{TITLE}</h1>{FIRST}<br><br>\n{SECOND}",
        f"<nav>Hier geht es weiter.</nav><header>Unser Blatt.</header><h1>{TITLE}</h1><div>{FIRST}</div>"
        f"<aside>Lesen Sie auch dies.</aside><p>{SECOND}</p><footer>Alle Rechte bei uns.</footer>",
        f"<p>Wir nutzen Kekse.</p><main class='sidebar'><article><header><h1>{TITLE}</h1></header>"
        f"<p>{FIRST}</p><figure><img alt=Chor></figure><p>{SECOND}</p></article></main>",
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


@pytest.mark.parametrize(
    ("declared", "real"),
    [("iso-8859-15",) * 2, ("iso-8859-15", "utf-8"), ("iso-8859-1", "cp1252"), ("utf-8", "cp1252")],
)
def test_a_page_is_read_in_the_encoding_that_it_names_unless_it_has_another(declared, real):
    text = f"{FIRST} Die Noten kosten 5 €."
    assert text_of("a.html", f'<meta charset="{declared}"><p>{text}'.encode(real)) == text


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


@pytest.mark.parametrize(
    "start", ["```", "~~~", "&lt;div&gt;", "# ", "&lt;!--", "::: ", "$$", "[@"]
)
def test_a_paragraph_that_opens_like_markup_hides_nothing(start):
    text = text_of("a.html", f"<p>{start}{FIRST}<p>{SECOND}")
    prose = [text[b.start : b.end] for b in find_layout(text).blocks if not b.is_heading]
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
    "code",
    "blockquote",
]


@given(
    st.lists(
        st.sampled_from(
            [*(f"<{s}{t}>" for t in TAGS for s in ("", "/")), "<a href=#>", "<!-- x -->", "Wort. "]
        )
    )
)
def test_any_markup_gives_a_text_or_an_error(pieces):
    (record,) = read_stream(io.BytesIO("".join(pieces).encode()), "a.html", None)
    assert bool(record.error) != ("Wort" in record.text)


def test_a_word_file_reads_with_its_changes_accepted():
    data = word_file(
        '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
        f"</w:sdtPr><w:sdtContent><w:p>{run('Inhalt')}</w:p></w:sdtContent></w:sdt>",
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run(FIRST[:7])}<w:ins>{run(FIRST[7:30])}</w:ins>"
        f"<w:del><w:r><w:delText>leider</w:delText></w:r></w:del><w:moveFrom>{run(SECOND)}</w:moveFrom></w:p>",
        f"<w:p><w:hyperlink>{run(FIRST[30:])}</w:hyperlink><w:r><w:footnoteReference/></w:r>"
        f"{run('Verborgen.', '<w:vanish/>')}<w:r><w:instrText>PAGE</w:instrText></w:r></w:p><w:p/>",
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


def style(name, properties=""):
    return f'<w:style w:styleId="own"><w:name w:val="{name}"/>{properties}</w:style>'


def body_of(*parts, styles=""):
    return text_of("a.docx", word_file(*parts, styles=styles)).removeprefix(f"# {TITLE}\n\n")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("EndNote Bibliography", "::: reference\n{}\n:::"),
        ("Citavi Bibliography Entry", "::: reference\n{}\n:::"),
        ("Literaturverzeichnis 1", "::: reference\n{}\n:::"),
        ("Image Caption", "::: caption\n{}\n:::"),
        ("Blockzitat", "> {}"),
        ("Quellcode", "```\n{}\n```"),
        ("Heading 3", "### {}"),
        ("Barcode-Kapitel", "{}"),
    ],
)
def test_the_name_of_a_style_gives_the_kind(name, written):
    assert body_of(paragraph(FIRST, style="own"), styles=style(name)) == written.format(FIRST)


MONO = '<w:rFonts w:ascii="Consolas"/>'
RAISED = '<w:vertAlign w:val="superscript"/>'
PLACEHOLDER = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Hier tippen.')}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("runs", "written"),
    [
        (["Es sind 9 m", run("2", RAISED), "."], "Es sind 9 m²."),
        (
            ["Es gilt", formula("a = b"), "nie, aber ", formula("c.")],
            "Es gilt $a = b$ nie, aber $c$.",
        ),
        (
            ["Er ruft dafür nur ", run("sing", MONO), run("(). ", MONO), "Gut."],
            "Er ruft dafür nur `sing()`. Gut.",
        ),
        (["Er singt ", field("CITATION Ab1", "(Abel 2001)"), "."], "Er singt [@(Abel 2001)]."),
        ([field("ADDIN ZOTERO_ITEM {}", "Abel (2001)"), " singt."], "Abel (2001) singt."),
        (["Er singt. ", PLACEHOLDER], "Er singt."),
        (["Er singt. ", run("Lösung", '<w:rStyle w:val="own"/>')], "Er singt."),
        ([run("Lösung", '<w:rStyle w:val="own"/><w:vanish w:val="0"/>')], "Lösung"),
        ([run("Er sang. ", "<w:strike/>"), run("Nie. ", "<w:dstrike/>"), "Er singt."], "Er singt."),
        ([run("Er singt.", '<w:strike w:val="0"/>')], "Er singt."),
        (["Von 3$ auf 4$."], "Von 3\\$ auf 4\\$."),
    ],
)
def test_what_stands_inside_a_sentence_of_a_word_file(runs, written):
    hidden = style("Lösung", "<w:rPr><w:vanish/></w:rPr>")
    assert body_of(paragraph(*runs), styles=hidden) == written


def test_a_drop_cap_is_a_part_of_its_word():
    cap = paragraph(FIRST[0], properties='<w:framePr w:dropCap="drop"/>')
    assert body_of(cap, paragraph(FIRST[1:])) == FIRST


def test_a_field_may_run_over_paragraphs():
    def over(instruction):
        first = paragraph(opened_field(instruction), "Abel.")
        return body_of(first, paragraph("Bohr.", mark("end")), paragraph(FIRST))

    assert over("ADDIN ZOTERO_BIBL {}") == f"::: reference\nAbel.\n\nBohr.\n:::\n\n{FIRST}"
    assert over("TOC \\o") == FIRST
    never_closed = body_of(paragraph(FIRST), paragraph(opened_field("TOC"), SECOND))
    assert [caveat.code for caveat in read_text(never_closed).caveats] == ["unread_part"]


def test_a_typewriter_font_marks_a_listing_unless_all_is_set_in_it():
    listing = [paragraph(run(line, MONO)) for line in ("sing()", "  atme()")]
    assert body_of(paragraph(FIRST), *listing) == f"{FIRST}\n\n```\nsing()\n  atme()\n```"
    assert body_of(paragraph(run(FIRST, MONO))) == FIRST


def test_prose_in_a_text_box_is_a_warning_and_a_label_is_none():
    def warnings(text):
        body = body_of(paragraph(SECOND, text_box(paragraph(text))))
        return [caveat.code for caveat in read_text(body).caveats]

    assert warnings(f"{FIRST} {SECOND} {FIRST}") == ["text_box"]
    assert warnings("Der Chor.") == []


def test_notes_and_boxes_are_texts_of_their_own_wherever_they_hang():
    cell = f"<w:tc>{paragraph('x', text_box(paragraph('Innen.')))}</w:tc>"
    data = word_file(
        paragraph("Er singt", FOOTNOTE, " laut."),
        paragraph(text_box(paragraph(SECOND))),
        f"<w:tbl>{f'<w:tr>{cell * 2}</w:tr>' * 2}</w:tbl>",
    )
    record = read_document("a.docx", with_footnote(data, paragraph(FIRST, FOOTNOTE)))
    assert [(n.name, record.text[: n.offset][-5:], n.text) for n in record.notes] == [
        ("footnote 1", "singt", FIRST),
        ("text box", "laut.", SECOND),
        *[("text box", "| x |", "Innen.")] * 4,
    ]


@pytest.mark.parametrize(
    "changes",
    [
        STRICT,
        [("document.main+xml", "template.main+xml")],
        [
            (
                "openxmlformats-officedocument.wordprocessingml.document.main",
                "ms-word.document.macroEnabled.main",
            )
        ],
    ],
    ids=["strict", "template", "macros"],
)
def test_every_kind_of_word_file_is_read(changes):
    assert (
        text_of("a.docx", rewritten(word_file(paragraph(FIRST), paragraph(SECOND)), *changes))
        == PLAIN
    )


BLANK = word_file("<w:p/>")
SCRAPS = [
    run("Wort. "),
    run("x", MONO),
    formula("a."),
    opened_field("CITATION"),
    run("(A)"),
    *map(mark, ("begin", "separate", "end")),
    "<w:r><w:br/><w:tab/><w:t/><w:footnoteReference/></w:r>",
    "</w:p><w:p>",
]


@given(st.lists(st.sampled_from(SCRAPS), max_size=12))
def test_any_word_file_is_read_and_takes_comments_anywhere(scraps):
    data = rewritten(BLANK, ("<w:p/>", f"<w:p>{''.join(scraps)}</w:p>"))
    text = text_of("a.docx", data)
    comments = [Comment(start, start + 3, "Hier.") for start in range(len(text))]
    assert text_of("a.docx", commented_word(data, comments)) == text


def test_the_kinds_of_a_web_page():
    page = (
        "<h2>Chor</h2><blockquote><p>Eins.<br>Zwei.</blockquote><figcaption>Er singt.</figcaption>"
        "<!-- spacy-coherence: off --><p>Mit <code>a b</code> sind es <math><mi>x</mi></math> m<sup>2</sup>."
    )
    assert text_of("a.html", page).split("\n\n") == [
        "## Chor",
        "> Eins.\n> Zwei.",
        "::: caption\nEr singt.\n:::",
        "<!-- spacy-coherence: off -->",
        "Mit `a b` sind es $x$ m².",
    ]


def opendocument(body, styles="", **others):
    names = {"office": "", "text": "", "style": "", "draw": "ing"}
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}{end}:1.0"'
        for n, end in names.items()
    )
    spaces += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml",
            f"<office:x {spaces}><office:body><office:text>{body}</office:text></office:body></office:x>",
        )
        archive.writestr(
            "styles.xml", f"<office:x {spaces}><office:styles>{styles}</office:styles></office:x>"
        )
        for name, content in others.items():
            archive.writestr(f"{name}/content.xml", content)
    return file.getvalue()


def test_the_styles_and_formulas_of_an_opendocument_text():
    data = opendocument(
        '<text:p>Es sind <draw:frame text:anchor-type="as-char"><draw:object xlink:href="./O"/></draw:frame>'
        ' m<text:span text:style-name="Hoch">2</text:span>. <text:span text:style-name="Lösung">Nein.</text:span>'
        '<text:span text:style-name="Weg">Nie.</text:span></text:p>'
        '<text:p text:style-name="Table">Der Chor.</text:p><text:p text:style-name="Bibliography_20_1">Abel.</text:p>',
        '<style:style style:name="Hoch"><style:text-properties style:text-position="33% 58%"/></style:style>'
        '<style:style style:name="Lösung"><style:text-properties text:display="none"/></style:style>'
        '<style:style style:name="Weg"><style:text-properties style:text-line-through-style="solid"/></style:style>'
        '<style:style style:name="Table" style:parent-style-name="Caption"/><style:style style:name="Caption"/>'
        '<style:style style:name="Bibliography_20_1"/>',
        O="<math><semantics><annotation>a over b</annotation></semantics></math>",
    )
    assert text_of("a.odt", data).split("\n\n") == [
        "Es sind $a over b$ m².",
        "::: caption\nDer Chor.\n:::",
        "::: reference\nAbel.\n:::",
    ]


def test_an_opendocument_text_reads_with_its_changes_accepted():
    content = (
        "<text:tracked-changes><text:changed-region>"
        "<text:deletion><text:p>Gestrichen.</text:p></text:deletion></text:changed-region></text:tracked-changes>"
        "<text:table-of-content><text:index-body><text:p>Inhalt</text:p></text:index-body></text:table-of-content>"
        f"<text:h>{TITLE}</text:h><text:p>Im<text:s/><text:span>Herbst</text:span><text:note><text:note-citation>1"
        f"</text:note-citation><text:note-body><text:p>Laut Chronik.</text:p></text:note-body></text:note>{FIRST[9:]}"
        f"<office:annotation><text:p>Stimmt das?</text:p></office:annotation></text:p>"
        f"<text:section><text:p>{SECOND}</text:p></text:section>"
    )
    record = read_document("a.odt", opendocument(content))
    assert record.text == PLAIN
    assert [(note.name, note.text) for note in record.notes] == [("footnote 1", "Laut Chronik.")]


def pdf_file(*pages, password=None):
    """Each line is its height on the page, its size, its text, and perhaps where it begins.

    A page without lines has a picture, and a line without text is a picture of that size.
    """
    writer, picture = pypdf.PdfWriter(), "BI /W 1 /H 1 /BPC 8 /CS /G ID 0 EI "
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
        drawn = (
            f"BT /F {size} Tf {[*x, 70][0]} {y} Td ({text}) Tj ET\n"
            if text
            else f"q 595 0 0 {size} 0 {y} cm {picture} Q\n"
            for y, size, text, *x in lines
        )
        content.set_data(("".join(drawn) or picture).encode("cp1252"))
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


def test_a_running_head_needs_no_gap_beneath_it():
    first = [(700, 11, FIRST[:48]), (680, 11, FIRST[49:]), (660, 11, SECOND[:48])]
    pages = [[(720, 11, "Dorfblatt"), *lines] for lines in (first, [(700, 11, SECOND[49:])])]
    assert text_of("a.pdf", pdf_file(*pages)) == f"{FIRST} {SECOND}"


def test_small_type_at_the_foot_is_a_quotation_unless_it_is_a_note():
    def read(*small, before=()):
        page = [(200, 11, FIRST[:48]), (186, 11, FIRST[49:]), *small]
        return text_of("a.pdf", pdf_file(*before, page)).removeprefix(f"{FIRST} " * len(before))

    quotation = (162, 9, "Wir singen gern.")
    assert read(quotation, (140, 9, "1 Laut Chronik.")) == f"{FIRST}\n\nWir singen gern."
    assert read((162, 9, "1 Laut Chronik."), (151, 9, "Dort steht mehr.")) == FIRST
    cut_note = [(200, 11, FIRST[:48]), (186, 11, FIRST[49:]), (162, 9, f"1 {SECOND[:60]}")]
    assert read(quotation, before=[cut_note]) == FIRST


def test_words_that_are_printed_twice_are_read_once():
    page = [(700, 11, FIRST[:48]), (700, 11, FIRST[:48], 70.3), (686, 11, FIRST[49:])]
    assert text_of("a.pdf", pdf_file(page)) == FIRST


@pytest.mark.parametrize(("columns", "offset"), [(2, 0), (2, 8), (3, 0)])
def test_columns_that_were_written_row_by_row_are_read_one_by_one(columns, offset):
    lines = [f"Der {n}. Chor singt laut." for n in range(4 * columns)]
    page = [
        (700 - 14 * row - offset * column, 11, lines[4 * column + row], 70 + 160 * column)
        for row in range(4)
        for column in range(columns)
    ]
    assert text_of("a.pdf", pdf_file(page)).split() == " ".join(lines).split()


def test_scanned_pages_among_others_are_a_warning_in_the_result():
    text = text_of("a.pdf", pdf_file([(700, 11, FIRST)], [], [], [(700, 11, SECOND)]))
    (warning,) = read_text(text).caveats
    assert warning.code == "unread_part" and "2, 3" in warning.message


@pytest.mark.parametrize(("height", "codes"), [(842, ["unread_part"]), (400, [])])
def test_a_stamp_does_not_hide_a_scan_and_a_figure_is_none(height, codes):
    page = [(0, height, ""), (420, 11, "Das hat ein Telefon am Montag aufgenommen.")]
    text = text_of("a.pdf", pdf_file([(700, 11, FIRST)], page))
    assert [caveat.code for caveat in read_text(text).caveats] == codes
    assert ("Telefon" in text) != bool(codes)


@pytest.mark.parametrize("step", [1, 2])
def test_line_numbers_are_no_words(step):
    lines = [(700 - 14 * n, 11, line) for n, line in enumerate(textwrap.wrap(FIRST, 24))]
    numbers = [(y, 8, str(n + 8), 45) for n, (y, *_) in enumerate(lines)][::step]
    for page in (lines + numbers, sorted(numbers + lines, key=lambda line: -line[0])):
        assert text_of("a.pdf", pdf_file(page)) == FIRST


@pytest.mark.parametrize("title", ["2.3 Erste Konzerte", "Konzerte"])
def test_a_heading_may_be_set_like_the_text(title):
    lines = [FIRST[:48], FIRST[49:], title, SECOND[:48], SECOND[49:]]
    page = [(y, 11, line) for y, line in zip((600, 586, 558, 544, 530), lines, strict=True)]
    assert text_of("a.pdf", pdf_file(page)) == f"{FIRST}\n\n{title}\n\n{SECOND}"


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
