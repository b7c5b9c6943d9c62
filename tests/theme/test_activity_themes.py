"""The stock segments for activity, and the themes that show it."""

import re
from functools import cache

import pytest
import wcwidth
from helpers import compiled, draw, drawing, row, sound, user_theme

from statusline_theme import engine
from statusline_theme.customize.export import exported
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment

SHELL = {"name": "Bash", "kind": "shell", "target": "npm test", "duration": 12}
READ = {"name": "Read", "kind": "read", "target": "lexer.py", "duration": 1, "failed": False}
LONG = {"name": "mcp__tracker__create_an_issue_with_all_its_labels", "kind": "other", "duration": 4000}
WIDE = {"name": "run_shell_command", "kind": "shell", "target": "長い名前" * 9, "duration": 4000}
TODOS = {"done": 1, "total": 3, "current": "Raising the limit"}


def working(*running, last=None):
    return {
        "session": {"state": "tool_use" if running else "working"},
        "tools": {"running": list(running), "last": last},
    }


FULL = working(SHELL) | {"todos": TODOS, "git": {"insertions": 1234, "deletions": 7}}
FULL["session"]["speed"] = 47.6


@cache
def fields_in(scenario):
    return engine.render(scenarios()[scenario].request(), Environment()).fields.data


@pytest.mark.parametrize(
    ("name", "fields", "width", "shown"),
    [
        ("tools", working(SHELL), 80, "● Bash npm test 12s"),
        ("tools", working(SHELL), 16, "● npm test 12s"),
        ("tools", working(SHELL | {"description": "Run the tests"}), 80, "● Bash Run the tests 12s"),
        ("tools", working(SHELL | {"description": "Run the tests"}), 20, "● Run the tests 12s"),
        ("tools", working(SHELL, READ, last=READ), 80, "● Bash npm test 12s +1"),
        ("tools", working(SHELL | {"name": "run_shell_command", "duration": None}), 80, "● shell npm test"),
        ("tools", working(LONG), 80, "● create_an_issue_with_al… 1h06m"),
        ("tools", working(last=READ), 80, "✓ Read lexer.py"),
        ("tools", working(last=READ | {"failed": True}), 80, "✗ Read lexer.py"),
        ("tools", working(last=READ) | {"session": {"state": "idle"}}, 80, ""),
        ("tools", working(), 80, ""),
        ("todos", FULL, 80, "■□□ 1/3 Raising the limit"),
        ("todos", FULL, 5, "1/3"),
        ("todos", {"todos": {"done": 15, "total": 30}}, 80, "■■■■■□□□□□ 15/30"),
        ("diff", FULL, 80, "+1234 -7"),
        ("diff", {"git": {"insertions": 12345, "deletions": 7}}, 7, "+12k -7"),
        ("diff", {"git": {"insertions": 3, "deletions": 0, "stale": True}}, 80, "+3 -0≈"),
        ("diff", {"git": {"insertions": 3, "deletions": 0, "stale": True}}, 3, "+3≈"),
        ("diff", {"git": {"insertions": 0, "deletions": 0}}, 80, ""),
        ("speed", FULL, 80, "48 tok/s"),
        ("speed", FULL, 5, "48t/s"),
        *[(name, {}, 80, "") for name in ("tools", "todos", "diff", "speed")],
    ],
)
def test_a_stock_segment(name, fields, width, shown):
    assert draw(row(name), fields, width) == shown


@pytest.mark.parametrize("name", ["tools", "todos", "diff", "speed"])
class TestANameThatAThemeHasTaken:
    @pytest.mark.parametrize("text", ["{{ dir.name }}", "{{ raw.todos.done }} of tools"])
    def test_its_own_segment_inherits_nothing(self, name, text):
        taken, free = (sound(row("cost", key, "git", **{key: text}), glyphs="emoji") for key in (name, "mine"))
        for scenario in ("busy", "first-turn"):
            fields = fields_in(scenario) | {"raw": {"todos": {"done": 2}}}
            for width in range(8, 50, 3):
                assert drawing(taken, fields, width).encoded(True) == drawing(free, fields, width).encoded(True)

    def test_nor_does_a_child_of_that_theme(self, name):
        user_theme("parent", row(**{name: "mine"}))
        child = {"extends": "parent", "segment": {name: {"priority": 1}}}
        assert draw(child, {}, 80, "truecolor", glyphs="emoji") == "mine"

    def test_a_change_to_the_stock_segment_keeps_the_rest(self, name):
        field = {"tools": "tools.total", "todos": "todos.done", "diff": "git.deletions", "speed": "session.speed"}[name]
        stock = compiled(row(name)).valid_theme.tree.plain()["segment"][name]
        for change in ({"priority": 1}, {"text": f"{{{{ {field} }}}}"}, {"value": field, "text": "{{ value }}"}):
            assert compiled(row(**{name: change})).valid_theme.tree.plain()["segment"][name] == stock | change

    def test_export_keeps_a_key_that_equals_the_stock_one(self, name, environment):
        theme = row(**{name: {"text": "mine", "icon": name}})
        copy = exported(environment, compiled(theme).valid_theme, {})
        assert draw(copy, {}, 80, "truecolor", glyphs="emoji") == draw(theme, {}, 80, "truecolor", glyphs="emoji")


