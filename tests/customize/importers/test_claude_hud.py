"""Importing from claude-hud."""

import pytest
from helpers import cli, runs, write
from helpers.importing import imported
from helpers.session import busy_session

from statusline_theme.customize.importers.base import ToolCommand
from statusline_theme.customize.importers.claude_hud import IMPORTER
from statusline_theme.customize.importers.options import Options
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
    IMPORTER.read(config, ToolCommand(Environment()))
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
    lacking = ["showMemoryUsage", "showSkills", "showLastResponseAt", "showAdvisor", "showWeeklyCost"]
    lacking += ["showAuth", "showAuthUser", "showModelScopedUsage"]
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


@pytest.mark.parametrize(
    ("layout", "shown"),
    [
        ("expanded", "mine │ Cost $1.50 │ orbit git:(fix*) │ [Opus 4.6] │ Tidy"),
        # The usage has no name in the order, so it keeps its place.
        ("compact", "mine | Cost $1.50 | orbit git:(fix*) | [Opus 4.6] 42% | 5h: 23% (1h 38m) | Tidy"),
    ],
)
def test_the_order_of_the_first_row(layout, shown):
    display = {"showCost": True, "showSessionName": True, "showContextBar": False, "usageCompact": True}
    display |= {"customLine": "mine", "customLinePosition": "first"}
    config = {"lineLayout": layout, "projectLineOrder": ["cost", "project"], "display": display}
    assert rows(config)[0] == shown


@pytest.mark.parametrize(
    ("anchor", "shown"),
    [("context", "[Opus 4.6] │ orbit git:(fix*)" + " " * 20 + "Context 42%"), ("project", "git:(fix*) │ Context 42%")],
)
def test_right_alignment(anchor, shown):
    display = {"mergeGroups": [["project", "context"]], "rightAlign": [anchor], "showContextBar": False}
    (row,) = rows({"elementOrder": ["project", "context"], "display": display}, 60)
    assert row.endswith(shown)


def test_groups_that_merge_nothing_give_way_to_the_usual_one():
    assert rows({"display": {"mergeGroups": [["context"]]}}) == rows({})


@pytest.mark.parametrize(
    ("form", "effort", "shown"),
    [("symbol", "high", " ◑"), ("text", "high", " high"), ("symbol", "turbo", " turbo"), ("symbol", None, "")],
)
def test_the_efforts_format(form, effort, shown):
    display = {"showEffortLevel": True, "effortFormat": form}
    assert only("project", display, model={"effort": effort}) == [f"[Opus 4.6{shown}] │ orbit git:(fix*)"]


@pytest.mark.parametrize(
    ("top", "display", "git", "shown"),
    [
        ({"pathLevels": "full"}, {}, {}, "/home/me/code/orbit git:(fix*)"),
        ({"layout": {"pathLevels": 2}}, {}, {}, "code/orbit git:(fix*)"),
        ({"gitStatus": {"showWorktree": True}}, {}, {"worktree": "side"}, "orbit git:(fix*) ⎇ side"),
        ({"jjStatus": {"enabled": True}}, {}, {"kind": "jj", "dirty": None}, "orbit jj:(fix)"),
        ({"jjStatus": {"enabled": True}}, {}, {"kind": "git"}, "orbit git:(fix*)"),
        ({"jjStatus": {"enabled": True}}, {}, {}, "orbit git:(fix*)"),
        ({"jjStatus": {"enabled": True}, "gitStatus": {"enabled": False}}, {}, {"kind": "git"}, "orbit"),
        ({}, {"showCost": True, "showDailyCost": True}, {}, "orbit git:(fix*) │ Cost $1.50 | Today $30.00"),
        ({"language": "zh-TW"}, {"showDailyCost": True}, {}, "orbit git:(fix*) │ 今日 $30.00"),
    ],
)
def test_the_place_and_the_cost(top, display, git, shown):
    assert only("project", {"showModel": False, **display}, top, git=git) == [shown]


@pytest.mark.parametrize("layout", ["compact", "expanded"])
def test_the_cache_hit_rate(layout):
    config = {"lineLayout": layout, "display": {"showCacheHitRate": True}}
    assert rows(config, cache={"hit_percent": 90.66})[-1].endswith("Cache hit 90.7%")


