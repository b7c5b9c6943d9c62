"""Adding, moving and removing segments, with the keyboard and the mouse."""

import tomllib

from helpers import config, row, user_theme

from statusline_theme import hosts

PLAIN = '[line.1]\nleft = ["model", "dir", "git"]\nright = ["cost"]\n'


def mine(open_editor, text=PLAIN, **options):
    user_theme("mine", text)
    return open_editor("mine", **options)


def test_a_newcomer_gets_two_rows_in_catppuccin_powerline_as_a_short_theme(open_editor, home):
    screen = open_editor().press("2 /").type("mocha").press("enter /").type("look powerline").press("enter 1")
    screen.press("right d end d d t 5 0 enter escape shift+down x")
    for search in ("five", "week", "today"):
        screen.press("a").type(search).press("enter")
    above, below = screen.line
    assert all(word in above for word in ("Opus", "orbit", "fix-parser"))
    assert all(word in below for word in ("42%", "5h 34%", "7d 27%", "today $"))
    assert not (home / ".config").exists()
    screen.press("ctrl+s")
    folder = home / ".config/statusline-theme"
    assert tomllib.loads((folder / "config.toml").read_text()) == {"theme": "my-default"}
    assert (folder / "themes/my-default.toml").read_text().split("\n", 2)[2] == (
        'palette = "catppuccin-mocha"\nlook = "powerline"\n\n'
        '[line.1]\nleft = ["model", "permissions", "dir", "git"]\nright = []\n\n'
        '[line.2]\nleft = ["context", "five_hour", "week", "today"]\n\n'
        "[segment.context]\nthresholds = { warn = 50 }\n"
    )


def test_the_list_shows_each_segment_with_its_hosts_and_the_line_tries_it(open_editor):
    screen = mine(open_editor).press("a").type("sand")
    assert "│  sandbox" not in screen.text and "more, such as sandbox." in screen.text
    screen.press("tab")
    assert "not on claude" in screen.row_with("│  sandbox")
    assert "On Antigravity CLI, Codex CLI." in screen.text
    assert "Absent: Claude Code never gives session.sandbox." in screen.lines[-1]
    assert "not on claude" not in screen.press("f2").row_with("│  sandbox")
    screen.press("f2 " * (len(hosts.names()) - 1) + "ctrl+u").type("week")
    assert "7d 27%" in screen.row_with("│  week ")
    assert "claude" in screen.row_with("│  week ")
    assert "Opus 4.6 · 7d 27%" in screen.line[0]
    screen.press("escape")
    assert "7d" not in screen.line[0]
    assert not screen.editor.session.has_changes


def test_adding_one_that_is_there_moves_it_and_a_hidden_one_returns(open_editor):
    user_theme("parent", PLAIN)
    screen = mine(open_editor, 'extends = "parent"\nhide = ["dir"]\n').press("end a").type("model").press("enter")
    screen.press("a").type("dir").press("enter")
    assert screen.theme == {"line": {"1": {"left": ["git"], "right": ["...", "model", "dir"]}}}


def test_a_field_and_a_text_of_ones_own_can_be_added(open_editor):
    screen = mine(open_editor).press("n tab").type("context.remaining").press("enter a").type("hi there")
    screen.press("enter enter")
    assert screen.line[1] == "58% · hi there"
    assert screen.theme["line"]["2"] == {"left": ["context_remaining", "hi_there"]}


def test_moving_grouping_and_removing_are_undone_step_by_step(open_editor):
    screen = mine(open_editor).press("m right down enter up g d")
    assert screen.theme["line"] == {"1": {"left": ["git"], "right": ["cost"]}, "2": {"left": ["model"]}}
    assert screen.press("u").theme["line"]["1"]["left"] == [["dir", "git"]]
    assert screen.press("u u u").editor.session.document.text == PLAIN
    assert "nothing to undo" in screen.press("u").text
    assert screen.press("U").theme["line"]["1"]["left"] == ["dir", "model", "git"]


def test_a_new_edit_ends_what_could_be_redone(open_editor):
    screen = mine(open_editor).press("d u x")
    edited = screen.theme
    assert "nothing to redo" in screen.press("U").text
    assert screen.theme == edited


def test_a_change_and_its_opposite_leave_no_trace(open_editor):
    screen = open_editor().press("end shift+down shift+up")
    assert "not saved" in screen.text
    screen.press("shift+right shift+right")
    assert screen.theme == {}
    assert "not saved" not in screen.text


def test_rows_swap_with_their_conditions_and_can_be_removed(open_editor):
    screen = mine(open_editor, '[line.1]\nleft = ["model"]\nwhen = "git.dirty"\n[line.2]\nleft = ["dir"]\n')
    screen.press("left e shift+down")
    assert screen.theme["line"] == {
        "1": {"left": ["dir"]},
        "2": {"left": ["model"], "when": "git.dirty", "overflow": "wrap"},
    }
    assert screen.press("d").theme["line"] == {"1": {"left": ["dir"]}}


def test_the_mouse_selects_drags_and_presses_keys(open_editor):
    screen = mine(open_editor).click("fix-parser")
    assert "╭─ git" in screen.text
    start, end = screen.find("model", below=6), screen.find("new row")
    screen.run(screen.pilot.mouse_down(offset=start))
    screen.run(screen.pilot.mouse_up(offset=(end[0] + 15, end[1])))
    assert screen.send().line[1] == "Opus 4.6"
    screen.click("Colour").click("danger").click("danger")
    assert screen.theme["segment"] == {"model": {"style": "bold danger"}}
    assert "segment" not in screen.click("undo").theme
    screen.click("2 Theme").click("blocks")
    assert screen.editor.session.state.appearance == {"look": "blocks"}


def test_the_cursor_stays_in_view_among_many_rows(open_editor):
    lines = "".join(f'[line.{number}]\nleft = ["{{{{ {number * 111} }}}}"]\n' for number in range(1, 9))
    screen = mine(open_editor, lines)
    assert "{{ 888 }}" not in screen.text
    assert "{{ 888 }}" in screen.press("down " * 7).row_with("│  8 ")
    assert not screen.click("{{ 666 }}").editor.session.has_changes
    assert "╭─ {{ 666 }}" in screen.text
    assert len(screen.lines) == 24
    assert "quit" in screen.lines[-1]


def test_a_strangers_text_stays_text(open_editor):
    user_theme(
        "mine", row("[b]x[/]\x1b[31m", **{"[b]x[/]\x1b[31m": "[i]y\x1b[2J"}) | {"description": "[red]z\x1b]0;t\x07"}
    )
    config({"theme": "mine"})
    screen = open_editor()
    texts = [
        screen.text,
        screen.press("c").text,
        screen.press("escape 2").text,
        screen.press("3").text,
        screen.press("1 e enter").text,
    ]
    assert "╭─ [b]x[/][31m" in texts[0]
    assert "[red]z]0;t" in texts[2]
    assert "[i]y\ufffd[2J" in texts[4]
    assert not any("\x1b" in text for text in texts)


def test_the_list_shows_each_quota_window_s_own_example(open_editor):
    screen = mine(open_editor).press("a tab").type("quota.week.percent")
    assert " 27 " in screen.row_with("│  quota.week.percent  ")
    screen.press("ctrl+u").type("quota.five_hour.percent")
    assert " 34 " in screen.row_with("│  quota.five_hour.percent  ")
