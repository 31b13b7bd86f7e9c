import re
import shlex
import shutil

import pytest
import srsly
import typer
from project_file import read_project
from samples import ROOT

from spacy_coherence.app.cli import main
from spacy_coherence.research.steps import project

PROJECT = read_project()
APPS = {"spacy_coherence.research.steps.project": project.app, "spacy_coherence": main.app}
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
            assert command.make_context(step, arguments).params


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
    made = set()
    for step in (COMMANDS[name] for name in PROJECT["workflows"][workflow]):
        for dep in set(step.get("deps", ())) - made:
            assert re.match("spacy_coherence/|configs/|assets/sources", dep), step["name"]
            assert (ROOT / dep).exists()
        if workflow == "all":
            assert set(step.get("outputs_no_cache", ())) <= made
            assert step.get("outputs") or step["name"] == "fetch"
        assert made.isdisjoint(step.get("outputs", ()))
        made.update(step.get("outputs", ()))


def test_the_names_of_the_releases_remain():
    commands = """ablate assemble convert distil evaluate evaluate-fast evaluate-unseen fetch
        findings-evaluate findings-ship label-fields package quick-evaluate quick-train
        reproduce-constituents reproduce-grids reproduce-ordering ship train-checks
        train-constituents train-link train-pronouns train-proofreader train-scorer train-tagger
        train-topics trf-evaluate trf-evaluate-unseen trf-finetune-scorer trf-finetune-tagger
        trf-label-fields trf-layers trf-package trf-scorer trf-ship trf-tagger tueba-package
        tueba-reproduce tueba-train"""
    variables = """mirror processes tueba tueba_first tueba_last tueba_steps tueba_output gpu_id
        finetune_steps trf_tagger tuned_tagger trf_fields tagger quick_tagger step test_corpora part
        unseen_texts"""
    workflows = "all findings quick trf trf-finetune reproduction tueba"
    assert set(commands.split()) <= COMMANDS.keys()
    assert set(variables.split()) <= PROJECT["vars"].keys()
    assert set(workflows.split()) <= PROJECT["workflows"].keys()


def test_the_steps_of_the_first_release_remain():
    released = """ablate assemble compare-layers convert evaluate-annotation evaluate-suggestions
        fetch install label-fields package reproduce-constituents reproduce-grids reproduce-ordering
        reproduce-treebank ship ship-trf split-treebank train-constituents train-link train-scorer
        train-trf-scorer"""
    assert set(released.split()) <= typer.main.get_command(project.app).commands.keys()
