import json
import re
from pathlib import Path

import docx
import pytest
from faulty import EXAMPLES
from samples import ROOT, TEXT
from word_files import FOOTNOTE, paragraph, run, text_box, with_footnote, word_file

from spacy_coherence.app.cli.finding_rows import lines_for
from spacy_coherence.formats.places import Places
from spacy_coherence.formats.record import Record

FAULTY = "# Bericht\r\n\r\nDie Richterin fuhr nach Ulm.\r\nDort hielt er einen Vortrag.\r\n"


@pytest.fixture
def files(cli):
    Path("faulty.md").write_bytes(FAULTY.encode())
    Path("sound.txt").write_text(TEXT, "utf-8")


def test_a_finding_is_a_line_with_its_place_and_its_fix(cli, files):
    status, output, _ = cli("check", "sound.txt", "faulty.md")
    assert status == 1
    assert output.startswith("faulty.md:4:12: wrong_pronoun ")
    assert output.endswith('["er" -> "sie"]\n') and output.count("\n") == 1


def test_a_sound_file_is_silent(cli, files):
    assert cli("check", "sound.txt") == (0, "", "")
    assert cli("check", "sound.txt", "--format", "json")[:2] == (0, "[]\n")


def test_an_error_outranks_a_finding_and_the_other_files_are_checked(cli, files):
    status, output, errors = cli("check", "missing.txt", "faulty.md", "--format", "json")
    (row,) = json.loads(output)
    assert status == 2 and "missing.txt" in errors
    assert (row["file"], row["line"], row["column"]) == ("faulty.md", 4, 12)
    assert FAULTY[row["start"] : row["end"]] == row["text"] == "er"


def test_a_pipeline_that_does_not_load_is_an_error(command):
    status, _, errors = command("check", "--model", "nowhere", stdin=TEXT)
    assert status == 2 and "nowhere" in errors


def test_a_record_stands_on_its_line(cli):
    rows = [{"text": TEXT}, {"text": EXAMPLES["wrong_pronoun"].text}]
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("check", "rows.jsonl")[1].startswith("rows.jsonl:2:30: wrong_pronoun ")


def test_the_options_reach_the_pipeline_and_leave_it_as_it_was(cli, files):
    assert "passt nicht" in cli("check", "faulty.md", "--messages", "de")[1]
    assert cli("check", "faulty.md", "--min-confidence", "1")[0] == 0
    assert "does not fit" in cli("check", "faulty.md")[1]


def test_the_proofreader_is_asked_for(command, monkeypatch, nlp):
    calls = []
    monkeypatch.setattr(
        "spacy_coherence.load", lambda *_, **k: calls.append(k) or nlp, raising=False
    )
    command("check", "--proofread", stdin=TEXT)
    assert calls == [{"proofread": True}]


def test_the_hook_runs_the_command(cli, files):
    lines = (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
    entry = next(line for line in lines if "entry:" in line).split()[2:]
    assert cli(*entry, "faulty.md")[0] == 1
    pattern = next(line for line in lines if "files:" in line).split()[1]
    assert all(re.search(pattern, f"a.{suffix}") for suffix in ("md", "tex", "qmd", "Rmd"))


WORD = word_file(
    paragraph("Vortrag", style="Heading1"),
    paragraph("Die Richterin fuhr nach Ulm. Dort hie", run("lt er ei", "<w:b/>"), "nen Vortrag."),
)


def test_a_word_file_comes_back_with_comments(cli):
    Path("a.docx").write_bytes(WORD)
    status, output, _ = cli("check", "a.docx", "--output", "b.docx", "--messages", "de")
    first, second = output.splitlines()
    assert status == 1 and first.startswith('a.docx, under "Vortrag": wrong_pronoun ')
    assert second == "    Dort hielt er einen Vortrag."
    document = docx.Document("b.docx")
    (comment,) = document.comments
    assert "passt nicht" in comment.text and comment.text.endswith("Ersatz: „sie“")
    assert document.element.xpath("//w:commentRangeStart/following-sibling::*[1]/w:t/text()") == [
        "er"
    ]
    assert Path("a.docx").read_bytes() == WORD


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("a.docx --output a.docx", "would be lost"),
        ("link.docx --output a.docx", "would be lost"),
        ("faulty.md --output b.docx", "no Word file"),
        ("a.docx faulty.md --output b.docx", "one Word file"),
        ("a.docx --output b.docm", "End the name in .docx"),
        ("a.docx --output b.pdf", ".docx"),
        ("none.docx --output b.docx", "Check the path"),
    ],
)
def test_comments_that_cannot_be_written_change_nothing(cli, files, arguments, advice):
    Path("a.docx").write_bytes(WORD)
    Path("link.docx").symlink_to("a.docx")
    status, _, errors = cli("check", *arguments.split())
    assert status == 2 and advice in errors
    assert Path("a.docx").read_bytes() == WORD and not list(Path().glob("b.*"))


