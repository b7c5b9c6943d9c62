"""Importing from claude-hud."""

import pytest
from helpers import runs
from helpers.importing import imported
from helpers.session import busy_session

from statusline_theme.importers.base import Call, Options
from statusline_theme.importers.claude_hud import IMPORTER
from statusline_theme.system.environment import Environment

CALLS = [("Read", 9), ("TodoWrite", 8), ("mcp__docs__search", 2), ("Edit", 1)]
ACTIVITY = {
    "tools": {
        "running": [{"name": "Bash", "target": "npm test"}, {"name": "Agent"}],
        "counts": [{"name": name, "count": count} for name, count in CALLS],
        "servers": ["docs"],
    },
    "agents": {
        "all": [
            {"name": "Plan", "status": "completed", "label": "Plan it", "took": 75, "model": "Opus 4.6"},
            {"name": "Lost", "status": "killed"},
            {"name": "Explore", "status": "running", "duration": 5, "model": "Haiku 4.5"},
        ]
    },
    "todos": {"done": 1, "total": 3, "current": "Testing"},
}


def rows(config, width=200, command="", **fields):
    drawn = imported(config, command, tool="claude-hud").draw(busy_session(**fields), width)
    return [row.rstrip() for row in drawn.splitlines()]


def only(element, display=None, top=None, **fields):
    return rows({"elementOrder": [element], "display": display or {}, **(top or {})}, **fields)


def test_with_no_config():
    assert rows({}, **ACTIVITY) == [
        "[Opus 4.6] │ orbit git:(fix*)",
        "Context ████░░░░░░ 42% │ Usage ██░░░░░░░░ 23% (resets in 1h 38m)",
    ]


@pytest.mark.parametrize("layout", [{"layout": "separators"}, {"lineLayout": "compact", "showSeparators": True}])
def test_the_compact_layout(layout):
    config = layout | {"gitStatus": {"showFileStats": True}, "display": {"showTodos": True, "showSessionTokens": True}}
    first = (
        "[Opus 4.6] ████░░░░░░ 42% | orbit git:(fix* !2 +1 ✘1 ?4) | Usage ██░░░░░░░░ 23% (1h 38m / 5h)"
        " | tok: 409k (in: 5k, out: 9k)"
    )
    assert rows(config) == [first]
    assert rows(config, **ACTIVITY) == [first, "─" * 80, "▸ Testing (1/3)"]


def test_an_unknown_layout_is_named():
    config = Options({"lineLayout": "tiny"})
    IMPORTER.read(config, Call(Environment()))
    assert "lineLayout is 'tiny'" in config.notes[0]


def test_the_first_row():
    shown = ("EffortLevel", "Provider", "SessionName", "ClaudeCodeVersion", "Duration", "Cost", "Speed")
    display = {f"show{name}": True for name in shown} | {"providerName": "{#", "customLine": "{{ 1 }}"}
    top = {"pathLevels": 2, "gitStatus": {"showAheadBehind": True, "showDirty": False}}
    assert only("project", display, top, dir={"added": ["/a/lib"]}, session={"speed": 40}) == [
        "[{# | Opus 4.6 ◑ high] │ code/orbit +lib git:(fix ↑2) │ Tidy │ CC v2.1.300 │ ⏱  1h 7m │ Cost $1.50"
        " │ out: 40.0 tok/s │ {{ 1 }}"
    ]


def test_the_speed_goes_when_the_agent_is_idle():
    assert only("project", {"showSpeed": True}, session={"speed": 40, "state": "idle"}) == rows({})[:1]


def test_an_unknown_tree_does_not_look_clean():
    assert only("project", {"showModel": False}, git={"dirty": None, "stale": True}) == ["orbit git:(fix?)"]


