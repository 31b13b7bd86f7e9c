"""Word gets back all that it had, wherever the text has gone."""

import random
from collections import Counter
from itertools import permutations

import pytest
from word_files import FOOTNOTE, field, formula, paragraph, run, text_box, word_file
from word_losses import (
    OURS,
    W,
    body,
    losses,
    moved_paragraph,
    moved_sentence,
    paragraphs,
    ranges,
    reworded,
    sentences,
    with_settings,
)

from spacy_coherence.formats.documents.word_comments import Comment, commented_word
from spacy_coherence.formats.documents.word_edits import UnplacedEdits, edited_word
from spacy_coherence.formats.records import read_document

ITALIC, CENTRED = "<w:i/>", '<w:jc w:val="center"/>'
TRACKED = "<w:trackRevisions/>"
PICTURE = "<w:r><w:drawing/></w:r>"
RESTYLED = '<w:b/><w:rPrChange w:id="5" w:author="Ute"><w:rPr/></w:rPrChange>'


def link(text):
    return f'<w:hyperlink w:anchor="ziel">{run(text, "<w:u/>")}</w:hyperlink>'


def comment(key, *content):
    end = f'<w:commentRangeEnd w:id="{key}"/><w:r><w:commentReference w:id="{key}"/></w:r>'
    return f'<w:commentRangeStart w:id="{key}"/>{"".join(content)}{end}'


def inserted(text):
    return f'<w:ins w:id="7" w:author="Ute">{run(text)}</w:ins>'


