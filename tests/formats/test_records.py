import csv
import gzip
import io
import json
import sys
import zipfile
from datetime import datetime
from decimal import Decimal

import openpyxl
import pyarrow as arrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_files import rewritten

from spacy_coherence import CoherenceError
from spacy_coherence.formats.decoding import OPENING
from spacy_coherence.formats.records import read_document, read_records, read_stream
from spacy_coherence.formats.tables.json_values import to_json
from spacy_coherence.text.plain import read_text

ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
TEXT = "Jürgen grüßt, „laut“; sehr. Er lacht."
FILES = {
    "a.txt": TEXT,
    "a.jsonl": f'{{"id": "7", "text": "{TEXT}"}}\n\n',
    "a.csv": f'id,text\n7,"{TEXT}"\n',
    "semicolons.csv": f'id;Text\n7;"{TEXT}"\n;\n',
    "tabs.tsv": f"id\ttext\n7\t{TEXT}\n",
    "titled.csv": f'Export für März\n\nid; text\n7; "{TEXT}"\n',
    "excel.csv": f'sep=;\nid;text\n7;"{TEXT}"\n',
    "list.json": f'[ {{"id": "7", "text": "{TEXT}"}} ]',
    "indented.json": f'[\n  {{\n    "id": "7",\n    "text": "{TEXT}"\n  }}\n]\n',
    "indented.jsonl": f'{{\n  "id": "7",\n  "text": "{TEXT}"\n}}\n',
    "strings.json": f'["{TEXT}"]',
    "wrapped.json": f'{{"version": 1, "data": [{{"id": "7", "text": "{TEXT}"}}]}}',
    "columns.json": f'{{"id": {{"0": "7"}}, "text": {{"0": "{TEXT}"}}}}',
    "lines.txt": f'{{"id": "7", "text": "{TEXT}"}}\n',
    "unicode.txt": f"id\ttext\n7\t{TEXT}\n",
    "page.html": f"<!doctype html><title>Gruß</title>\n<p>{TEXT}</p>",
    "lone.csv": f"text\n{TEXT}\n",
}


def records(data, name, column=None):
    return list(read_stream(io.BytesIO(data), name, column))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
def test_every_way_to_save_a_file_reads_alike(encoding, newline):
    for name, content in FILES.items():
        (record,) = records(content.replace("\n", newline).encode(encoding), name)
        assert (record.text, record.error, record.columns.get("id", "7")) == (TEXT, None, "7"), name


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "strings.json", "page.html"])
def test_the_format_is_told_without_a_suffix(name):
    assert [record.text for record in records(FILES[name].encode(), "standard input")] == [TEXT]


def test_a_column_with_an_umlaut_in_windows_1252():
    (record,) = records("Nr;Äußerung\n1;Ja.\n".encode("cp1252"), "a.csv", "Äußerung")
    assert record.columns == {"Nr": "1", "Äußerung": "Ja."}


