import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.io.records import read_records, read_stream

TEXT = "Jürgen grüßt, „laut“; sehr. Er lacht."
FILES = {
    "a.txt": TEXT,
    "a.jsonl": f'{{"id": "7", "text": "{TEXT}"}}\n\n',
    "a.csv": f'id,text\n7,"{TEXT}"\n',
    "semicolons.csv": f'id;Text\n7;"{TEXT}"\n;\n',
    "tabs.tsv": f"id\ttext\n7\t{TEXT}\n",
    "titled.csv": f'Export für März\n\nid; text\n7; "{TEXT}"\n',
    "excel.csv": f'sep=;\nid;text\n7;"{TEXT}"\n',
    "lone.csv": f"text\n{TEXT}\n",
}


def records(data, name, column=None):
    return list(read_stream(io.BytesIO(data), name, column))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_way_to_save_a_file_reads_alike(encoding, newline):
    for name, content in FILES.items():
        (record,) = records(content.replace("\n", newline).encode(encoding), name)
        assert (record.text, record.error, record.columns.get("id", "7")) == (TEXT, None, "7"), name


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv"])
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
        b'id,text\n1,"two\nlines"\n2,un,quoted\n3,"a"b\n4,fine\n5,"open\n6,lost', "a.csv"
    )
    assert [(record.line, record.text) for record in found] == [
        (2, "two\nlines"),
        (4, ""),
        (5, ""),
        (6, "fine"),
        (7, ""),
    ]
    assert "up to line 8" in found[-1].error


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"%PDF-1.7 text", "a.txt", "binary"),
        (bytes(range(256)) * 4, "a.txt", "binary"),
        ("grün ".encode() + "grün".encode("cp1252"), "a.txt", "mixes"),
        (b"id,body\n1,x", "a.csv", "--text-column"),
        (b'text;"', "a.csv", "header in line 1"),
        (b"\n\xfc\xfc\xfc\xfc;a long title\n", "a.csv", "header in line 2"),
    ],
)
def test_what_cannot_be_read_is_named(data, name, message):
    (record,) = records(data, name)
    assert message in record.error
    assert record.place == name


def test_folders_and_missing_files(tmp_path):
    for name in ("b.txt", "sub/a.md", ".git/c.txt", "d.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    found = list(read_records([tmp_path, tmp_path / "absent.txt"]))
    assert [record.text for record in found] == ["b.txt", "sub/a.md", ""]
    assert "No such file" in found[-1].error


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
    b"1e999",
]


@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join),
    st.sampled_from(["a.txt", "a.csv", "a.jsonl", "a"]),
)
def test_any_bytes_give_texts_or_errors(data, name):
    for record in records(data, name):
        assert not (record.error and record.text)
        assert record.text.encode().decode() == record.text
