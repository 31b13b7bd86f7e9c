import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
import srsly
import typer
from project_file import APPS, read_project
from samples import ROOT

from spacy_coherence.research.steps import project, training_steps
from spacy_coherence.research.steps.step_parts import TRAINED, write_weights
from spacy_coherence.support import weights

PROJECT = read_project()
COMMANDS = {command["name"]: command for command in PROJECT["commands"]}


def test_reading_the_project_leaves_a_fresh_clone_as_it_is(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    assert read_project(tmp_path)["directories"]
    assert [path.name for path in tmp_path.iterdir()] == ["project.yml"]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_line_of_the_project_is_a_valid_command(name):
    for line in COMMANDS[name]["script"]:
        _, _, module, step, *arguments = shlex.split(line)
        if module == "spacy":
            assert step == "train" and (ROOT / arguments[0]).is_file()
        elif module != "compileall":
            command = typer.main.get_command(APPS[module]).commands[step]
            assert command.make_context(step, arguments).command is command


def test_weasel_fills_in_the_variables_as_they_are_written():
    written = srsly.read_yaml(ROOT / "project.yml")
    for command, filled in zip(written["commands"], PROJECT["commands"], strict=True):
        for key in command.keys() - {"name", "help"}:
            assert filled[key] == [
                re.sub(r"\${vars\.(\w+)}", lambda m: str(written["vars"][m[1]]), item)
                for item in command[key]
            ]


@pytest.mark.parametrize("workflow", PROJECT["workflows"])
def test_a_step_needs_only_the_repository_and_the_steps_before_it(workflow):
    made = set(PROJECT["directories"])
    for step in (COMMANDS[name] for name in PROJECT["workflows"][workflow]):
        for dep in set(step.get("deps", ())) - made:
            assert re.match("spacy_coherence|configs/|assets/sources", dep), step["name"]
            assert (ROOT / dep).exists()
        if workflow == "all":
            assert step.get("outputs") or step["name"] == "fetch"
        made.update(step.get("outputs", ()))


def test_the_documented_names_remain():
    assert {"all", "quick", "trf", "reproduction", "tueba"} <= PROJECT["workflows"].keys()
    assert "package" in COMMANDS


def test_the_docs_name_only_commands_that_exist():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md"), *ROOT.glob("spacy_coh*/**/*.py")]
    text = "".join(page.read_text("utf-8") for page in pages)
    named = set(re.findall(r"(?:run\.sh project|project run) ([a-z-]+)", text))
    assert {"all", "fetch"} <= named <= {*COMMANDS, *PROJECT["workflows"]}


def test_shipping_a_lender_alone_keeps_its_borrowers_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(weights, "SHIPPED", tmp_path)
    old = {"table": np.arange(9.0)}
    Path("coherence.zip").write_bytes(weights.dumps(old))
    Path("reader.zip").write_bytes(weights.dumps({}))
    for name in ("fast.zip", "coherence_trf.zip"):
        Path(name).write_bytes(weights.borrowing(weights.dumps(old), "coherence.zip"))
    write_weights({"table": np.ones(9)}, TRAINED["coherence"])
    project.ship()
    assert weights.read(Path("coherence.zip"))["table"].sum() == 9
    assert weights.read(Path("fast.zip"))["table"].sum() == 36


def test_the_shipped_student_stands_in_for_one_that_is_not_trained(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert training_steps._student(nlp.vocab).networks[0].attrs["settings"]["rows"] == 30_000
