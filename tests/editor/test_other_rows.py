"""The subagents' row, the window title, a ribbon's caps, and the room of a large terminal."""

from helpers import row, user_theme


def test_the_subagents_row_is_arranged_as_the_line_is(open_editor):
    screen = open_editor().press("4")
    assert screen.line[0].startswith("general-purpose · Review the parser")
    screen.press("right d a tab").type("task.status").press("enter s")
    assert screen.line[0].startswith("Explore · completed")
    assert screen.theme["subagent"] == {"left": ["task_name", "task_status"]}
    assert "line" not in screen.theme and "new row" not in screen.text
    assert screen.press("1").line[0].startswith("Opus 4.6")


def test_the_subagents_row_has_settings_and_says_why_a_segment_is_absent(open_editor):
    screen = open_editor().press("4 s end")
    assert "no data: task_duration" in screen.text
    screen.press("home left w").type("wide").press("enter")
    assert screen.theme == {"subagent": {"when": "not width or width >= 100"}}


def test_the_title_is_drawn_for_a_host_that_has_one(open_editor):
    screen = open_editor().press("5 a").type("ticket").press("enter")
    assert "Antigravity CLI" in screen.text
    assert screen.line[0].endswith("42% · ORB-142")
    assert screen.theme == {"title": {"left": ["...", "ticket"]}}


def test_a_ribbons_caps_are_chosen_and_taken_away(open_editor):
    user_theme("mine", row("model") | {"look": "powerline"})
    screen = open_editor("mine").press("2 p").setting("Start cap").type("▒").press("enter")
    screen.setting("End cap").press("down enter")
    assert screen.line == ["▒ Opus 4.6"]
    assert screen.theme["caps"] == {"start": "▒", "end": ""}
    assert screen.setting("End cap").press("up enter").theme["caps"] == {"start": "▒"}


def test_a_wide_terminal_shows_the_forms_the_meanings_and_the_changes(open_editor):
    screen = open_editor(size=(200, 55)).press("a")
    assert "The nearest git tag" in screen.row_with("│  tag ")
    screen.type("subpath").press("enter p").type("7")
    assert "form 3  orbit " in screen.text and "dir.inside = orbit/src/parser" in screen.text
    assert "+ priority = 7 " in screen.text
    screen.run(screen.pilot.resize_terminal(80, 24))
    assert "form 3" not in screen.send().text
