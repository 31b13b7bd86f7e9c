import json

from whole_texts import BEES, TRAINS

PAGE = f"# Technik\n\n{TRAINS}\n\n## Fähren\n\nDie Lotsin brachte eine Fähre nach Kiel. Sie war nach der langen Fahrt sehr müde.\n"


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_each_chunk_has_its_place_headings_and_context(cli, tmp_path):
    (tmp_path / "page.md").write_text(PAGE, "utf-8")
    status, out, _ = cli("split", "page.md", "--max-words", 12)
    chunks = rows(out)
    assert status == 0 and "".join(chunk["text"] for chunk in chunks) == PAGE
    assert all(PAGE[chunk["start"] : chunk["end"]] == chunk["text"] for chunk in chunks)
    expected = {"source": "page.md", "line": 7, "chunk": len(chunks) - 1}
    expected |= {"headings": ["Technik", "Fähren"], "context": ["Die Lotsin"]}
    assert chunks[-1].items() >= expected.items()


def test_a_rows_chunks_keep_its_other_columns_and_a_bad_row_is_named(cli, tmp_path):
    lines = [json.dumps({"id": 7, "body": f"{BEES} {TRAINS}"}), "{", '{"id": 8, "body": "Ja."}']
    (tmp_path / "in.jsonl").write_text("\n".join(lines), "utf-8")
    status, _, errors = cli("split", "in.jsonl", "--text-column", "body", "--output", "out.jsonl")
    chunks = rows((tmp_path / "out.jsonl").read_text("utf-8"))
    assert status == 1 and "line 2" in errors
    found = [(chunk["id"], chunk["line"], chunk["text"].strip()) for chunk in chunks]
    assert found == [(7, 1, BEES), (7, 1, TRAINS), (8, 3, "Ja.")] and "body" not in chunks[0]


def test_the_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Ja."}', "utf-8")
    status, _, errors = cli("split", "in.jsonl", "--output", "in.jsonl")
    assert status == 1 and "also the input" in errors
