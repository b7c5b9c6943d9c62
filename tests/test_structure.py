"""The types say something, and what is generated is up to date. `lint-imports` checks the layers."""

import re
import sys
from graphlib import TopologicalSorter
from importlib.util import find_spec

import pytest
from helpers import ROOT, cli, write

# Sound code that reads a theme, a setting and a node. Each marked name is misspelt in a copy of its line.
READS = """\
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings
from statusline_theme.template.nodes import Expression
from statusline_theme.theme.model import Theme

def read(theme: Theme, settings: Settings, choices: Choices, node: Expression) -> None:
    print(theme["<separator>"])
    print(theme["surfaces"]["line"]["lines"][0]["left"][0]["segments"][0]["<priority>"])
    print(settings.<reserve>)
    print(settings.config["<alerts>"])
    print(choices["<palette>"])
    print(node["<container>"] if node["kind"] == "item" else None)
"""


def test_no_import_cycle_passes_through_an_init_file():
    """`lint-imports` compares a package's members with each other, but not with its own `__init__.py`."""
    graph = pytest.importorskip("grimp").build_graph("statusline_theme", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a cycle raises, and is named
    assert order.index("statusline_theme.drawing") < order.index("statusline_theme.drawing.ansi")


def test_any_is_rare():
    sources = [path.read_text(encoding="utf-8") for path in ROOT.glob("statusline_theme/**/*.py")]
    assert len(sources) > 100
    assert sum(len(re.findall(r"\bAny\b", source)) for source in sources) < 60


@pytest.mark.skipif(not find_spec("mypy"), reason="mypy is not installed")
def test_mypy_rejects_a_misspelt_key(home):
    source = re.sub(r"(.*)<(\w+)>(.*)", r"\1\2\3\n\1\2x\3  # wrong", READS)
    wrong = [number for number, line in enumerate(source.split("\n"), 1) if line.endswith("# wrong")]
    mypy = [sys.executable, "-m", "mypy", "--follow-imports=silent", "--no-site-packages", "--cache-dir", home / "mypy"]
    report = cli(write(home / "reads.py", source), command=mypy, cwd=ROOT, status=1).stdout
    assert [int(number) for number in re.findall(r"reads\.py:(\d+): error", report)] == wrong != []


def test_generated_files_are_up_to_date():
    assert cli("--check", command=[sys.executable, ROOT / "scripts/generate.py"]).stderr == ""
