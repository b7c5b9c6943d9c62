"""The `segment` command."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from helpers import COMMAND, config, render, row, sample, snapshot, user_theme, write

CONFIG = Path("~/.config/statusline-theme")


def saved(name="my-default"):
    return tomllib.loads((CONFIG / f"themes/{name}.toml").expanduser().read_text(encoding="utf-8"))


def test_a_first_change_reaches_the_host_and_leaves_a_short_theme(run):
    config({"palette": "nord"})
    assert "7d 27%" in run("segment", "add", "week", "--line", 2).splitlines()[1]
    assert "$" not in run("segment", "remove", "cost").splitlines()[0]
    run("segment", "set", "context", "thresholds.warn", "50%")
    run("segment", "add", "clock", "--before", "dir")
    assert (CONFIG / "themes/my-default.toml").expanduser().read_text(encoding="utf-8") == (
        'extends = "default"\ndescription = "My changes to default"\nhide = ["cost"]\n\n'
        '[line.1]\nleft = [["model", "effort"], "permissions", "clock", "dir", "git"]\n\n[line.2]\nleft = ["week"]\n\n'
        "[segment.context]\nthresholds = { warn = 50 }\n"
    )
    first, second = render(sample("claude")).split("\n")
    assert "$" not in first and second.startswith("7d 27%")


def test_rows_are_written_above_segments(run):
    run("segment", "set", "git", "style", "ok")
    run("segment", "add", "clock")
    assert list(saved())[-2:] == ["line", "segment"]


def test_several_segments_keep_their_order(run):
    user_theme("default", row("model", "dir"))
    run("segment", "add", "git", "cost", "--after", "model")
    run("segment", "move", "model", "dir", "--right")
    assert saved("default")["line"]["1"] == {"left": ["git", "cost"], "right": ["model", "dir"]}


def test_a_file_keeps_its_comments_and_line_ends(run):
    text = '# mine\r\n[line.1]\r\nleft = ["model"]  # the start\r\n'
    path = user_theme("default", text)
    run("segment", "add", "dir")
    assert path.read_bytes().decode() == text.replace('"model"', '"model", "dir"')


COMMENTED = """\
hide = [
  "clock",  # too busy
]

[line.1]
left = [
  "model",
  # "git",
  "dir",  # where I am
  "context",
]

