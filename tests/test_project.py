import re
import tomllib

import pytest
from packaging.requirements import Requirement
from samples import ROOT

import spacy_coherence
from spacy_coherence.score.models import registry

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_examples_in_the_docs_run(page, nlp, monkeypatch, tmp_path):
    load = spacy_coherence.load
    monkeypatch.setattr(
        spacy_coherence, "load", lambda *a, **k: load(*a, **k) if a or k else nlp, raising=False
    )
    monkeypatch.setattr(registry, "MODELS", dict(registry.MODELS))
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        try:
            exec(example, namespace)
        except spacy_coherence.CoherenceError as error:
            if re.search("needs the extra|Go online", str(error)):
                pytest.skip(str(error))
            raise
    assert "nlp" in namespace


def anchors_in(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_docs_name_the_public_interface_and_link_to_what_exists():
    texts = {page: page.read_text("utf-8") for page in PAGES}
    assert [
        name
        for name in spacy_coherence.__all__
        if not re.search(rf"[`\[]{name}\b", "".join(texts.values()))
    ] == []
    for page, text in texts.items():
        for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors_in(texts[target]), f"{page.name}: #{anchor}"


def test_no_extra_admits_the_tokenizers_with_another_interface():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [Requirement(r) for extra in project["optional-dependencies"].values() for r in extra]
    assert {"1.0.1" in r.specifier for r in wanted if r.name == "tokenizers"} == {False}
