import shlex

import pytest
import typer
from samples import ROOT
from weasel.util import load_project_config

import spacy_coherence
from spacy_coherence.cli import main, project
from spacy_coherence.support import weights

PROJECT = load_project_config(ROOT)
APPS = {"spacy_coherence.cli.project": project.app, "spacy_coherence": main.app}
SCRIPTS = {command["name"]: command["script"] for command in PROJECT["commands"]}


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_line_of_the_project_is_a_valid_command(name):
    for line in SCRIPTS[name]:
        _, _, module, step, *arguments = shlex.split(line)
        if module == "spacy":
            assert step == "train" and (ROOT / arguments[0]).is_file()
        else:
            command = typer.main.get_command(APPS[module]).commands[step]
            assert command.make_context(step, arguments).params


@pytest.mark.parametrize("workflow", PROJECT["workflows"])
def test_a_workflow_uses_all_the_weights_that_it_trains(workflow):
    words = [
        w
        for name in PROJECT["workflows"][workflow]
        for line in SCRIPTS[name]
        for w in shlex.split(line)
    ]
    assert [word for word in words if word.endswith(".zip") and words.count(word) < 2] == []


def test_assembling_puts_each_file_into_its_component(tmp_path):
    files = {
        "scorer": ("coherence.zip", "coherence/weights.zip"),
        "constituents": ("constituents.zip", "coherence/constituents.zip"),
        "pronouns": ("pronouns.zip", "entity_merger/weights.zip"),
        "checks": ("findings.zip", "coherence/findings.zip"),
    }
    for option, (shipped, _) in files.items():
        marked = weights.read(weights.SHIPPED / shipped) | {"mark": option}
        (tmp_path / option).write_bytes(weights.dumps(marked))
    project.assemble(tmp_path / "nlp", **{option: tmp_path / option for option in files})
    for option, (_, stored) in files.items():
        assert weights.read(tmp_path / "nlp" / stored).get("mark") == option
    assert spacy_coherence.load(tmp_path / "nlp").meta["performance"] == {}


def test_the_steps_of_the_first_release_remain():
    released = """ablate assemble compare-layers convert evaluate-annotation evaluate-suggestions
        fetch install label-fields package reproduce-constituents reproduce-grids reproduce-ordering
        reproduce-treebank ship ship-trf split-treebank train-constituents train-link train-scorer
        train-trf-scorer"""
    assert set(released.split()) <= typer.main.get_command(project.app).commands.keys()