def control(text, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def text_of(data):
    return read_document("a.docx", data).text


def saved(data, old, new):
    assert old in text_of(data)
    return edited_word(data, text_of(data).replace(old, new))


def refusal(data, old, new):
    with pytest.raises(UnplacedEdits) as refused:
        saved(data, old, new)
    return refused.value.code


def looks(data, tag):
    """The letters that have such a property or wrapper."""
    atoms = (atom for _, content in paragraphs(body(data)) for atom in content)
    return "".join(atom[0] for atom in atoms if any(s.startswith(f"{tag}[") for s in atom[1]))


DELETED = '<w:del w:id="8" w:author="Ute"><w:r><w:delText>nie </w:delText></w:r></w:del>'
SENTENCES = {
    "link": ["Der ", link("Förderverein"), " zahlt ", run("alles", ITALIC), " gern weiter."],
    "link as a field": ["Die ", field("HYPERLINK a", "Satzung Zwei"), " steht dort lange."],
    "index": ["Wir messen CO", run("2", '<w:vertAlign w:val="subscript"/>'), " in 10", run("3", '<w:vertAlign w:val="superscript"/>'), " Proben."],
    "comment": ["Jeder ", comment(1, run("neue Tenor")), " ist uns willkommen."],
    "tracked": ["Sie üben ", DELETED, inserted("oft bis spät"), " am Abend."],
    "note": ["Die Zahl der Sänger stieg.", FOOTNOTE],
    "note after a space": ["Das stand im Blatt. ", FOOTNOTE.replace("2", "3")],
    "its twin": ["Die Zahl der Gäste sank."],
    "citation": ["Das gilt ", field("CITATION A", "(Abel 2001)"), " noch immer."],
    "formula": ["Darum ist ", formula("a=b"), " hier richtig."],
    "control": ["Es leitet ", control("Frau Roth"), " den ", run("alten Verein", RESTYLED), " weiter."],
    "bookmark": ['<w:bookmarkStart w:id="9" w:name="ziel"/>', "Hier endet", '<w:bookmarkEnd w:id="9"/>', " der Bericht."],
}  # fmt: skip
OTHER = "Später tranken alle noch lange Tee im kleinen Garten hinter der Kirche."


@pytest.mark.parametrize("parts", SENTENCES.values(), ids=SENTENCES)
def test_two_sentences_change_places_with_all_that_they_have(parts):
    for other in ("Gut war das.", OTHER):
        data = word_file(paragraph(*parts, f" {other}"))
        own = text_of(data).split("\n")[-1].removesuffix(f" {other}")
        edited = saved(data, f"{own} {other}", f"{other} {own}")
        assert text_of(edited).endswith(f"\n{other} {own}")
        assert sentences(body(edited)) == sentences(body(data))
        assert ranges(body(edited)) == ranges(body(data))


@pytest.mark.parametrize(
    ("new", "noted"),
    [
        ("Die Zahl der Gäste sank. Die Zahl der Sänger stieg.", "Sängerstieg."),
        ("Die Zahl der Gäste fiel. Die Zahl der Sänger wuchs.", "Sängerwuchs."),
        ("Die Zahl der Sänger wuchs. Die Zahl der Gäste fiel.", "Sängerwuchs."),
        ("Die Zahl der Sänger stieg.", "Sängerstieg."),
        ("Die Zahl der Sänger ist neu. Sie stieg. Die Zahl der Gäste sank.", "Siestieg."),
        ("Die Zahl der Gäste sank.", None),
        ("Die Zahl der Gäste sank stark.", None),
    ],
)
def test_a_note_stays_with_its_sentence_among_alike_ones(new, noted):
    data = word_file(paragraph(*SENTENCES["note"], " ", *SENTENCES["its twin"]))
    old = text_of(data).split("\n")[-1]
    if noted is None:
        assert refusal(data, old, new) == "noted"
    else:
        _, content = paragraphs(body(saved(data, old, new)))[-1]
        assert f"{noted}footnoteReference" in "".join(atom[0] for atom in content)


def test_a_section_takes_its_pictures_and_tables_along():
    cell = f"<w:tc>{paragraph('Alt')}</w:tc>"
    table = f"<w:tbl>{f'<w:tr>{cell * 2}</w:tr>' * 2}</w:tbl>"
    first = [paragraph("Eins."), paragraph(PICTURE), paragraph("Zwei.", properties=CENTRED), table]
    rest = [paragraph("Drei."), paragraph(OTHER * 3)]
    data = word_file(*first, *rest)
    for blocks in ([rest[1], *first, rest[0]], [*first[:2], table, first[2], *rest]):
        wanted = word_file(*blocks)
        edited = edited_word(data, text_of(wanted))
        assert text_of(edited) == text_of(wanted)
        if blocks[0] is rest[1]:
            assert paragraphs(body(edited)) == paragraphs(body(wanted))


def test_a_new_or_split_paragraph_parts_no_picture_from_its_caption():
    picture = paragraph(PICTURE)
    data = word_file(paragraph("Eins."), picture, paragraph("Zwei hier. Drei dort."))
    wanted = word_file(
        *map(paragraph, ["Eins.", "Neu."]), picture, *map(paragraph, ["Zwei hier.", "Drei dort."])
    )
    assert paragraphs(body(edited_word(data, text_of(wanted)))) == paragraphs(body(wanted))


def test_a_paragraph_takes_its_text_box_along():
    parts = [paragraph("Eins.", text_box(paragraph(f"{OTHER} " * 3))), paragraph(OTHER)]
    edited = saved(word_file(*parts), "Eins.", f"{OTHER}\n\nEins.")
    assert losses(word_file(*parts), edited) == []


def test_a_comment_covers_its_sentences_in_any_order():
    three = ["Erst kam Anna.", "Dann sang der Chor.", "Zuletzt gingen alle nach Hause."]
    data = word_file(paragraph(comment(1, run(" ".join(three[:2]))), f" {three[2]}"))
    for order in permutations(three):
        (covered,) = ranges(body(saved(data, " ".join(three), " ".join(order)))).values()
        first, last = sorted(map(order.index, three[:2]))
        assert covered == "".join(order[first : last + 1]).replace(" ", "")


@pytest.mark.parametrize(
    ("old", "new", "linked", "italic"),
    [
        ("Förderverein", "Chor", "Chor", "alles"),
        ("Förderverein zahlt", "Fördervereine haben bezahlt", "Fördervereine", "alles"),
        ("Förderverein", "neue Förderverein selbst", "Förderverein", "alles"),
        ("Der Förderverein zahlt alles", "Alles zahlt der Förderverein", "Förderverein", "Alles"),
    ],
)
def test_a_look_follows_its_words_through_a_rewording(old, new, linked, italic):
    edited = saved(word_file(paragraph(*SENTENCES["link"])), old, new)
    assert (looks(edited, "hyperlink"), looks(edited, "i")) == (linked, italic)


def test_no_typed_word_carries_a_reviewers_name():
    data = word_file(paragraph(*SENTENCES["tracked"], " ", run("Der alte Saal", RESTYLED), "."))
    edited = saved(data, "bis spät am Abend. Der alte", "bei Nacht am Abend. Der neue")
    assert (looks(edited, "ins"), looks(edited, "rPrChange")) == ("oft", "DerSaal")
    assert looks(edited, "b") == "DerneueSaal" and losses(data, edited, "bisspätalte") == []
    start = text_of(data).index("alte")
    assert losses(data, commented_word(data, [Comment(start, start + 4, "Wirklich?")])) == [
        ("commentRange", "0"),
        "commentReference",
    ]


@pytest.mark.parametrize(
    ("setting", "is_tracked"),
    [
        (TRACKED, True),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>', True),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="0"/>', False),
        ('<w:trackRevisions w:val="false"/>', False),
    ],
)
def test_edits_are_tracked_where_the_file_says_so(setting, is_tracked):
    data = with_settings(word_file(paragraph(*SENTENCES["tracked"])), setting)
    edited = saved(data, "spät am", "früh am\n\nnächsten")
    ours = [e for e in body(edited).iter(W + "ins", W + "del") if e.get(W + "author") == OURS]
    changes = [(e.tag.removeprefix(W), "".join(e.itertext()).strip()) for e in ours]
    expected = [("ins", ""), ("del", "spät"), ("ins", "früh"), ("ins", "nächsten")]
    assert changes == expected * is_tracked
    assert losses(data, edited, "spät", is_tracked) == []


