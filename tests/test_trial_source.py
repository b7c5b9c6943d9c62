"""The recipe for a source in docs/architecture.md, followed in a copy of the project."""

import json
import re
import shutil
import sys

import pytest
from helpers import ROOT, cli, use_templates, write

(RECIPE,) = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M | re.S)
PAYLOAD = {"model": {"display_name": "Opus"}}


@pytest.fixture
def project(tmp_path, monkeypatch):
    copy = tmp_path / "project"
    recordings = "tests/sources/activity/recordings"
    for name in ("statusline_theme", "themes", "scripts", "docs", "schema", "gallery", recordings):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "README.md", copy)
    write(copy / "statusline_theme/sources/venv.py", RECIPE)
    registry = copy / "statusline_theme/sources/__init__.py"
    write(registry, registry.read_text("utf-8").replace("NAMES = (\n", 'NAMES = (\n    "venv",\n'))
    monkeypatch.setenv("PYTHONPATH", str(copy))
    monkeypatch.setenv("VIRTUAL_ENV", "/envs/science")
    use_templates("{{ model.name }}", "{{ venv.name }}", "{{ rest.worked | duration }}")
    return copy


def test_one_file_and_one_line_are_enough(project):
    assert cli("render", "--color=none", stdin=PAYLOAD).stdout == "Opus science 0s\n"
    assert json.loads(cli("inspect", "--json", stdin=PAYLOAD).stdout)["venv"] == {"name": "science"}
    assert "Opus 4.6 orbit-env" in cli("preview", "--scenario", "busy").stdout
    assert "venv.name: science" in cli("doctor").stdout
    cli(command=[sys.executable, project / "scripts/generate.py"])
    assert all("`venv.name`" in (project / f"docs/{page}.md").read_text("utf-8") for page in ("fields", "sources"))
    assert "name" in json.loads((project / "schema/fields.json").read_bytes())["properties"]["venv"]["properties"]


def test_a_source_that_raises_costs_only_its_own_fields(project):
    broken = re.sub(r"(def gather.*\n)", r"\1        raise KeyError('oops')\n", RECIPE)
    write(project / "statusline_theme/sources/venv.py", broken)
    assert cli("render", "--color=none", stdin=PAYLOAD).stdout == "Opus 0s\n"
    assert "venv: internal error: KeyError('oops')" in cli("doctor", status=1).stdout