def test_bad_records_are_reported_with_their_line_and_the_rest_go_on():
    found = records(b'{"text": "a"}\n{oops\n[1]\n{"text": 3}\n{"x": "b"}\n{"text": "c"}', "a.jsonl")
    assert [(record.line, bool(record.error)) for record in found] == [
        (n, n not in (1, 6)) for n in range(1, 7)
    ]
    found = records(
        b'id,text\n1,"two\nlines"\n2,un,quoted\n3,"a"b\n4,fine\n5,"open\n6,next', "a.csv"
    )
    assert [(record.line, record.text) for record in found] == [
        (2, "two\nlines"),
        (4, ""),
        (5, '"a"b'),
        (6, "fine"),
        (7, ""),
        (8, "next"),
    ]
    assert "quotes" in found[-2].error


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"%PDF-1.7 text", "a.txt", "damaged"),
        (bytes(range(256)) * 4, "a.txt", "binary"),
        (b"id,body\n1,x", "a.csv", "--text-column"),
        (b'text;"', "a.csv", "header in line 1"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "a.doc", "as .docx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "a.xlsx", "password"),
        (b"{\\rtf1 Hallo}", "a.txt", "as .docx"),
        (b"Nur Text.", "a.docx", "damaged"),
        (b"PAR1 und sonst nichts", "a.parquet", "damaged"),
        (gzip.compress(TEXT.encode())[:-12], "a.txt.gz", "cut short"),
        (b'[{"text": "a', "a.json", "not valid JSON from line 1"),
        (b"a" * 1_000_001, "a.txt", "1,000,000 characters"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_what_cannot_be_read_is_named(data, name, message):
    (record,) = records(data, name)
    assert message in record.error
    assert record.place == name


def test_folders_and_missing_files(tmp_path, capsys):
    for name in ("b.txt", "sub/a.md", ".git/c.txt", "d.png", "e.doc", "~$f.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    found = list(read_records([tmp_path, tmp_path / "absent.txt"]))
    assert [record.text for record in found] == ["b.txt", "sub/a.md", ""]
    assert "No such file" in found[-1].error
    listed = capsys.readouterr().err.replace(f"not read: {tmp_path}/", "").splitlines()
    assert [line.split()[0] for line in listed] == [".git", "d.png", "e.doc", "~$f.docx"]
    assert "save it as .docx" in listed[2]


PIECES = [
    b"text",
    b",",
    b";",
    b'"',
    b"\n",
    b"\r",
    b"{",
    b"}",
    b":",
    b"[",
    b"\xfc",
    b"\x81",
    b"\xc3\xbc",
    b"\x00",
    b"\xff\xfe",
    b"a",
    b"\t",
    b"]",
    b"<p>",
    b"1e999",
]


@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join),
    st.sampled_from(["a.txt", "a.csv", "a.jsonl", "a.json", "a.tsv", "a.html", "a"]),
)
def test_any_bytes_give_texts_or_errors(data, name):
    for record in records(data, name):
        assert not (record.error and record.text)
        assert record.text.encode().decode() == record.text


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("text", ["Der Löwe döst.", "Er rief „nein“.", "Maß für Maß", "Öl – 5 €."])
def test_a_few_letters_tell_windows_from_an_old_mac(text, encoding):
    assert records(f"id;text\r1;{text}\r".encode(encoding), "a.csv")[0].text == text


@pytest.mark.parametrize("share", [1, 50])
def test_a_file_that_mixes_encodings_is_not_read_in_silence(share):
    (record,) = records(TEXT.encode() * share + TEXT.encode("cp1252"), "a.txt")
    assert "damaged_characters" in [caveat.code for caveat in read_text(record.text).caveats]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("shift", range(4))
def test_a_long_file_is_not_cut_inside_a_letter(encoding, shift):
    text = "Süßöl „für“ Väter. " * 50
    count = OPENING // len(text) + 2
    content = "x" * shift + ";text\n" + f";{text}\n" * count
    assert [r.text for r in records(content.encode(encoding), "a.csv")] == [text] * count


def test_a_late_line_in_another_encoding_costs_only_itself():
    line = json.dumps({"text": TEXT * 100}, ensure_ascii=False) + "\n"
    found = records(line.encode() * 100 + line.encode("cp1252") + line.encode(), "a.jsonl")
    assert [(r.line, "encoding" in r.error) for r in found if r.error] == [(101, True)]
    assert len(found) == 102


@pytest.mark.parametrize(
    "text",
    [
        "Bild, Text, Ton\nDer Kurs beginnt im Mai. Er dauert ein Jahr.\nDanach ist Schluss.",
        "[1] Der Kurs beginnt im Mai.",
        '["Zitat"] steht am Anfang.',
        "{ Klammern } stehen am Anfang.",
        "Text\nDer Kurs beginnt im Mai.",
    ],
)
def test_prose_that_opens_like_data_stays_prose(text):
    assert [record.text for record in records(text.encode(), "a.txt")] == [text]


def test_the_text_column_holds_in_a_file_named_txt():
    table = "nr\tinhalt\n1\tJa.\n2\tNein.\n".encode("utf-16")
    assert [record.text for record in records(table, "a.txt", "inhalt")] == ["Ja.", "Nein."]
    assert "no column 'body'" in records(table, "a.txt", "body")[0].error


@pytest.mark.parametrize(
    "texts",
    [
        ['"Es regnet", sagte sie. Er nickte.', "Gut."],
        ['"Es regnet. Er nickte.', "Gut.", "Schön."],
        ['"Es regnet.', "Gut.", 'Das Rohr misst 3"', "Schön."],
        ['"Es regnet.', '"Es schneit.', 'Er sagte "nein" dazu.'],
    ],
)
def test_quotation_marks_in_tsv_swallow_no_rows(texts):
    data = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [record.text for record in records(data.encode(), "a.tsv")] == texts


@given(
    st.lists(st.text('ab ",;\n', min_size=1).map("x{}y".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_is_read_back(texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [record.text for record in records(file.getvalue().encode(), "a.csv")] == texts


@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_json_list_is_read_piece_by_piece(indent):
    rows = [{"text": f"Satz ] {n}, }}. " * (n % 50 * 40), "n": n} for n in range(120)]
    stream = io.BytesIO(json.dumps(rows * 3, indent=indent).encode())
    found = read_stream(stream, "a.json", None)
    assert next(found).place == "a.json, item 1"
    assert stream.tell() < len(stream.getvalue()) / 10
    assert [record.columns for record in found] == (rows * 3)[1:]


@pytest.mark.parametrize("frame", [b"%s", b"[%s]"])
def test_numbers_keep_their_digits_and_json_stays_strict(frame):
    line = b'{"text": "", "a": [2e777, 0.1], "b": NaN, "c": 98765432109876543210.5, "d": -Infinity}'
    written = to_json(records(frame % line, "a.json")[0].columns)
    assert json.loads(written, parse_float=Decimal, parse_constant=pytest.fail) == {
        "text": "",
        "a": [Decimal("2e777"), Decimal("0.1")],
        "b": None,
        "c": Decimal("98765432109876543210.5"),
        "d": None,
    }


def zstd(data):
    return arrow.compress(data, "zstd", asbytes=True)


@pytest.mark.parametrize(("suffix", "compress"), [(".gz", gzip.compress), (".zst", zstd)])
def test_compressed_files(suffix, compress):
    for name, content in FILES.items():
        assert [r.text for r in records(compress(content.encode()), name + suffix)] == [TEXT]
    part = compress(FILES["a.jsonl"].encode())
    assert [r.text for r in records(part * 2, f"a.jsonl{suffix}")] == [TEXT] * 2
    assert "cut short" in records(part + part[:-9], f"a.jsonl{suffix}")[-1].error


@pytest.mark.parametrize("compress", [gzip.compress, zstd])
def test_a_bomb_is_refused_before_its_first_record(compress):
    (record,) = records(compress(FILES["a.jsonl"].encode() * 20_000) * 60, "a.jsonl.gz")
    assert "unpacks to more than 50 MB" in record.error


def test_zstandard_with_the_widest_window():
    line = FILES["a.jsonl"].encode()
    # A frame that asks for a window of 2 GB, with one block that is not compressed.
    frame = (
        b"\x28\xb5\x2f\xfd\0" + bytes([(31 - 10) << 3]) + (len(line) << 3 | 1).to_bytes(3, "little")
    )
    assert [r.text for r in records(frame + line, "a.jsonl.zst")] == [TEXT]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ({"doc": {"text": TEXT}}, "doc.text"),
        ({"messages": [{"content": "Frage"}, {"content": TEXT}]}, "messages.1.content"),
        ({"messages": [{"content": "Frage"}, {"content": TEXT}]}, "messages.-1.content"),
        ({"doc.text": TEXT, "doc": {"text": "Nein."}}, "doc.text"),
    ],
)
def test_the_column_may_be_a_path(row, column):
    arrow.parquet.write_table(arrow.Table.from_pylist([row]), file := io.BytesIO())
    files = {
        "a.jsonl": json.dumps(row).encode(),
        "a.json": json.dumps({"data": [row]}).encode(),
        "a.parquet": file.getvalue(),
    }
    for name, data in files.items():
        assert [r.text for r in records(data, name, column)] == [TEXT]
        assert records(data, name, f"{column}.0")[0].error


def test_a_formula_without_a_stored_value_is_a_bad_record():
    book = openpyxl.Workbook()
    for row in (["text"], ["=A4"], [], [TEXT], ['=""']):
        book.active.append(row)
    book.save(file := io.BytesIO())
    data = rewritten(file.getvalue(), ('<c r="A5">', '<c r="A5" t="str">'))
    bad, good = records(data, "a.xlsx")
    assert (bad.line, "formula" in bad.error, good.text) == (2, True, TEXT)


def test_a_zip_bomb_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 11_000_000)
    assert "unpacks to more" in records(file.getvalue(), "a.docx")[0].error


def test_a_workbook_with_notes_a_title_and_an_offset(capsys):
    book = openpyxl.Workbook()
    book.active.append(["Hinweise zur Tabelle"])
    sheet = book.create_sheet("Daten")
    day = datetime(2024, 5, 1)
    for row in (["Export"], [], [None, "Tag", " Text"], [None, day, "A_x000D_\nB"], [], [7, 8]):
        sheet.append(row)
    book.save(file := io.BytesIO())
    first, second = records(file.getvalue(), "a.xlsx")
    assert (first.place, first.text, first.columns["Tag"]) == ("a.xlsx, row 4", "A\r\nB", day)
    assert (second.line, second.text, second.error) == (6, "", None)
    assert "sheet Sheet" in capsys.readouterr().err
    assert "--text-column" in records(file.getvalue(), "a.xlsx", "inhalt")[0].error


@pytest.mark.parametrize(
    ("module", "name", "data"),
    [
        ("pypdf", "a.pdf", b"%PDF-"),
        ("pyarrow", "a.parquet", b"PAR1"),
        (ZSTD, "a.zst", zstd(b"a")),
    ],
)
def test_a_missing_extra_gives_the_command(monkeypatch, module, name, data):
    monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[formats]"' in records(data, name)[0].error


def test_one_document_with_lines_and_columns():
    document = read_document("a.md", "Eins.\r\nZwei.\n\nÜber drei.".encode())
    assert [document.position(document.text.index(w)) for w in ("Eins", "Zwei", "drei")] == [
        (1, 1),
        (2, 1),
        (4, 6),
    ]
    with pytest.raises(CoherenceError, match="exactly one"):
        read_document("a.json", b'["a", "b"]')