@pytest.mark.parametrize(
    ("element", "display", "fields", "shown"),
    [
        ("context", {"showContextBar": False, "contextValue": "both"}, {}, "Context 42% (84k/200k)"),
        (
            "context",
            {"showContextBar": False, "contextValue": "remaining", "contextCriticalThreshold": 40},
            {"raw": {"context_window": {"current_usage": {"input_tokens": 2000}}}},
            "Context 58% (in: 2k, cache: 82k)",
        ),
        ("usage", {"usageCompact": True, "sevenDayThreshold": 61}, {}, "5h: 23% (1h 38m) | 7d: 61% (3d)"),
        ("usage", {"usageCompact": True}, {"quota": {"five_hour": None}}, "7d: 61% (3d)"),
        ("usage", {"usageThreshold": 62}, {}, ""),
        ("usage", {"usageBarEnabled": False, "timeFormat": "absolute"}, {}, "Usage 5h 23% (resets at 15:38)"),
        (
            "usage",
            {"usageValue": "remaining", "timeFormat": "both", "showResetLabel": False},
            {},
            "Usage ██░░░░░░░░ 77% (1h 38m, at 15:38)",
        ),
        (
            "usage",
            {},
            {"quota": {"tightest": {"percent": 100, "resets_in": 61}}},
            "Usage ⚠ Limit reached (resets in 2m)",
        ),
        ("promptCache", {"showPromptCache": True}, {}, "Cache ⏱ 3m 20s"),
        ("promptCache", {"showPromptCache": True}, {"cache": {"warm": False}}, "Cache ⏱ expired"),
        (
            "environment",
            {"showConfigCounts": True},
            {"setup": {"instructions": 2, "hooks": 1}},
            "2 CLAUDE.md | 1 hooks",
        ),
        ("addedDirs", {"addedDirsLayout": "line"}, {"dir": {"added": ["/a", "/b/c"]}}, "Added dirs: a, c"),
        ("sessionTime", {"showSessionStartDate": True}, {}, "Started: 2026-12-31 12:52"),
        (
            "tools",
            {"showTools": True, "toolsMaxVisible": 2, "toolNameMaxLength": 5},
            ACTIVITY,
            "◐ Bash: npm test | ✓ Read ×9 | ✓ sear… ×2 | +1 more",
        ),
        ("mcp", {"showMcp": True}, ACTIVITY, "✓ MCPs (1): docs"),
        ("agents", {"showAgents": True}, ACTIVITY, "◐ Explore [Haiku 4.5] (5s)\n✓ Plan: Plan it (1m 15s)"),
        ("todos", {"showTodos": True}, {"todos": {"done": 2, "total": 2}}, "✓ All todos complete (2/2)"),
        ("todos", {"showTodos": True}, {"todos": {"done": 1, "total": 2}}, ""),
    ],
)
def test_an_element(element, display, fields, shown):
    assert "\n".join(only(element, display, **fields)) == shown


def test_changed_files():
    files = [{"name": "a.py", "status": "added", "insertions": 3}, {"name": "b.png", "status": "modified"}]
    git = {"files": files, "changed": 8, "insertions": 3, "deletions": 1}
    shown = only("project", {"showModel": False}, {"gitStatus": {"showFileStats": True}}, git=git)
    assert shown == ["orbit git:(fix* [+3 -1])", "+a.py(+3)  ~b.png  +2 more  ?4"]


def test_the_order_the_groups_and_the_language():
    display = {"mergeGroups": [["todos", "context"]], "showTodos": True, "showContextBar": False}
    config = {"language": "zh", "elementOrder": ["todos", "context", "project", "todos"], "display": display}
    assert rows(config, **ACTIVITY) == ["▸ Testing (1/3) │ 上下文 42%", "[Opus 4.6] │ orbit git:(fix*)"]


@pytest.mark.parametrize(("percent", "ink"), [(49, 2), (50, (255, 136, 0)), (85, 197)])
def test_colours_and_thresholds(percent, ink):
    colors = {"label": "brightBlue", "warning": "#ff8800", "critical": 197, "barFilled": "=", "barEmpty": "'"}
    theme = imported({"elementOrder": ["context"], "colors": colors, "display": {"contextWarningThreshold": 50}})
    (label, *rest) = runs(theme.draw(busy_session(context={"percent": percent}), color="truecolor"), "ink")
    assert (label, [(set(text) >= set("='%"), ink) for text, ink in rest]) == (("Context", 12), [(True, ink)])


def test_everything_at_once_keeps_to_the_rows_of_a_theme():
    shown = ("Tools", "Mcp", "Agents", "Todos", "PromptCache", "ConfigCounts", "SessionStartDate", "SessionTokens")
    lacking = ["showMemoryUsage", "showSkills", "showLastResponseAt", "showAdvisor", "showTides"]
    display = dict.fromkeys([*lacking, *[f"show{name}" for name in shown]], True) | {"mergeGroups": []}
    config = {"showSeparators": True, "display": display}
    assert rows(config, **ACTIVITY)[-1].endswith(
        "Started: 2026-12-31 12:52 │ Tokens 409k (in: 5k, out: 9k, cache: 395k)"
    )
    assert {gone.widget for gone in imported(config).line.left_out()} == set(lacking)


@pytest.mark.parametrize("output", ['{"label": "ready"}', "ready"])
def test_the_extra_command(output):
    command = """bash -c 'exec node "$dir/claude-hud/dist/index.js" --extra-cmd "status --json"'"""
    theme = imported({"elementOrder": ["project"]}, command)
    ((name, table),) = theme.config["command"].items()
    assert "status --json" in " ".join(table["run"])
    assert theme.draw({"command": {name: output}}) == "ready"
