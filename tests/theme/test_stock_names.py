"""A theme's segment that has the name of a stock one."""

import shutil
import tomllib

import pytest
from helpers import ROOT, compiled, draw, drawing, row, sound

from statusline_theme.customize.export import exported
from statusline_theme.system import package

RELEASED = tomllib.loads((ROOT / "tests/fixtures/format-1/bundled-themes.toml").read_text(encoding="utf-8"))
FIELDS = {"git": {"branch": "pay-12-refund", "stash": 3}, "dir": {"name": "orbit"}}
NEW_STOCK_SEGMENT = """
[segment.{name}]
text = "stock {{{{ git.stash }}}} {{{{ git.branch }}}}"
when = "git.stash > 1"
icon = "tag"
style = "bold danger"
priority = 1
"""


@pytest.fixture
def add_stock_segment(tmp_path, monkeypatch):
    """Return a function that adds a segment to a copy of the bundled `base.toml`."""
    shutil.copytree(ROOT / "themes", tmp_path / "bundled/themes")
    monkeypatch.setattr(package, "bundled", lambda name: (tmp_path / "bundled" / name).as_posix())

    def add(name):
        with (tmp_path / "bundled/themes/base.toml").open("a", encoding="utf-8") as base:
            base.write(NEW_STOCK_SEGMENT.format(name=name))
        assert "stock 3" in draw(row(name), FIELDS, 80)

    return add


def lines(theme):
    theme = sound(theme)
    return [drawing(theme, FIELDS, width).encoded(True) for width in (8, 16, 80)]


def merged_segment(name, table):
    return compiled(row(**{name: table})).valid_theme.tree.plain()["segment"][name]


@pytest.mark.parametrize(
    "own",
    [
        {"text": "mine"},
        {"text": "{{ git.stash }}"},
        {"text": "voucher {{ dir.name }}", "style": "ok"},
        {"value": "git.branch.split('-')[:2] | join('-') | upper", "text": "{{ value }}"},
    ],
)
def test_a_new_stock_segment_leaves_a_themes_own_as_it_was(add_stock_segment, own):
    theme = row("voucher", "dir", voucher=own)
    before = lines(theme)
    add_stock_segment("voucher")
    assert lines(theme) == before


def test_a_new_stock_segment_takes_a_change_without_text(add_stock_segment):
    add_stock_segment("voucher")
    assert draw(row(voucher={"icon": False}), FIELDS, 80) == "stock 3 pay-12-refund"


def test_a_new_stock_segment_takes_a_text_that_reads_the_field_of_its_name(add_stock_segment):
    add_stock_segment("stash")
    assert draw(row(stash="{{ git.stash }} put away"), FIELDS, 80) == "# 3 put away"


def test_a_description_does_not_count_as_reading_a_field():
    own = {"description": "Not git.tag", "text": "mine"}
    assert merged_segment("tag", own) == own


def test_an_export_keeps_the_keys_that_equal_those_of_a_new_stock_segment(add_stock_segment, environment):
    add_stock_segment("voucher")
    theme = row(voucher={"text": "mine", "icon": "tag"})
    assert draw(exported(environment, compiled(theme).valid_theme, {}), FIELDS, 80) == "# mine"


def test_a_stock_segment_of_the_first_release_takes_any_text():
    stock = compiled(row("model")).valid_theme.tree.plain()["segment"]
    theme = {"segment": {name: {"text": "mine"} for name in RELEASED["stock"]}}
    changed = compiled(theme).valid_theme.tree.plain()["segment"]
    assert "context" in RELEASED["stock"]
    for name in RELEASED["stock"]:
        assert changed[name] == stock[name] | {"text": "mine"}


@pytest.mark.parametrize(("field", "inherits"), [("git.commit", False), ("git.commit_age", True)])
def test_commit_goes_by_its_documented_field(field, inherits):
    assert ("icon" in merged_segment("commit", {"text": f"{{{{ {field} }}}}"})) == inherits
