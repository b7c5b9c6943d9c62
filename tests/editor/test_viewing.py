"""The line in view, and the reasons for what it lacks."""

import pytest
from helpers import config, render, row, sample, sound, user_theme, write

from statusline_theme.editor import viewer
from statusline_theme.theme.config.cache import load_config
from statusline_theme.theme.library import THEMES


def test_the_line_shortens_and_drops_as_it_narrows_and_says_why(open_editor):
    user_theme("mine", row("context", "session", right=["model"]))
    screen = open_editor("mine", size=(93, 24))
    assert len(screen.line[0]) == 93
    assert "Shown in full" in screen.text
    assert len(screen.press("- " * 6).line[0]) == 40
    assert "Shortened to" in screen.text
    assert "no room: session" in screen.press("- - right").text
    assert "Dropped: at priority 20, no room is left for its 14 cells in 20." in screen.text
    assert len(screen.press("+ " * 9).line[0]) == 93


def test_plain_text_is_as_grey_as_claude_code_draws_it(environment):
    write("~/.claude/settings.json", '{"theme": "light"}')
    result = viewer.Viewer(environment, lambda: load_config(environment)["grants"]).draw(sound(row(a="x")))
    (text,) = viewer.rows_as_text(result)
    assert [span.style.color.number for span in text.spans] == [59]


def test_the_host_and_the_scenario_change(open_editor):
    user_theme("mine", row("five_hour", "context"))
    screen = open_editor("mine")
    assert "Absent: there is no quota.five_hour at this moment." in screen.press("s").text
    assert "91%" in screen.press("s").line[0]
    while "Copilot CLI" not in screen.lines[5]:
        screen.press("o")
    assert "nearly full" in screen.lines[5]
    assert "Absent: Copilot CLI never gives quota.five_hour." in screen.text


@pytest.mark.parametrize(
    ("theme", "why"),
    [
        (row(a="{{ env.KEY }}"), "Absent: it is not allowed yet, and needs `statusline-theme allow env KEY`."),
        (row(a={"text": "x", "when": "context.percent > 99"}), "Hidden: it shows only when context.percent > 99."),
        ({"line": {"4": {"left": ["dir"], "when": "width < 9"}}}, "Hidden: its row shows only when width < 9."),
        (row(a="{{ model.name | pct }}"), "Absent: 'pct' cannot take text"),
    ],
)
def test_an_absent_segment_says_why(open_editor, theme, why):
    user_theme("mine", theme)
    assert why in open_editor("mine").text


def test_the_users_own_last_payload_comes_first_and_the_sources_are_asked_once(open_editor, repo, monkeypatch):
    user_theme("mine", row("model"))
    render(sample("copilot", cwd=str(repo.path), workspace={"current_dir": str(repo.path)}), "--host", "copilot")
    calls, real = [], viewer.render
    monkeypatch.setattr(viewer, "render", lambda request, *more: calls.append(request) or real(request, *more))
    screen = open_editor("mine").press("a").type("git").press("enter -")
    assert "Copilot CLI   s your last session" in screen.lines[5]
    assert screen.line[0].endswith(" · main")
    assert len([request for request in calls if not request.scenario]) == 1
    assert "fix-parser" in screen.press("s").line[0]


def test_the_selected_segment_is_marked_along_the_line(open_editor):
    user_theme("mine", row("a", "b", a="同 x", b="x"))
    assert open_editor("mine").press("right").lines[3].rstrip() == " " * 7 + "▔"


def test_a_tall_terminal_also_shows_other_widths_and_follows_a_resize(open_editor):
    screen = open_editor(size=(120, 44))
    assert "sample: busy, 40 cells" in screen.text
    screen.run(screen.pilot.resize_terminal(70, 24))
    assert "40 cells" not in screen.send().text
    assert len(screen.line[0]) == 70


def test_every_bundled_theme_opens_at_its_first_and_last_segment_in_every_scenario(open_editor):
    screen = open_editor()
    for name in [name for name in THEMES.bundled_names() if name not in ("base", "default")]:
        screen.press("2 down 1 s home end")
        assert "╭─ Rows" in screen.text, name
    assert screen.editor.session.state.theme == name


def test_an_error_in_a_theme_is_shown_and_can_be_mended(open_editor):
    user_theme("mine", row("dir", "a", a="{{ nope }}"))
    screen = open_editor("mine")
    assert "unknown field 'nope'" in screen.line[0]
    assert screen.press("right e enter ctrl+u x enter").line == ["orbit · x"]


def test_a_theme_that_cannot_be_read_can_be_left_for_another(open_editor):
    user_theme("zz", "[line.1\n")
    config({"theme": "zz"})
    screen = open_editor()
    assert "zz.toml:1: not valid TOML" in screen.line[0]
    assert "This theme cannot be edited" in screen.press("a d 3 1").text
    assert "Opus" in screen.press("2 home").line[0]


@pytest.mark.parametrize("keys", ["right", "a w", "p", "e enter", "3", "?"])
def test_it_paints_with_the_terminals_own_colours_on_its_own_background(open_editor, keys):
    styles = {segment.style for strip in open_editor().press(keys).strips for segment in strip}
    assert {style.bgcolor.name for style in styles if style.bgcolor} == {"default"}
    fixed = {style.color.number for style in styles if style.color and not style.color.is_system_defined}
    assert fixed <= {246}  # This is the grey that stands for Claude Code's in the line.