def test_what_word_would_take_back_or_could_not_track_is_refused():
    bound = control("Frau Roth", '<w:dataBinding w:xpath="/a"/><w:text/>')
    assert refusal(word_file(paragraph("Es grüßt ", bound, ".")), "Roth", "Roos") == "unplaced"
    assert refusal(word_file(paragraph("Es grüßt ", bound, ".")), "u R", "u Dr. R") == "torn"
    assert "Roos" in text_of(saved(word_file(paragraph(control("Frau Roth"))), "Roth", "Roos"))
    data = word_file(paragraph(*SENTENCES["note"]), paragraph(OTHER))
    _, noted, other = text_of(data).split("\n\n")
    move = f"{noted}\n\n{other}", f"{other}\n\n{noted}"
    assert refusal(with_settings(data, TRACKED), *move) == "untrackable"
    data = word_file(paragraph(field("HYPERLINK a", "Hier ist eins. Dort ist zwei."), f" {OTHER}"))
    assert refusal(data, f"Dort ist zwei. {OTHER}", f"{OTHER} Dort ist zwei.") == "torn"


@pytest.mark.parametrize("is_tracked", [False, True])
def test_any_moves_and_edits_lose_nothing(is_tracked):
    saves = 0
    for seed in range(25):
        rng = random.Random(seed)
        parts = rng.sample(list(SENTENCES.values()), len(SENTENCES))
        blocks = [
            paragraph(*a, " ", *b, properties=rng.choice(["", CENTRED]))
            + rng.choice(["", "<w:p/>"])
            for a, b in zip(parts[::2], parts[1::2], strict=False)
        ]
        data = with_settings(word_file(*blocks, paragraph(OTHER)), TRACKED * is_tracked)
        text, removed = text_of(data), ""
        if not is_tracked:
            for move, parts_of in ((moved_sentence, sentences), (moved_paragraph, paragraphs)):
                moved = body(edited_word(data, move(text, rng)))
                assert Counter(parts_of(moved)) == Counter(parts_of(body(data))), seed
                assert ranges(moved) == ranges(body(data))
        text = moved_paragraph(moved_sentence(text, rng), rng)
        for _ in range(3):
            text, word = reworded(text, rng)
            removed += word
        try:
            edited = edited_word(data, text)
        except UnplacedEdits as refused:
            assert refused.code == "untrackable", seed
            continue
        saves += 1
        assert text_of(edited).split() == text.split()
        assert losses(data, edited, removed, is_tracked) == [], seed
    assert saves > (5 if is_tracked else 24)
