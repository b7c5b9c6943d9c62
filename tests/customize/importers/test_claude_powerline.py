"""Importing from claude-powerline."""

import pytest
import wcwidth
from helpers import NOW, runs
from helpers.importing import imported
from helpers.session import busy_session

GIT_SWITCHES = ("RepoName", "Operation", "Tag", "Sha", "WorkingTree", "Upstream", "StashCount", "TimeSinceCommit")
MORE_GIT = {"root": "/a/top", "tag": "v1", "upstream": "origin/fix", "commit_age": 700_000, "operation": "merge"}


def config(display=None, top=None, **segments):
    enabled = {name: {"enabled": True, **options} for name, options in segments.items()}
    return {"display": {"lines": [{"segments": enabled}], **(display or {})}, **(top or {})}


@pytest.mark.parametrize(
    ("name", "options", "fields", "shown"),
    [
        ("directory", {}, {}, "~/code/orbit"),
        ("directory", {"style": "fish", "showBasename": True}, {}, "~/c/orbit"),
        ("directory", {"showBasename": True}, {}, "orbit"),
        ("git", {}, {}, "⎇ fix ↑2 ●"),
        ("git", {"showAheadBehind": False, "showIcon": False}, {"git": {"dirty": False}}, "fix ✓"),
        ("git", {"showAheadBehind": False}, {"git": {"dirty": False, "stale": True}}, "⎇ fix"),
        (
            "git",
            {f"show{name}": True for name in GIT_SWITCHES},
            {"git": MORE_GIT | {"worktree": "w"}},
            "top ⧉ [MERGE] ⎇ fix ⌂ v1 ♯ 4e1d7a2 ↑2 (+1 ~3 ?4) →origin/fix ⧇ 5 ◷ 1w ●",
        ),
        ("context", {}, {}, "◔ 84,000 (58%)"),
        ("context", {"percentageMode": "used", "showPercentageOnly": True}, {}, "◔ 42%"),
        ("context", {"displayStyle": "ball"}, {}, "────●───── 84,000 (42%)"),
        ("block", {"displayStyle": "capped"}, {}, "◱ ━╸┄┄┄┄┄┄┄┄ 23% (1h 38m)"),
        ("weekly", {"displayStyle": "bar"}, {}, "◑ ▪▪▪▪▪▪▫▫▫▫ 61% (3d)"),
        ("session", {"type": "both"}, {}, "§ $1.50 (409.0K tokens)"),
        ("session", {"type": "tokens", "showUnits": False}, {}, "§ 409.0K"),
        ("session", {"type": "breakdown"}, {}, "§ 5.0K in + 9.0K out + 395.0K cached"),
        ("today", {}, {}, "☉ $30.00 +60%"),
        ("metrics", {}, {}, "⧖ 1.5m ⧗ 1.1h ◆ 7 + 21 - 8"),
        (
            "metrics",
            {"showResponseTime": False, "showLinesAdded": False},
            {"session": {"duration": 200}},
            "⧗ 3m ◆ 7 - 8",
        ),
        ("version", {}, {}, "◈ v2.1.300"),
        ("sessionId", {"showIdLabel": False}, {}, "abcdef12-3456"),
        ("agent", {"showLabel": True}, {"session": {"agent": "critic"}}, "◇ agent: critic"),
        ("thinking", {}, {"model": {"thinking": False}}, "✦ Off · high"),
        ("thinking", {}, {}, "✦ high"),
        ("cacheTimer", {}, {"raw": {"prompt_cache": {"expires_at": NOW + 3535, "ttl": "1h"}}}, "◴ 1:05"),
        ("cacheTimer", {"displayMode": "remaining"}, {}, "◴ 3:20"),
        ("cacheTimer", {"displayMode": "remaining"}, {"cache": {"warm": False, "expires_in": None}}, "◴ cold"),
        ("env", {"variable": "STAGE", "prefix": "{{ now }}"}, {"env": {"STAGE": "dev"}}, "⚙ {{ now }}: dev"),
        ("tmux", {}, {"env": {"TMUX_PANE": "%1"}, "command": {"tmux": "work"}}, "tmux:work"),
        ("tmux", {}, {"command": {"tmux": "another"}}, ""),
    ],
)
def test_a_segment(name, options, fields, shown):
    assert imported(config(**{name: options})).draw(busy_session(**fields)).strip() == shown


@pytest.mark.parametrize(
    ("budget", "shown"),
    [
        ({"amount": 2, "warningThreshold": 70}, "§ $1.50 !75%"),
        ({"amount": 4_090_000, "type": "tokens", "showValue": False}, "§ 10%"),
        ({"amount": 2, "showPercentage": False}, "§ $1.50"),
    ],
)
def test_a_budget(budget, shown):
    assert imported(config(top={"budget": {"session": budget}}, session={})).draw(busy_session()).strip() == shown


