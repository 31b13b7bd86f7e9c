import os
import subprocess
import sys

import pytest
from samples import ROOT

from spacy_coherence.support.startup import is_light_command


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bin/spacy-coherence --help", True),
        ("spacy-coherence.exe score a.txt --model de_fast", True),
        ("spacy-coherence score a.txt --model=my_pipeline", False),
        ("spacy-coherence score a.txt --model my/folder", False),
        ("spacy-coherence check a.txt --proofread", True),
        ("their_program.py score", False),
        ("-m spacy_coherence score a.txt", True),
        ("-m spacy_coherence.research.steps.project train", False),
        ("-m theirs spacy_coherence", False),
    ],
)
def test_only_our_command_goes_without_torch_and_only_where_it_can(line, expected):
    words = line.split()
    argv = ["-m", *words[2:]] if words[0] == "-m" else words
    assert is_light_command(argv, ["python", "-u", *words]) == expected


def test_a_wrong_path_is_told_before_anything_heavy_is_imported(tmp_path):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "spacy_coherence", "score", "absent.txt"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])},
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "error: absent.txt" in run.stderr
    assert "spacy" in imported
    assert not imported & {"scipy", "sklearn", "pyarrow", "lxml", "distributed", "fastapi"}
