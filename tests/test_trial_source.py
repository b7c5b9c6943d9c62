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
    write(copy / "statusline_theme/sources/nix.py", RECIPE)
    registry = copy / "statusline_theme/sources/__init__.py"
    write(registry, registry.read_text("utf-8").replace("NAMES = (\n", 'NAMES = (\n    "nix",\n'))
    monkeypatch.setenv("PYTHONPATH", str(copy))
    monkeypatch.setenv("IN_NIX_SHELL", "pure")
    use_templates("{{ model.name }}", "{{ nix.shell }}", "{{ rest.worked | duration }}")
    return copy


def test_one_file_and_one_line_are_enough(project):
    assert cli("render", "--color=none", stdin=PAYLOAD).stdout == "Opus pure 0s\n"
    assert json.loads(cli("inspect", "--json", stdin=PAYLOAD).stdout)["nix"] == {"shell": "pure"}
    assert "Opus 4.6 impure" in cli("preview", "--scenario", "busy").stdout
    assert "nix.shell: pure" in cli("doctor").stdout
    cli(command=[sys.executable, project / "scripts/generate.py"])
    assert all("`nix.shell`" in (project / f"docs/{page}.md").read_text("utf-8") for page in ("fields", "sources"))
    assert "shell" in json.loads((project / "schema/fields.json").read_bytes())["properties"]["nix"]["properties"]


def test_a_source_that_raises_costs_only_its_own_fields(project):
    broken = re.sub(r"(def gather.*\n)", r"\1        raise KeyError('oops')\n", RECIPE)
    write(project / "statusline_theme/sources/nix.py", broken)
    assert cli("render", "--color=none", stdin=PAYLOAD).stdout == "Opus 0s\n"
    assert "nix: internal error: KeyError('oops')" in cli("doctor", status=1).stdout