@pytest.mark.parametrize(
    ("display", "hours", "shown"),
    [
        ({"hourCycle": "h12"}, 1, "at 03:00 PM"),
        ({"hourCycle": "h23", "showClockSeconds": True}, 1, "at 15:00:00"),
        ({"hourCycle": "h11"}, 10.2, "at Jan 1 00:12 AM"),
        ({"hourCycle": "h24", "showClockSeconds": True}, 10, "at Jan 1 24:00:00"),
        ({}, 11, "at Jan 1 01:00"),
    ],
)
def test_the_time_of_a_reset(display, hours, shown):
    window = {"percent": 23, "resets_in": hours * 3600, "resets_at": busy_session()["now"] + hours * 3600}
    display = {"timeFormat": "absolute", "usageCompact": True, **display}
    assert only("usage", display, quota={"five_hour": window}) == [f"5h: 23% ({shown})"]


def test_a_limit_that_is_reached_shows_its_reset_and_not_the_time_gone():
    quota = {"tightest": {"percent": 100, "resets_in": 61, "elapsed_percent": 99}}
    assert only("usage", {"timeFormat": "elapsed"}, quota=quota) == ["Usage ⚠ Limit reached (resets in 2m)"]


@pytest.mark.parametrize(
    ("percent", "elapsed", "inks"),
    [
        (9, 1, [("9%", 12)]),
        (44, 50, [("44%", 12)]),
        (45, 50, [("45% ▲", 13)]),
        (51, 50, [("51% ▲", 1)]),
        (92, 95, [("92%", 1), ("▲", 13)]),
        (40, 0, [("40%", 12)]),
        (40, None, [("40%", 12)]),
    ],
)
def test_the_pace_of_a_window(percent, elapsed, inks):
    theme = imported({"elementOrder": ["usage"], "display": {"usagePace": True, "usageCompact": True}})
    quota = {"five_hour": {"percent": percent, "elapsed_percent": elapsed}}
    drawn = runs(theme.draw(busy_session(quota=quota), color="truecolor"), "ink")
    assert [(text.strip(), ink) for text, ink in drawn if ink is not None] == inks


def test_a_fast_week_shows_below_both_thresholds():
    display = {"usagePace": True, "usageCompact": True, "usageThreshold": 70}
    week = {"percent": 61, "resets_in": 86400}
    assert only("usage", display, quota={"week": week | {"elapsed_percent": 85}}) == []
    assert only("usage", display, quota={"week": week | {"elapsed_percent": 50}}) == [
        "5h: 23% (1h 38m) | 7d: 61% ▲ (1d)"
    ]


def test_the_override_file_lies_on_top_of_the_config(home):
    display = {"customLine": "below", "modelOverride": "kept"}
    config = write("~/.claude/plugins/claude-hud/config.json", {"display": display})
    override = write("~/.claude/claude-hud.json", {"display": {"customLine": "OVER", "showTides": True}})
    for file in ([], [config], [override]):
        output = cli("import", *file, "--dry-run").stdout
        assert ("[kept]" in output, "OVER" in output, "below" in output) == (True, True, False)
        assert "Not used from the config: `display.showTides`." in output
    assert "OVER" not in cli("import", write("theirs.json", {"display": display}), "--dry-run").stdout
    config.unlink()
    assert "OVER" in cli("import", "--dry-run").stdout


def test_millions_keep_a_decimal():
    session = {"input_tokens": 1_412_000, "cached_tokens": 1_400_000, "cache_write_tokens": 0, "output_tokens": 25_000}
    context = {"tokens": 84_000, "limit": 1_000_000, "percent": 8.4}
    config = {"lineLayout": "expanded", "display": {"showSessionTokens": True, "contextValue": "tokens"}}
    line = " ".join(rows(config, session=session, context=context))
    assert "Tokens 1.4M (in: 12k, out: 25k, cache: 1.4M)" in line
    assert "84k/1.0M" in line


def test_notes_on_unlisted_elements_follow_the_usual_order():
    display = {"modelFormat": "odd", "contextValue": "odd", "usageValue": "odd"}
    notes = imported({"elementOrder": ["todos"], "display": display}).line.notes
    assert [note.split()[0] for note in notes] == ["modelFormat", "contextValue", "usageValue"]
