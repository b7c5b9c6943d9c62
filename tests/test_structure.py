"""Imports point one way, and what is generated is up to date."""

import ast
import re
import sys

import pytest
from helpers import ROOT, cli

PACKAGE = ROOT / "statusline_theme"
_TABLE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Packages")[2].partition("##")[0]
ORDER = [name for cell in re.findall(r"^\| (`.*?`) \|", _TABLE, re.MULTILINE) for name in re.findall(r"\w+", cell)]


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "use absolute imports"
            for alias in node.names:
                first, *rest = ".".join(filter(None, [getattr(node, "module", None), alias.name])).split(".")
                yield from rest[:1] if first == PACKAGE.name else ()


def test_the_architecture_page_names_every_package():
    assert set(ORDER) == {path.stem for path in PACKAGE.iterdir()} - {"__init__", "__pycache__"}


@pytest.mark.parametrize("name", ORDER)
def test_imports_point_one_way(name):
    paths = [*PACKAGE.glob(f"{name}.py"), *PACKAGE.glob(f"{name}/**/*.py")]
    later = ORDER[ORDER.index(name) + 1 :]
    assert [(path.name, found) for path in paths for found in imported_packages(path) if found in later] == []


def test_generated_files_are_up_to_date():
    assert cli("--check", command=[sys.executable, ROOT / "scripts/generate.py"]).stderr == ""
