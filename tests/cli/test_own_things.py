"""`allow`, `segment add --run` and `segment rename`, and how `undo` takes each back."""

import shlex
import tomllib

import pytest
from helpers import cli, config, eventually, needs_sh, render, row, user_theme, write

CONFIG = '# mine\ntheme = "mine"\n\n[allow]\nenv = ["A"]  # the first\nlinks = ["Old.Example"]\n'
THEME = """\
hide = ["spare"]

[line.1]
left = ["model", ["text", "text {{ dir.name }}"]]  # text is mine

[subagent]
right = ['text']

# About text.
[segment.text]
text = "text"
value = "context.percent"

[segment.text.thresholds]
warn = 5

[segment.spare]
text = "text"
"""


@pytest.fixture
def settings():
    user_theme("mine", row("model"))
    return config(CONFIG)


def parsed(path):
    return tomllib.loads(path.read_text())


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("env B $C A", "env", ["A", "B", "C"]),
        ("links https://Jira.example.com:443/browse/X-1 old.example", "links", ["Old.Example", "jira.example.com"]),
        ("gh", "gh", True),
        ("--remove links old.example", "links", None),
    ],
)
def test_a_grant_is_given_or_taken_back_and_undone(settings, words, key, value):
    cli("allow", *words.split())
    assert parsed(settings)["allow"].get(key) == value
    assert "# the first" in settings.read_text()
    assert "nothing was changed" in cli("allow", *words.split()).stdout
    cli("undo")
    assert settings.read_text() == CONFIG


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("envs A", "did you mean 'env'?"),
        ("env", "allow env NAME..."),
        ("env A=1", "is not a variable's name"),
        ("links *.example.com", "is not a host name"),
        ("links https://good.example@evil.example/", "is not a host name"),
        ("gh yes", "allow gh`"),
        ("command sky echo blue", "allow command NAME 'LINE'"),
        ("--remove", "say what to take back"),
    ],
)
def test_what_is_no_grant_is_refused(settings, words, cause):
    assert cause in cli("allow", *words.split(), status=1).stderr
    assert settings.read_text() == CONFIG


def test_allow_says_when_it_replaces_a_commands_line(settings):
    assert "replaces" not in cli("allow", "command", "status", "echo one").stdout
    assert "replaces what status ran before" in cli("allow", "command", "status", "echo two").stdout
    assert "replaces" not in cli("allow", "--remove", "command", "status").stdout


def test_the_list_has_what_is_granted_and_what_the_theme_lacks(settings):
    user_theme("mine", row("pr", "{{ env.A }}{{ env.B }}"))
    cli("allow", "command", "sky", "echo blue")
    assert cli("allow").stdout.splitlines() == [
        "env      A",
        "links    old.example",
        "command  sky  echo blue",
        "note: your theme would also read the variable B, after `statusline-theme allow env B`",
    ]


def test_the_commands_that_add_gives_are_all_that_a_theme_needs(home):
    theme = row("{{ command.sky }}", "a", a={"text": "{{ env.A }}", "link": "https://a.example/{{ env.A }}"})
    output = cli("add", write(home / "theirs.toml", theme), "--yes").stdout
    commands = [shlex.split(line)[1:] for line in output.splitlines() if line.startswith("  statusline-theme allow")]
    assert len(commands) == 3
    for words in commands:
        cli(*words)
    assert cli("check", "theirs").stdout == "No problems.\n"


def test_a_strangers_name_is_one_word_of_the_command(home):
    output = cli("add", write(home / "theirs.toml", row("{{ env['A; touch x'] }}")), "--yes").stdout
    assert "statusline-theme allow env 'A; touch x'\n" in output


@needs_sh
@pytest.mark.parametrize("name", ["kube", "my-sky"])
def test_a_command_and_its_segment_come_and_go_in_one_step(settings, home, name):
    added = cli("segment", "add", name, "--run", "echo hunter2 | tr a-z A-Z").stdout
    assert added.startswith("Opus 4.6 · HUNTER2\n") and "already" not in added
    eventually(lambda: render({"cwd": str(home)}) == "HUNTER2")
    assert "hunter2" not in (home / ".local/state/statusline-theme/history.json").read_text()
    cli("undo")
    assert settings.read_text() == CONFIG
    assert parsed(settings.parent / "themes/mine.toml") == row("model")


@needs_sh
def test_a_failing_command_is_named_and_can_be_corrected(settings):
    failed = cli("segment", "add", "sky", "--run", "echo oops >&2; false", "--text", "it is {{ command.sky }}")
    assert "failed: oops" in failed.stdout
    cli("segment", "rename", "sky", "above")
    assert cli("segment", "add", "above", "--run=echo blue").stdout.startswith("Opus 4.6 · it is blue\nChanged above")
    assert parsed(settings)["command"] == {"sky": {"run": "echo blue"}}
    assert "echo blue" not in cli("undo", "--list").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["taken", "--run", "touch ran"], "has a command 'taken' already"),
        (["script", "--run", "touch ran"], "the script that you kept"),
        (["sky", "--run", "touch", "ran"], "put the line in quotes"),
        (["sky", "--run", " "], "needs a line to run"),
        (["sky", "--run", "touch ran", "--text", "hi"], "put {{ command.sky }} in --text"),
        (["model", "--run", "touch ran"], "already in line 1"),
    ],
)
def test_a_refused_command_is_neither_saved_nor_run(settings, home, words, cause):
    text = CONFIG + '[command.taken]\nrun = "date"\n[command.script]\nrun = "a"\nstatus_line_of = ["claude"]\n'
    config(text)
    assert cause in cli("segment", "add", *words, status=1).stderr
    assert settings.read_text() == text and not (home / "ran").exists()


def test_a_rename_changes_the_name_alone_and_is_undone(settings):
    path = user_theme("mine", THEME)
    cli("segment", "rename", "text", "label")
    cli("segment", "rename", "spare", "other")
    expected = THEME.replace("segment.text", "segment.label").replace("spare", "other")
    assert path.read_text() == expected.replace('["text",', '["label",').replace("'text'", "'label'")
    cli("undo")
    cli("undo")
    assert path.read_text() == THEME


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("model", "mine", "only your own segments"),
        ("text", "git", "there is a segment 'git' already"),
        ("text", "a b", "cannot be a segment's name"),
        ("txet", "a", "did you mean 'text'?"),
        ("spare", "a", "your theme grandchild extends this one"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(settings, old, new, cause):
    path = user_theme("mine", THEME)
    user_theme("child", {"extends": "mine"})
    user_theme("grandchild", {"extends": "child", "segment": {"spare": {"style": "ok"}}})
    assert cause in cli("segment", "rename", old, new, status=1).stderr
    assert path.read_text() == THEME


def test_an_own_segment_with_a_stock_name_is_edited_as_ones_own(settings):
    path = user_theme("mine", row(kube="{{ dir.name }}"))
    cli("segment", "set", "kube", "icon", "kube")
    cli("segment", "rename", "kube", "place")
    assert parsed(path) == row(place={"text": "{{ dir.name }}", "icon": "kube"})
