import json
import re
from pathlib import Path

import pytest

from spacy_coherence import to_conllu

TEXTS = ["Die Ministerin kam nach Kiel. Sie sprach dort.", "Der Hund bellt. Er hat Hunger."]


def test_files_and_records_become_documents_and_a_bad_one_is_reported(cli, nlp):
    Path("a.md").write_text(TEXTS[0], "utf-8")
    Path("b.jsonl").write_text(json.dumps({"text": TEXTS[1]}) + "\n{broken\n")
    status, _, errors = cli("annotate", "a.md", "b.jsonl", "--output", "corpus.conllu")
    written = Path("corpus.conllu").read_text("utf-8")
    assert (status, "b.jsonl, line 2" in errors) == (1, True)
    assert re.findall("# source = (.*)", written) == ["a.md", "b.jsonl, line 1"]
    assert re.sub("# source = .*\n", "", written) == to_conllu(nlp.pipe(TEXTS))


def test_it_works_in_a_pipe(cli):
    status, output, _ = cli("annotate", stdin=TEXTS[1])
    assert (status, output.count("Entity=(d1e1")) == (0, 2)


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("a.txt", "a.txt", "also the input"),
        ("a.txt", "old.json", "End the name in"),
        ("empty.txt", "old.conllu", "no sentence"),
    ],
)
def test_a_refused_run_loses_no_file(cli, source, output, message):
    Path("a.txt").write_text(TEXTS[1])
    Path("empty.txt").write_text("")
    Path(output).write_text(TEXTS[1])
    status, _, errors = cli("annotate", source, "--output", output)
    assert (status, message in errors, Path(output).read_text()) == (1, True, TEXTS[1])
