"""The installed command follows a package that is upgraded or moved."""

import shutil

import pytest
from helpers import ROOT, as_the_host, install, write

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目👩🏽‍💻"}
LINE = "Opus · 项目👩🏽‍💻"


@pytest.fixture
def copy(tmp_path):
    """A copy of the package to install from."""
    for folder in ("statusline_theme", "themes"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)
    return tmp_path / "copy"


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        (
            "statusline_theme/hosts/fields/models.py",
            'name = " · ".join(versioned or names)',
            'name = "New"',
            LINE.replace("Opus", "New"),
        ),
        ("statusline_theme/theme/compile.py", 'icons["separator"]', '"/"', LINE.replace(" · ", "/")),
        (
            "statusline_theme/drawing/canvas.py",
            "self.separator = separator",
            'self.separator = "-"',
            LINE.replace(" · ", "-"),
        ),
        ("statusline_theme/theme/draw.py", 'theme["separator"]', '"~"', LINE.replace(" · ", "~")),
        (
            "statusline_theme/template/evaluate.py",
            "return joined(parts)\n",
            "return joined(parts).lower()\n",
            LINE.lower(),
        ),
        ("themes/glyphs/unicode.toml", '" · "', '"+"', LINE.replace(" · ", "+")),
    ],
    ids=["fields", "compiler", "drawing", "theme", "template", "glyphs"],
)
def test_an_upgrade_takes_effect_without_another_install(copy, file, old, new, line):
    install(cwd=copy)
    assert as_the_host(PAYLOAD) == LINE
    text = (copy / file).read_text(encoding="utf-8")
    assert old in text
    write(copy / file, text.replace(old, new))
    assert as_the_host(PAYLOAD) == line


def test_the_command_finds_a_package_that_has_moved(copy):
    install(cwd=copy)
    shutil.rmtree(copy)
    assert as_the_host(PAYLOAD) == LINE
