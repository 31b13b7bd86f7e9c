import io
import random
import re

import docx
import pytest
from docx.oxml.ns import qn
from word_files import (
    FOOTNOTE,
    STRICT,
    field,
    formula,
    members,
    paragraph,
    rewritten,
    run,
    word_file,
)

from spacy_coherence.formats.documents.word_comments import Comment, commented_word
from spacy_coherence.formats.documents.word_edits import UnplacedEdits, edited_word
from spacy_coherence.formats.records import read_document

BOLD = "<w:b/>"
CELL = f"<w:tc>{paragraph('Alt')}</w:tc>"
DATA = word_file(
    paragraph("Die  Lehr", run("erin grün", BOLD), "det einen Chor.", FOOTNOTE, " Er probt oft."),
    paragraph(
        f"<w:hyperlink>{run('Das Dorf')}</w:hyperlink>",
        f'<w:ins w:id="7" w:author="Ute">{run(" hört gern")}</w:ins>',
        '<w:del w:id="8" w:author="Ute"><w:r><w:delText>nie</w:delText></w:r></w:del>',
        "<w:r><w:tab/><w:t>zu</w:t><w:br/><w:t>und klatscht.</w:t></w:r>",
    ),
    paragraph("Noten kaufen.", style="ListBullet"),
    f"<w:tbl>{f'<w:tr>{CELL * 2}</w:tr>' * 2}</w:tbl>",
    paragraph("Es gilt ", formula("a=b"), " immer ", field("CITATION A", "(Abel 2001)"), "."),
    paragraph("Am Ende ", run("singen", "<w:i/>"), " alle mit. Das freut viele."),
)


def text_of(data):
    return read_document("a.docx", data).text


TEXT = text_of(DATA)


def letters(data):
    """By python-docx: each character with its formatting and its wrapper, and all other content."""
    found = []
    for element in docx.Document(io.BytesIO(data)).element.body.iter(qn("w:r"), qn("w:p")):
        if element.tag == qn("w:p"):
            found.append(("\n", element.style, ""))
            continue
        look = tuple(child.tag for child in element.iterfind(f"{qn('w:rPr')}/*"))
        for child in element:
            if child.tag not in (qn("w:rPr"), qn("w:commentReference")):
                content = (child.text or "") if child.tag == qn("w:t") else [child.tag]
                found += [(c, look, element.getparent().tag) for c in content]
    return found


def commented_words(data):
    document = docx.Document(io.BytesIO(data))
    words, inside = {}, set()
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            inside ^= {int(element.get(qn("w:id")))}
        for number in inside:
            if element.tag in (qn("w:t"), qn("m:t")):
                words[number] = words.get(number, "") + element.text
    return {comment.text: words[comment.comment_id] for comment in document.comments}


def on(words, text=TEXT):
    return Comment(text.index(words), text.index(words) + len(words), f"Zu {words}")


def test_comments_stand_on_their_words_and_nothing_else_changes():
    places = ["Lehrerin", "rerin gr", "gründet", "Chor. Er", "Dorf hört", "zu", "$a=b$", "Abel"]
    checked = commented_word(DATA, map(on, places))
    assert commented_words(checked) == {f"Zu {words}": words.strip("$") for words in places}
    assert letters(checked) == letters(DATA) and text_of(checked) == TEXT
    changed = {name for name, content in members(checked).items() - members(DATA).items()}
    parts = ("document.xml", "comments.xml", "_rels/document.xml.rels")
    assert changed == {"[Content_Types].xml", *(f"word/{part}" for part in parts)}


def test_any_comments_leave_the_text_as_it_is():
    words = [m.span() for m in re.finditer(r"\w+", TEXT[: TEXT.index("|")])]
    for seed in range(10):
        ranges = [sorted(random.Random(seed * 9 + n).sample(words, 2)) for n in range(9)]
        comments = [Comment(a[0], b[1], str(n)) for n, (a, b) in enumerate(ranges)]
        checked = commented_word(DATA, comments)
        assert letters(checked) == letters(DATA)
        for number, found in commented_words(checked).items():
            start, end, _ = comments[int(number)]
            assert re.sub(r"\W", "", found) == re.sub(r"\W", "", TEXT[start:end])


def test_earlier_comments_stay():
    document = docx.Document(io.BytesIO(DATA))
    document.add_comment(document.paragraphs[-1].runs[1], "Wirklich?", author="Ute")
    document.save(file := io.BytesIO())
    checked = commented_word(file.getvalue(), [on("Ende singen")])
    assert commented_words(checked) == {"Wirklich?": "singen", "Zu Ende singen": "Ende singen"}


