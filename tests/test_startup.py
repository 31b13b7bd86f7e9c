import os
import subprocess
import sys

from samples import ROOT


def test_a_wrong_path_is_told_before_anything_heavy_is_imported(tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError")  # Thinc takes it if it is there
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