@pytest.mark.parametrize(
    ("display", "command", "shown"),
    [
        ({}, "", " ✱ Opus 4.6  orbit "),
        ({"style": "powerline", "padding": 0}, "", "✱ Opus 4.6\ue0b0orbit\ue0b0"),
        ({"style": "powerline"}, "claude-powerline --style=capsule", "\ue0b6 ✱ Opus 4.6 \ue0b4 \ue0b6 orbit \ue0b4"),
        (
            {"padding": 0},
            "CLAUDE_POWERLINE_STYLE=powerline claude-powerline --charset text",
            "M Opus 4.6\ue0b0orbit\ue0b0",
        ),
        ({"showIcons": False}, "claude-powerline --style=unheard-of", " Opus 4.6  orbit "),
    ],
)
def test_a_style(display, command, shown):
    assert imported(config(display, model={}, directory={"style": "basename"}), command).draw(busy_session()) == shown


@pytest.mark.parametrize(("percent", "fill"), [(59, (1, 2, 3)), (60, (0x92, 0x40, 0x0E)), (80, None)])
def test_custom_colours_over_those_of_the_dark_theme(percent, fill):
    custom = {"context": {"bg": "#010203"}, "contextCritical": {"bg": "transparent"}}
    theme = imported(config(top={"theme": "custom", "colors": {"custom": custom}}, context={}))
    assert [
        run[1] for run in runs(theme.draw(busy_session(context={"percent": percent}), color="truecolor"), "fill")
    ] == [fill]


def test_with_no_fills_there_are_no_arrows():
    top = {"theme": "custom", "colors": {"custom": {"model": {"bg": "none"}}}}
    assert imported(config({"style": "powerline"}, top, model={})).draw(busy_session()) == " ✱ Opus 4.6 "


def test_a_named_theme_ignores_custom_colours():
    top = {"theme": "light", "colors": {"custom": {"model": {"bg": "#010203"}}}}
    line = imported(config(top=top, model={}), "claude-powerline --theme=nord").draw(busy_session(), color="truecolor")
    assert ("✱ Opus 4.6", (0x81, 0xA1, 0xC1), (0x4C, 0x56, 0x6A)) in runs(line, "ink", "fill")


def test_a_themes_name_as_people_type_it():
    usual, typed, wrong = (imported(config(top={"theme": name}, model={})) for name in ("nord", " Nord", "nrod"))
    assert typed.text == usual.text
    assert wrong.line.notes == ["claude-powerline has no theme `nrod`, so that is ignored."]


def test_the_default_row_wraps_and_keeps_its_parts():
    theme = imported({}, tool="claude-powerline")
    assert (
        theme.draw(busy_session()) == " orbit  ⎇ fix ↑2 ●  ✱ Opus 4.6  § 409.0K tokens  ☉ $30.00 +60%  ◔ 84,000 (58%) "
    )
    assert len(theme.draw(busy_session(), 40).splitlines()) == 2


def test_what_has_no_counterpart_is_listed():
    segments = {"today": {"type": "both"}, "metrics": {"showLastResponseTime": True}, "moon": {}}
    line = imported(config(**segments, env={"variable": "A }}{{ raw"})).line
    assert [gone.widget for gone in line.left_out()] == ["today's tokens", "the last response's time", "moon", "env"]


def box(*layouts, **more):
    return {"display": {"style": "tui", "tui": {"breakpoints": list(layouts), **more}}}


def test_a_box_with_a_layout_for_each_width():
    wide = {
        "minWidth": 40,
        "areas": ["git.mine . git.working", "---", "context.icon context.bar context.pct", "agent . ."],
        "columns": ["auto", "1fr", "auto"],
    }
    mine = {"git.mine": {"items": ["on {% x", "{branch}"]}}
    grid = box(wide, {"minWidth": 0, "areas": ["weekly"]}, box="square", title={"right": "{dir}"}, segments=mine)
    theme = imported(grid)
    assert theme.draw(busy_session(), 40).splitlines() == [
        "┌ ✱ opus 4.6 ─────────────────── orbit ┐",
        "│ on {% x fix               (+1 ~3 ?4) │",
        "├──────────────────────────────────────┤",
        "│ ◔  ▪▪▪▪▪▪▪▪▪▪▪▫▫▫▫▫▫▫▫▫▫▫▫▫▫▫▫   42% │",
        "└──────────────────────────────────────┘",
    ]
    assert theme.draw(busy_session(), 24).splitlines()[1:] == ["│ ◑ 61% · 3d           │", "└" + "─" * 22 + "┘"]


@pytest.mark.parametrize("width", [24, 50, 120])
def test_the_usual_box_stays_whole(width):
    rows = imported({"display": {"style": "tui"}}).draw(busy_session(), width).splitlines()
    assert [row[0] + row[-1] for row in rows] == ["╭╮", "││", "││", "├┤", "││", "╰╯"]
    assert {wcwidth.width(row) for row in rows} == {width}


def test_more_rows_than_a_theme_can_have():
    theme = imported(box({"minWidth": 0, "areas": ["dir"]}, {"minWidth": 80, "areas": ["model"] * 9}))
    assert theme.draw(busy_session(), 30).count("opus") == 1 + 8
    assert [gone.widget for gone in theme.line.left_out()] == ["row 9 of the box"]