def test_a_strict_file_gets_strict_comments():
    checked = commented_word(rewritten(DATA, *STRICT), [on("Chor.")])
    assert STRICT[0][0].encode() not in members(checked)["word/comments.xml"]
    assert commented_words(rewritten(checked, *(pair[::-1] for pair in STRICT))) == {
        "Zu Chor.": "Chor."
    }


def test_an_unchanged_text_gives_the_same_file():
    assert edited_word(DATA, TEXT) == commented_word(DATA, []) == DATA


def test_a_mended_word_keeps_its_formatting_and_so_does_all_else():
    edited = edited_word(DATA, TEXT.replace("singen", "sangen").replace("Er probt", "Es probt"))
    pairs = [(a, b) for a, b in zip(letters(DATA), letters(edited), strict=True) if a != b]
    assert [(a[0], b[0], a[1:] == b[1:]) for a, b in pairs] == [("r", "s", True), ("i", "a", True)]
    assert dict(members(edited).items() - members(DATA).items()).keys() == {"word/document.xml"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Die Lehrerin", "DieLehrerin"),
        ("gründet einen", "leitet den großen"),
        (" Er probt oft.", ""),
        ("Chor. Er", "Chor. Er ist neu. Er"),
        ("Chor. Er", "Chor.\n\nEr"),
        ("oft.\n\nDas", "oft. Das"),
        ("gern zu\nund", "gernzu und"),
        ("mit. Das", "mit.\nDas"),
        ("- Noten kaufen.\n\n", ""),
        (
            "kaufen.",
            "kaufen.\n\n- Saal mieten.\n\n- Tee kochen.\n\n# Plan\n\nEr kostet 3\\$ oder 4\\$.",
        ),
        ("Es gilt", "Nach der Tabelle.\n\nEs gilt"),
        ("# Ein Chor", "Vorab dies.\n\n# Ein Chor"),
        ("$a=b$ immer", "wohl $a=b$ nicht immer"),
        ("Am Ende singen alle mit. Das freut viele.", "Das freut viele. Am Ende singen alle mit."),
    ],
)
def test_an_edit_goes_back(old, new):
    assert old in TEXT
    edited = edited_word(DATA, TEXT.replace(old, new))
    assert text_of(edited) == TEXT.replace(old, new)
    content = [c for c, *_ in letters(edited)]
    assert "".join(content[: content.index(qn("w:footnoteReference"))]).endswith(" Chor.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| --- |\n| Alt", "| --- |\n| Neu"),
        ("a=b", "a=c"),
        ("Abel", "Bohr"),
        ("Die Lehrerin gründet einen Chor. Er", "Er"),
        ("viele", "vie\0le"),
    ],
)
def test_an_edit_that_cannot_go_back_is_named(old, new):
    text = TEXT.replace(old, new).replace("probt", "übt")
    with pytest.raises(UnplacedEdits, match="cannot go back") as refusal:
        edited_word(DATA, text)
    ((start, end),) = refusal.value.ranges
    assert start <= text.index(new) + len(new) and text.index(new) <= end


def test_edits_far_apart_in_a_long_paragraph_leave_what_is_between_them_alone():
    words = " ".join(f"Der Chor singt das {n % 7}. Lied und die Leute hören zu." for n in range(12))
    data = word_file(paragraph(f"Erst {words}", FOOTNOTE, f" {words} Ende."))
    text = text_of(data).replace("Erst Der", "Ein").replace("zu. Ende.", "zu.")
    assert text_of(edited_word(data, text)) == text


def test_any_edits_go_back_or_are_refused():
    placed = 0
    for seed in range(60):
        chance, text = random.Random(seed), TEXT
        for _ in range(3):
            start = chance.randrange(len(text))
            new = chance.choice(["", "x", " neu ", "\n\n", "\n", "\n\n- Punkt"])
            text = text[:start] + new + text[start + chance.choice([0, 1, 9]) :]
        try:
            edited = edited_word(DATA, text)
        except UnplacedEdits:
            continue
        placed += 1
        assert re.findall(r"\w+", text_of(edited)) == re.findall(r"\w+", text)
        others = [
            [c for c, *_ in letters(d) if len(c) > 1 and not c.endswith(("br", "tab"))]
            for d in (DATA, edited)
        ]
        assert others[0] == others[1]
    assert placed > 10