[segment.context]  # my limits
# style = "bold"
text = [
  "{{ value }} used",  # in full
  "{{ value }}",
]
thresholds.warn = 40  # early
priority = 5
"""


@pytest.mark.parametrize(
    "words",
    [
        "remove dir",
        "add clock",
        "reset context",
        "reset context text",
        "reset context thresholds.warn",
        "set context text short",
        "set context thresholds false",
    ],
)
def test_no_change_deletes_a_comment(run, words):
    path = user_theme("default", COMMENTED)
    run("segment", *words.split())
    text = path.read_text(encoding="utf-8")
    assert text != COMMENTED
    assert [comment for comment in re.findall("#.*", COMMENTED) if comment not in text] == []


def test_a_new_segment_takes_its_forms(run):
    output = run("segment", "add", "turns", "--text", "{{ session.turns }} turns", "--text", "{{ session.turns }}t")
    assert "4 turns" in output
    assert saved()["segment"] == {"turns": {"text": ["{{ session.turns }} turns", "{{ session.turns }}t"]}}


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (["priority", "-5"], {"priority": -5}),
        (["text", "42"], {"text": "42"}),
        (["text", "-{{ width }}"], {"text": "-{{ width }}"}),
        (["text", "[{{ value }}]"], {"text": "[{{ value }}]"}),
        (["text", '["long", "s"]'], {"text": ["long", "s"]}),
        (["text", "long", "s"], {"text": ["long", "s"]}),
        (["when", "false"], {"when": False}),
        (["icon", "false"], {"icon": False}),
        (["thresholds", "false"], {"thresholds": False}),
        (["thresholds.ok", "false"], {"thresholds": {"ok": False}}),
        (["thresholds", '{"warn": 40, "danger": 85}'], {"thresholds": {"warn": 40}}),
        (["thresholds", "{ muted = 0, red = 50 }"], {"thresholds": {"muted": 0, "red": 50}}),
        # In a file, a new step alone would replace the others.
        (["thresholds.blink", "99"], {"thresholds": {"ok": 0, "warn": 60, "danger": 85, "blink": 99}}),
        (["rules", '{ when = "value > 5", style = "bold" }'], {"rules": [{"when": "value > 5", "style": "bold"}]}),
    ],
)
def test_a_value_is_read_as_its_key_needs(run, words, keys):
    run("segment", "set", "context", *words)
    assert saved()["segment"]["context"] == keys


def test_a_new_value_does_not_lose_the_inherited_thresholds(run):
    run("segment", "set", "context", "thresholds.warn", 50)
    run("segment", "set", "context", "value", "context.remaining")
    assert saved()["segment"]["context"]["thresholds"] == {"ok": 0, "warn": 50, "danger": 85}
    run("segment", "reset", "context", "value")
    assert saved()["segment"]["context"] == {"thresholds": {"warn": 50}}
    run("segment", "reset", "context", "thresholds.warn")
    assert "segment" not in saved()


def test_a_variable_that_a_segment_reads_is_set_as_its_key(run):
    assert "· ██░░ 42%" in run("segment", "set", "context", "bar_width", 4)
    assert "· ●●○○ 42%" in run("segment", "set", "context", "vars.bar_style", "dots")
    assert "vars.bar_width = 10" in run("segment", "reset", "context", "bar_width")
    assert "no key 'bar_width'" in run("segment", "set", "git", "bar_width", 4, status=1)


def test_an_icon_can_be_given_as_itself(run):
    assert "🌿 fix-parser" in run("segment", "set", "git", "icon", "🌿")


def test_reset_deletes_a_segment_of_your_own_only_once_it_is_off_the_line(run):
    run("segment", "add", "hello", "--text", "hello")
    assert "segment remove hello" in run("segment", "reset", "hello", status=1)
    run("segment", "remove", "hello")
    run("segment", "reset", "hello")
    assert list(saved()) == ["extends", "description"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("add branch", "did you mean 'git'?"),
        ("add zzz", "list segments"),
        ("add session.turns", "--text '{{ session.turns }}'"),
        ("add git", "already in line 1"),
        ("add clock --left --right", "not both"),
        ("add clock --after week", "no line holds 'week'; there are model, effort, permissions, dir"),
        ("add clock nope", "no segment 'nope'"),
        ("add a.b --text x", "cannot be a segment's name"),
        ("add x --text {{modle.name}}", "did you mean 'model.name'?"),
        ("add x --text {{range(999999999)|join}}", "nothing was changed"),
        ("move git", "say where"),
        ("remove model effort permissions dir git context quota cost", "leave the line empty"),
        ("set git color red", "did you mean 'style'?"),
        ("set context warn 50", "did you mean 'thresholds.warn'?"),
        ("set context thresholds.50 warn", "thresholds.warn 50"),
        ("set context thresholds.warn 85", "are both 85"),
        ("set context thresholds 50", "thresholds.warn 50"),
        ("set git style bold red", "put it in quotes"),
        ("set git style redd", "did you mean 'red'?"),
        ("set git palette nord", "use --palette"),
        ("set git text x --hots claude", "no option '--hots'"),
        ("add clock --theme nope", "unknown theme 'nope'"),
    ],
)
def test_a_change_that_cannot_be_made_changes_nothing_and_says_why(run, words, cause):
    config({"look": "plain"})
    before = snapshot(CONFIG.expanduser())
    assert cause in run("segment", *words.split(), status=1)
    assert snapshot(CONFIG.expanduser()) == before
    assert "nothing to undo" in run("undo", status=1)


def test_a_change_that_is_none_makes_no_theme(run):
    assert "nothing was changed" in run("segment", "set", "context", "thresholds.warn", 60)
    assert snapshot(CONFIG.expanduser()) == {}


def test_it_says_why_a_segment_is_not_to_be_seen(run):
    assert "like this: INSERT" in run("segment", "add", "vim")
    assert "segment add week" in run("segment", "set", "week", "style", "bold")
    write("~/.copilot/settings.json", {})
    output = run("segment", "add", "week")
    assert output.startswith("GPT") and "Copilot CLI never gives quota.week" in output
    write("~/.claude/settings.json", {})
    assert "five_hour has no data on Copilot CLI" in run("segment", "add", "five_hour")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{{ env.KEY }}", "Absent: it is not allowed yet, and needs `statusline-theme allow env KEY`."),
        ("{{ session.sandbox }}", "Absent: Claude Code never gives session.sandbox."),
        ("{{ model.name | pct }}", "Absent: 'pct' cannot take text"),
    ],
)
def test_it_and_explain_give_the_editor_s_reason(run, text, why):
    assert why in run("segment", "add", "mine", "--text", text)
    assert why in run("explain", "--scenario", "busy")


def test_it_says_when_another_segment_already_shows_the_same(run):
    assert "quota shows that too" in run("segment", "add", "week")
    assert "too" not in run("segment", "add", "clock").partition(".toml)")[2]


def test_it_says_when_a_new_text_goes_to_a_stock_segment(run):
    assert "other keys still apply" in run("segment", "add", "lines", "--text", "x")
    assert "other keys still apply" not in run("segment", "add", "mine", "--text", "x")


def test_a_theme_that_does_not_parse_is_named_with_its_line(run):
    user_theme("default", "# mine\nleft = oops")
    assert "default.toml:2: not valid TOML" in run("segment", "add", "clock", status=1)


def test_only_the_warnings_that_the_change_brings_are_shown(run):
    assert "out of order" in run("segment", "set", "context", "thresholds.danger", 50)
    assert "warning:" not in run("segment", "add", "clock")


def test_commands_that_name_one_bundled_theme_add_up(run):
    run("segment", "add", "clock", "--theme", "minimal")
    run("segment", "add", "cost", "--theme", "minimal")
    assert saved("my-minimal")["line"]["1"]["left"] == ["...", "clock", "cost"]


def test_commands_that_run_at_once_all_count():
    names = ["clock", "week", "vim"]
    running = [subprocess.Popen([*COMMAND, "segment", "add", name], stdout=subprocess.DEVNULL) for name in names]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert sorted(saved()["line"]["1"]["left"]) == sorted(["...", *names])


def test_with_a_read_only_config_the_changes_add_up_in_one_theme(run):
    config("").chmod(0o444)
    output = run("segment", "add", "clock")
    assert 'set theme = "my-default"' in output and "now in use" not in output
    run("segment", "add", "week")
    assert saved()["line"]["1"]["left"] == ["...", "clock", "week"]
