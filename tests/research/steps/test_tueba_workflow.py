import json
import os
import subprocess
import sys
import zipfile

import treebank_writer
import weasel.cli.run
from project_file import run_here, share_base
from samples import ROOT, TEXT


def test_a_licence_holder_gets_tables_and_a_wheel(tmp_path, monkeypatch):
    (tmp_path / "my treebank").write_text(treebank_writer.negra(22), "latin-1")
    for name in ("project.yml", "configs/topo_fields.cfg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    variables = {
        "tueba": "my treebank",
        "tueba_first": 6,
        "tueba_last": 10,
        "tueba_steps": 30,
        "tueba_output": "out",
    }
    run_apart = weasel.cli.run.run_command

    def run(command, capture):
        """One line shows that the steps start as a program."""
        (run_apart if "split-treebank" in command else run_here)(command)

    share_base(monkeypatch)
    monkeypatch.setattr(weasel.cli.run, "run_command", run)
    monkeypatch.setattr("spacy_coherence.research.evaluation.statistics._RESAMPLES", 10)
    overrides = {f"vars.{name}": value for name, value in variables.items()}
    weasel.cli.run.project_run(tmp_path, "tueba", overrides=overrides)

    table_2, table_3, table_4 = json.loads((tmp_path / "out/metrics.json").read_text()).values()
    assert len(table_2) == len(table_4) == 12 + 1  # the grids, and the gain of fields over roles
    assert table_2["topf/pp"]["manual"]["value"] == 100
    assert table_3["field, without PP"]["ours"]["value"] > 90

    (wheel,) = (tmp_path / "out").glob("de_coherence_tueba-*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    metadata = next((tmp_path / "site").glob("*.dist-info/METADATA")).read_text()
    requirements = [line for line in metadata.splitlines() if line.startswith("Requires-Dist")]
    assert any("spacy-coherence" in line for line in requirements)
    assert not any("core" in line for line in requirements)
    assert "License: Subject to your TüBa-D/Z licence" in metadata
    code = f"import spacy; print(len(spacy.load('de_coherence_tueba')({TEXT!r})._.coherence.links))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "6\n"
    )