@pytest.fixture(scope="module")
def hud():
    return sound({"extends": "hud"})


def labels(rows):
    return [text.split()[0] for text in rows[1:]]


@pytest.mark.parametrize(
    ("scenario", "shown"),
    [
        ("busy", ["WORKING", "TODOS", "AGENTS"]),
        ("large-window", ["WORKING"]),
        ("approval", ["APPROVE?"]),
        ("quota-exhausted", ["APPROVE?", "AGENTS"]),
        ("qwen", ["WORKING"]),
        *[(scenario, []) for scenario in ("first-turn", "kimi", "cursor", "grok")],
    ],
)
def test_the_huds_rows(hud, scenario, shown):
    for width in (0, 40, 60, 120, 200):
        rows = engine.render(scenarios()[scenario].request(hud, width), Environment()).drawing().plain()
        assert labels(rows) == shown


@pytest.mark.parametrize("scenario", ["busy", "qwen"])
@pytest.mark.parametrize("width", [40, 56, 72, 90, 96, 116, 200])
def test_nothing_else_in_the_hud_moves_from_call_to_call(hud, scenario, width):
    fields, screens = fields_in(scenario), []
    for moment in (working(), working(last=READ), working(SHELL), working(LONG), working(WIDE, READ)):
        changed = {group: fields[group] | moment[group] for group in moment}
        first, second, *others = drawing(hud, fields | changed, width, host=fields["host"]["name"]).plain()
        call = re.match(r" WORKING +([●✓] .*?(  |$))?", second)
        right = second[call.end() :].lstrip()
        assert not right or wcwidth.width(second) == width
        screens.append((first, right, others))
    assert screens == screens[:1] * 5


def test_the_huds_tally_keeps_its_order_when_one_tool_overtakes_another(hud):
    def tally(**counts):
        fields = working()
        fields["tools"] |= {"total": 30, "counts": [{"name": name, "count": count} for name, count in counts.items()]}
        return drawing(hud, fields, 120).plain()[1].removeprefix(" WORKING").strip()

    assert tally(TaskUpdate=12, Read=9, Bash=8) == "Bash 8   Read 9"
    assert tally(TaskUpdate=12, Bash=10, Read=9) == "Bash 10  Read 9"


def test_after_the_turn_the_hud_keeps_only_what_is_unfinished(hud):
    def idle(**changes):
        fields = fields_in("busy") | {"session": {"state": "idle"}} | changes
        return labels(drawing(hud, fields, 80).plain())

    finished = {"done": 3, "total": 3}
    assert idle(agents={"running": 0}) == ["IDLE", "TODOS"]
    assert idle(todos=finished) == ["IDLE", "AGENTS"]
    assert idle(todos=finished, agents={"running": 0}) == []


def test_the_agents_theme_shows_the_latest_subagents_while_one_runs():
    ended = [{"name": f"a{number}", "status": "completed"} for number in range(9)]
    theme, running = sound({"extends": "agents"}), {"name": "busy", "status": "running"}
    rows = drawing(theme, {"host": {"name": "claude"}, "agents": {"running": 1, "all": [running, *ended]}}, 80).plain()
    assert rows[1] == "● busy  ✓ a8  ✓ a7  ✓ a6  ✓ a5  ✓ a4"
    assert len(drawing(theme, {"host": {"name": "claude"}, "agents": {"running": 0, "all": ended}}, 80).plain()) == 1


@pytest.mark.parametrize("name", ["accessible", "agents", "cockpit", "dashboard", "tiles", "vim"])
def test_the_state_holds_still_between_calls(name):
    during, between = (draw({"extends": name}, moment, 80) for moment in (working(SHELL), working(last=READ)))
    assert during == between and "working" in during.lower()


@pytest.mark.parametrize(
    ("theme", "approval", "answer"),
    [
        *[(theme, "needs approval", "needs an answer") for theme in ("agents", "quiet")],
        ("hud", "APPROVE?", "ANSWER?"),
        ("vim", "APPROVE?", "ANSWER?"),
    ],
)
def test_a_question_is_not_called_an_approval(theme, approval, answer):
    def line(state, waiting_for):
        session = {"state": state, "needs_approval": True, "waiting_for": waiting_for}
        return draw(f'extends = "{theme}"', working(SHELL) | {"session": session}, 120)

    assert approval in line("tool_use", "approval")
    assert answer in line("waiting", "answer")
    assert approval not in line("waiting", "answer")
