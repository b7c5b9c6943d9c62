"""`run` of a command or an alert, as people type it: it works, or `check` names the cause."""

import os
import sys

import pytest
from helpers import cli, config, eventually, needs_sh, render, use_templates, write

from statusline_theme.preview.checks.lint_programs import lint_programs
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.library import Loader


def words_run(words):
    """What the command and the alert with this `run` start, which must be the same."""
    config({"command": {"a": {"run": words}}, "alert": [{"when": "true", "run": words}]})
    compiled = compile_config(Loader(Environment()))
    assert compiled["alerts"][0]["run"] == compiled["grants"]["commands"]["a"]["run"]
    return compiled["alerts"][0]["run"]


def problems(settings):
    config(settings)
    loader = Loader(Environment())
    compile_config(loader)
    lint_programs(loader)
    return {f"{problem.severity}: {problem.message}; {problem.hint}" for problem in loader.problems.all()}


@needs_sh
def test_a_script_under_the_home_folder_runs(home):
    write(home / ".claude/line.sh", "echo hello")
    config({"command": {"old": {"run": ["sh", "~/.claude/line.sh"]}}})
    use_templates("{{ command.old }}")
    assert cli("check").stdout.strip() == "No problems."
    assert eventually(lambda: render({})) == "hello"


@needs_sh
def test_text_is_a_line_for_the_shell(home):
    alert = {"when": "true", "run": "echo a b | cut -c3 > ~/sounded"}
    config({"command": {"piped": {"run": "echo prod/eu | cut -d/ -f2"}}, "alert": [alert]})
    use_templates("{{ command.piped }}")
    assert cli("check").stdout.strip() == "No problems."
    assert eventually(lambda: render({"session_id": "s"})) == "eu"
    assert eventually(lambda: (home / "sounded").exists() and (home / "sounded").read_text()) == "b\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~", "{}"),
        ("~/a b", "{}/a b"),
        ("$HOME/a", "{}/a"),
        ("${HOME}/a", "{}/a"),
        ("%USERPROFILE%\\a", "{}\\a"),
        ("--config=~/a", "--config={}/a"),
        ("KUBECONFIG=$HOME/a", "KUBECONFIG={}/a"),
        *[(word, word) for word in ("HEAD~1", "~5 minutes", "a/~/b", "$HOMEBREW/a", "s/x=~/y/", "{{ dir.name }}")],
    ],
)
def test_the_home_folder_is_filled_in(typed, meant):
    assert words_run(["tool", "-c", typed]) == ["tool", "-c", meant.replace("{}", Environment().home)]


def test_the_home_folder_is_filled_in_for_the_program():
    assert words_run(["$HOME/bin/line"]) == [f"{Environment().home}/bin/line"]


@pytest.mark.parametrize(
    "words",
    [
        ["sh", "-c", "~/line.sh | cut -c1-9"],
        ["env", "A=1", "/bin/bash", "-lc", "$HOME/line.sh"],
        ["pwsh", "-NoProfile", "-Command", "~/line.ps1"],
        ["ssh", "box", "~/bin/load"],
    ],
)
def test_what_another_shell_reads_is_left_to_it(words):
    assert words_run(words) == words


def test_check_fails_on_a_missing_script_and_points_at_it():
    config(f'[command.old]\nrun = [\n  {sys.executable!r},\n  "~/.claude/line.py",\n]\n'.replace("\\\\", "/"))
    output = cli("check", status=1).stdout
    assert "config.toml:4:3" in output
    assert "there is no file" in output


@pytest.fixture
def scripts(home, programs):
    for name in ("bash", "git", "awk", "cut", "env", "docker"):
        programs.add(name, "")
    write(home / "plain.sh", "#!/bin/sh\necho a")
    write(home / "bare.sh", "echo a")
    write(home / "my line.sh", "#!/bin/sh\necho a").chmod(0o755)
    (home / "windows.sh").write_bytes(b"#!/bin/sh\r\necho a\r\n")
    write(home / "old.sh", "jq -r .model.display_name")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["bash", "~/gone.sh"], "error: there is no file"),
        (["env", "A=1", "bash", "-e", "$HOME/gone.sh"], "error: there is no file"),
        (["~/gone.sh"], "error: there is no file"),
        (["~"], "is a folder"),
        (["bash ~/plain.sh"], 'error: this item holds several words; give each its own: "bash", "~/plain.sh"'),
        (["git status -s"], 'error: this item holds several words; give each its own: "git", "status", "-s"'),
        (["git status | cut -c1"], 'error: this item is a line for a shell; write run = "git status | cut -c1"'),
        (" ", "error: this line is empty"),
        ("A=1 bash ~/gone.sh | cut -c1", "error: there is no file"),
        ("no-such-program|cut -c1", "warning: 'no-such-program' is not on PATH"),
        ("git -C {{ dir.path }} status", "warning: fields are not filled in"),
        (["~/plain.sh --short"], 'error: this item holds several words; give each its own: "~/plain.sh", "--short"'),
        (["bash", "~/plain.sh --short"], "error: this item holds several words"),
        (["A=1", "git"], "error: only a shell sets a variable"),
        (["$TOOLS/line"], "error: $TOOLS is not filled in"),
        (["./line.sh"], "error: a relative path would run"),
        ([""], "error: the program's name is empty"),
        (["no-such-program"], "warning: 'no-such-program' is not on PATH"),
        (["bash", "line.sh"], "warning: 'line.sh' is looked for in"),
        (["bash", "$XDG_CONFIG_HOME/line.sh"], "warning: $XDG_CONFIG_HOME is not filled in"),
        (["git", "-C", "$(pwd)"], "warning: $(pwd) is not filled in"),
        (["git", "status", "|", "cut", "-c1"], "warning: '|' reaches the program as text"),
        (["git", "status", "2>/dev/null"], "warning: '2>/dev/null' reaches the program as text"),
        (["git", "-C", "{{ dir.path }}"], "warning: fields are not filled in"),
        pytest.param(["~/plain.sh"], "is not executable; run chmod +x", marks=needs_sh),
        pytest.param(["bash", "~/windows.sh"], "has Windows line endings", marks=needs_sh),
    ],
)
def test_the_cause_is_named(scripts, words, cause):
    for settings in ({"command": {"a": {"run": words}}}, {"alert": [{"when": "true", "run": words}]}):
        (problem,) = problems(settings)
        assert cause in problem


@pytest.mark.parametrize(
    "words",
    [
        ["~/my line.sh"],
        "git status 2>/dev/null | cut -c1",
        '"$HOME/my line.sh" $(pwd)',
        "input=$(cat | cut -c1); echo $input",
        "cd ~ && $TOOLS/line",
        "[ -f a ] && echo 'a",
        ["bash", "~/bare.sh", "~/not-yet.log"],
        ["bash", "-c", "$TOOLS/line | cut -c1 > /dev/null"],
        ["awk", "{ print $NF }"],
        ["cut", "-d", "|", "-f1"],
        ["docker", "ps", "--format", "{{.Names}}"],
        [os.path.abspath(sys.executable), "-m", "json.tool"],
    ],
)
def test_a_sound_command_has_no_problem(scripts, words):
    assert problems({"command": {"a": {"run": words}}}) == set()


def test_a_status_line_script_needs_the_payload(scripts):
    (problem,) = problems({"command": {"a": {"run": ["bash", "~/old.sh"]}}})
    assert problem.endswith("add payload = true")
    assert problems({"command": {"a": {"run": ["bash", "~/old.sh"], "payload": True}}}) == set()