def test_the_list_goes_to_a_file_in_the_format_of_its_suffix(cli):
    Path("a.html").write_text("<h1>Reise</h1><p>" + FAULTY.split("\n", 1)[1], "utf-8")
    assert cli("check", "a.html", "--output", "a.json")[:2] == (1, "")
    (row,) = json.loads(Path("a.json").read_bytes())
    assert (row["heading"], row["sentence"]) == ("Reise", "Dort hielt er einen Vortrag.")


def test_a_place_in_a_pdf_is_on_a_page():
    record = Record("a.pdf", text="Eins. Zwei. Drei.", format="pdf", pages=[(0, 1), (6, 3)])
    assert [Places(record).of(offset)["page"] for offset in (0, 5, 6, 12)] == [1, 1, 3, 3]


def test_a_finding_in_an_included_file_is_named_there_and_once(cli):
    Path("main.tex").write_text("\\section{Reise}\n\\input{teil}\n")
    Path("teil.tex").write_text(
        "Die Richterin fuhr nach Ulm.\n\\emph{Dort} hielt er einen Vortrag.\n"
    )
    output = cli("check", "main.tex", "teil.tex")[1]
    assert output.startswith("teil.tex:2:19: wrong_pronoun ") and output.count("\n") == 1


SLIP = "Wir bauen ein Modell, welche den Ablauf zeigt."


@pytest.mark.parametrize(
    ("name", "part", "status"),
    [
        ("a.tex", "\\input{fehlt}", 2),
        ("a.tex", "\\begin{verbatim} Sie blieb.", 2),
        ("a.md", "```\nSie blieb.", 2),
        ("a.md", "<script>\nSie blieb.", 2),
        ("a.md", "Sie blieb in KÃ¶ln.", 2),
        ("a.md", "Sie blieb " + "und blieb " * 400 + "dort.", 2),
        ("a.md", "Sie blieb bei " + "x" * 300 + " stehen.", 1),
        ("a.md", "We describe the bridge and how it was built.", 1),
        ("a.tex", "% spacy-coherence: off\n\\input{fehlt}", 1),
    ],
    ids=range(9),
)
def test_an_unread_part_outranks_the_findings_which_are_listed(cli, name, part, status):
    Path(name).write_text(f"{SLIP} Es steht im Keller.\n\n{part}", "utf-8")
    found, output, errors = cli("check", name)
    assert found == status and "welche" in output and "warning" in errors


@pytest.mark.parametrize("place", ["%s", "\\iffalse %s \\fi", "\\begin{figure}%s\\end{figure}"])
def test_a_chapter_that_is_named_is_checked_once(cli, place):
    Path("main.tex").write_text("\\section{Plan}\n" + place % "\\input{teil}")
    Path("teil.tex").write_text(SLIP, "utf-8")
    assert [line[:10] for line in cli("check", "main.tex", "teil.tex")[1].splitlines()] == [
        "teil.tex:1"
    ]


def test_footnotes_and_text_boxes_are_checked(cli):
    box = text_box(paragraph(f"Er meint es ernst. {SLIP}")) + text_box(paragraph(TEXT))
    data = word_file(paragraph("Anna kam spät.", FOOTNOTE, " Sie ging früh.", box))
    Path("a.docx").write_bytes(with_footnote(data, paragraph(SLIP)))
    status, output, errors = cli("check", "a.docx", "--output", "b.docx", "--messages", "de")
    assert status == 1 and "warning" not in errors
    assert re.findall(r'", (.*?): (\w+)', output) == [
        ("footnote 1", "wrong_pronoun"),
        ("text box", "wrong_pronoun"),
    ]
    comments = [comment.text.splitlines()[0] for comment in docx.Document("b.docx").comments]
    assert comments == [f"Fußnote 1: {SLIP}", f"Textfeld: {SLIP}"]
    assert "Footnote 1: " in cli("report", "a.docx")[1]


def test_the_same_finding_many_times_over_is_shown_once():
    def row(line, text="er", **more):
        place = {"file": "a.md", "line": line, "column": 1}
        return place | {"code": "c", "message": "M.", "text": text, "replacements": []} | more

    rows = [row(1), row(2, "es", also=[row(9)]), row(3), row(4, file="b.md")]
    assert list(lines_for(rows)) == [
        'a.md:1:1: c M. ["er"]',
        "    3 times, also: 3:1; b.md:4:1",
        'a.md:2:1: c M. ["es"]',
        "    2 times, also: 9:1",
    ]
