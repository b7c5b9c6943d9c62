"""`import`, `install` and `compare` on a status line script of the user's own."""

import json
import re
import sys
import tomllib
from pathlib import Path

import pytest
from helpers import cli, install, needs_sh, render, sample, snapshot, user_theme, write

from statusline_theme.cli import console, keeping

pytestmark = needs_sh

CONFIG = Path("~/.config/statusline-theme/config.toml")
TWO_ROWS = "#!/bin/sh\necho run >> ~/ledger\n. ~/.claude/lib/words.sh\nprintf '\\033[31m%s\\nlower\\033[0m' $word\n"
# This one prints the folder, the branch, a mark for changes, and the context in red above 70%.
GAUGE = f"""#!{sys.executable}
import json, os, subprocess, sys
percent = json.load(sys.stdin)["context_window"]["used_percentage"] or 0
git = lambda *words: subprocess.run(["git", *words], capture_output=True, text=True).stdout.strip()
branch = git("branch", "--show-current") + "*" * bool(git("status", "--short"))
parts = [os.path.basename(os.getcwd()), branch, f"\\033[{{31 if percent > 70 else 32}}m{{percent}}%\\033[0m"]
for folder in (os.environ["HOME"], os.environ["TMPDIR"]):
    open(f"{{folder}}/ledger", "x").close()
print(" ".join(filter(None, parts)))
"""


def host_runs(command, settings="~/.claude/settings.json", **more):
    write(settings, {"statusLine": {"type": "command", "command": command, **more}})


def saved_config():
    return tomllib.loads(CONFIG.expanduser().read_text(encoding="utf-8"))


def executable(path, text):
    written = write(path, text)
    written.chmod(0o755)
    return written


@pytest.fixture
def script():
    write("~/.claude/lib/words.sh", "word=upper")
    return executable("~/.claude/my line.sh", TWO_ROWS)


def test_import_keeps_the_hosts_script_and_undo_takes_it_back(home, script):
    host_runs('sh "$HOME/.claude/my line.sh" --short', refreshInterval=5)
    install()
    output = cli("import", "--yes", "--commands").stdout
    assert "  upper\n  lower\n" in output
    assert output.endswith(f"Convert my status line script {script} into a statusline-theme theme.\n")
    assert not (home / "ledger").exists()
    table = {"run": 'sh "$HOME/.claude/my line.sh" --short', "status_line_of": ["claude"], "every": 5}
    assert saved_config() == {"theme": "my-line", "command": {"script": table}}
    assert cli("check").stdout.strip() == "No problems."
    assert "\nupper\nlower · 14:00\n" in "\n" + cli("segment", "add", "clock", "--line=2", env={"TZ": "UTC"}).stdout
    assert render({"session_id": "s"}, "--color=16").startswith("\x1b[31mupper\x1b[0m\n\x1b[31mlower\x1b[0m")
    cli("undo")
    cli("undo")
    assert not CONFIG.expanduser().exists()


def test_our_own_refresh_interval_is_not_taken_for_the_users():
    host_runs("echo inline")
    install()
    assert "the kept command `script`" in cli("import", "--yes", "--commands").stdout
    assert saved_config()["command"]["script"] == {"run": "echo inline", "status_line_of": ["claude"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [("line", "#!/bin/sh\necho kept"), ("line.sh", "echo kept"), ("it's.py", f"#!{sys.executable}\nprint('kept')")],
)
def test_a_file_that_is_not_executable_gets_its_interpreter(home, name, text):
    write(home / name, text)
    cli("import", name, "--yes", "--commands", cwd=home)
    assert render({}, cwd="/") == "kept"


@pytest.mark.parametrize(("words", "status"), [("import --yes", 1), ("import --dry-run", 0), ("compare claude", 1)])
def test_nothing_runs_or_is_written_without_consent(home, words, status):
    host_runs(f"touch {home}/ran")
    done = cli(*words.split(), status=status)
    assert ": touch …\n" in done.stdout + done.stderr
    assert not (home / "ran").exists() and not CONFIG.expanduser().exists()


def test_a_projects_script_is_only_named(home):
    host_runs("sh .claude/line.sh", home / "project/.claude/settings.json")
    error = cli("import", "--yes", "--commands", cwd=home / "project", status=1).stderr
    assert "This project's settings run .claude/line.sh" in error


def test_a_script_that_fails_in_its_trial_is_kept_all_the_same():
    write("~/note", "from home")
    host_runs("cat ~/note")
    assert "in a scratch home, the command failed" in cli("import", "--yes", "--commands").stdout
    assert render({}) == "from home"


def answer(monkeypatch, **by_first_word):
    for module in (keeping, console):
        monkeypatch.setattr(module, "can_ask", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda question, default=False: by_first_word[question.split()[0]])


def test_install_offers_to_keep_each_hosts_line(run, monkeypatch):
    host_runs("echo for claude")
    host_runs("echo for copilot", "~/.copilot/settings.json")
    answer(monkeypatch, Keep=True, Go=True)
    run("install", "--host=claude", "--host=copilot")
    for host in ("claude", "copilot"):
        assert render(sample(host), f"--host={host}") == f"for {host}"


def test_install_does_not_keep_a_line_that_the_user_has_replaced_since(run, monkeypatch):
    host_runs("echo old")
    install()
    host_runs("echo new")
    answer(monkeypatch, Keep=True, Go=True)
    assert "echo old" not in run("install", "--host=claude")
    assert render({}) == "new"


@pytest.mark.parametrize(("keep", "go", "status"), [(False, True, 0), (True, False, 1)])
def test_install_keeps_nothing_after_a_no(run, monkeypatch, keep, go, status):
    host_runs("echo mine")
    answer(monkeypatch, Keep=keep, Go=go)
    run("install", "--host=claude", status=status)
    assert not CONFIG.expanduser().exists()


def test_yes_is_no_consent_for_install(run, monkeypatch):
    host_runs("echo mine")
    answer(monkeypatch)
    assert "`statusline-theme import` keeps that line" in run("install", "--host=claude", "--yes")
    assert not CONFIG.expanduser().exists()


def gauge_theme(red_from=71, mark="*"):
    segments = {
        "dir": {"style": "default"},
        "git": {"text": f"{{{{ git.branch }}}}{{{{ '{mark}' if git.dirty }}}}", "style": "default"},
        "context": {"text": "{{ value | pct }}", "thresholds": {"green": 0, "red": red_from}},
    }
    user_theme("mine", {"separator": " ", "line": {"1": {"left": list(segments)}}, "segment": segments})


def test_compare_passes_a_true_copy_and_leaves_the_home_folder_alone(home):
    executable("~/.claude/gauge", GAUGE)
    host_runs("~/.claude/gauge")
    gauge_theme()
    before = snapshot(home / ".claude")
    output = cli("compare", "claude", "mine", "--commands").stdout
    assert "dirty: same\n  script  orbit fix-parser* 42%\n  theme   orbit fix-parser* 42%\n" in output
    assert 'note: the theme leaves out " 0%"' in output
    assert snapshot(home / ".claude") == before
    assert not (home / "ledger").exists()


def test_compare_names_each_scene_that_differs_and_how():
    script = executable("~/gauge", GAUGE)
    gauge_theme(red_from=70, mark="+")
    report = json.loads(cli("compare", script, "mine", "--commands", "--json", status=1).stdout)
    different = {scene["name"]: scene for scene in report["scenes"] if not scene["same"]}
    assert list(different) == ["dirty", "subfolder", "no quota", "70%"]
    assert different["dirty"]["differences"][0]["message"].endswith('the script has "*", the theme "+"')
    assert different["70%"]["differences"] == [
        {"kind": "color", "message": '"70%" is green in the script, and red in the theme'}
    ]
    assert different["70%"]["payload"]["context_window"]["used_percentage"] == 70


def test_compare_lets_no_known_fact_go_with_a_zero():
    script = executable("~/gauge", GAUGE)
    user_theme("mine", {"line": {"1": {"left": ["{{ context.percent | pct }}"]}}})
    report = json.loads(cli("compare", script, "mine", "--commands", "--json", status=1).stdout)
    assert [scene["name"] for scene in report["scenes"] if scene["same"]] == []


def test_compare_finds_a_kept_script_the_same_as_itself(script):
    host_runs("~/.claude/'my line.sh'", "~/.copilot/settings.json")
    cli("import", "--yes", "--commands")
    done = cli("compare", "script", "--commands")
    assert "the same in all" in done.stdout
    assert "my-line shows a kept script" in done.stderr
    assert "kept script" not in cli("compare", "script", "default", "--commands", status=1).stderr


def test_compare_says_why_a_script_fails():
    error = cli("compare", write("~/line.sh", "echo no jq >&2; exit 1"), "--commands", status=1).stderr
    assert "in the scene 'clean'" in error and "no jq" in error


def test_our_interval_is_not_taken_for_that_of_a_command_changed_by_hand():
    install()
    host_runs("echo two", refreshInterval=10)
    cli("import", "--yes", "--commands")
    assert "every" not in saved_config()["command"]["script"]


WITH_SECRETS = "API_TOKEN=sekret123 sh ~/.claude/l.sh --key sekret456"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("install --host=claude --yes", 0),
        ("install --host=claude --dry-run", 0),
        ("install --host=claude", 1),
        ("import", 1),
        ("import --dry-run", 0),
        ("import --yes --commands", 0),
        ("compare claude", 1),
    ],
)
def test_a_command_is_only_named_where_nobody_is_asked(words, status):
    write("~/.claude/l.sh", "echo mine")
    host_runs(WITH_SECRETS)
    done = cli(*words.split(), status=status)
    assert ": ~/.claude/l.sh\n" in done.stdout + done.stderr
    assert "sekret" not in done.stdout + done.stderr


@pytest.mark.parametrize("command", [WITH_SECRETS, "sh -c 'line --key sekret l.sh'", "curl https://sekret@my.sh"])
def test_a_projects_command_keeps_its_secrets(home, command):
    host_runs(command, home / "project/.claude/settings.json")
    error = cli("import", cwd=home / "project", status=1).stderr
    assert "This project's settings run" in error and "sekret" not in error


def test_a_person_who_is_asked_sees_the_whole_command(run, monkeypatch):
    host_runs(WITH_SECRETS)
    answer(monkeypatch, Keep=False, Go=True)
    assert WITH_SECRETS in run("install", "--host=claude")


COPILOT = "~/.copilot/settings.json"


def keep(*words, **options):
    return cli("import", *words, "--yes", "--commands", **options)


def line_in(host):
    return render(sample(host), f"--host={host}", env={"TZ": "UTC"})


def theme_names():
    return sorted(path.stem for path in CONFIG.expanduser().with_name("themes").iterdir())


@pytest.mark.parametrize(("words", "names"), [([], ["my-line", "my-line-2"]), (["--name=mine"], ["mine", "my-line"])])
def test_import_keeps_each_hosts_script_once(words, names):
    host_runs("echo cl")
    host_runs("echo co", COPILOT)
    host_runs("echo co", "~/.cursor/cli-config.json")
    cli("install", "--yes", "--host=claude", "--host=copilot")
    keep(*words)
    assert keep().stdout.count("already keeps this script") == 2
    assert [*map(line_in, ("claude", "copilot", "cursor"))] == ["cl", "co", "co"]
    assert theme_names() == names


@pytest.mark.parametrize("typed", ["copilot", ".copilot/settings.json"])
def test_a_host_can_be_named_or_its_settings(home, typed):
    host_runs("echo cl")
    host_runs("echo co", COPILOT)
    install(host="copilot")
    keep(typed, cwd=home)
    assert saved_config()["command"] == {"script": {"run": "echo co", "status_line_of": ["copilot"]}}
    assert "no status line of your own" in keep("qwen", status=1).stderr
    assert "runs no script of your own" in cli("compare", "qwen", status=1).stderr


def test_a_script_beside_another_hosts_tool_is_named_and_leaves_that_line_alone():
    host_runs("bun x ccusage statusline")
    host_runs("echo co", COPILOT)
    assert "`import copilot` takes that" in keep().stdout
    keep("copilot")
    assert (saved_config()["theme"], line_in("copilot")) == ("ccusage", "co")


def test_a_script_without_consent_is_not_kept_with_one_that_has_it(home):
    host_runs("echo cl")
    keep()
    host_runs(f"touch {home}/ran", COPILOT)
    assert "not every script was kept" in cli("import", "--yes", status=1).stderr
    assert not (home / "ran").exists()


@pytest.mark.parametrize("host_section", [False, True])
def test_a_reinstall_says_that_the_theme_runs_the_earlier_command(host_section):
    host_runs("echo one")
    install()
    keep()
    if host_section:
        cli("use", "my-line", "--host=claude")
    for earlier, word in (("one", "two"), ("two", "one")):
        cli("uninstall", "--yes")
        host_runs(f"echo {word}")
        output = install().stdout
        assert "still runs the command that you kept earlier, not this one; `statusline-theme import claude`" in output
        assert line_in("claude") == earlier
        keep("claude")
        assert line_in("claude") == word
    cli("uninstall", "--yes")
    assert "import" not in install().stdout.replace(str(Path.home()), "")


def test_a_new_script_in_one_host_leaves_the_other_the_one_that_they_shared():
    host_runs("echo one")
    host_runs("echo one", COPILOT)
    keep()
    host_runs("echo two")
    keep("claude")
    assert (line_in("claude"), line_in("copilot")) == ("two", "one")


@pytest.mark.parametrize("meanwhile", ["nothing", "another theme", "another host", "a timeout"])
def test_a_second_import_loses_nothing_that_was_added(meanwhile):
    host_runs("echo one")
    keep()
    cli("segment", "add", "clock")
    if meanwhile == "another theme":
        cli("use", "minimal")
    elif meanwhile == "another host":
        host_runs("echo one", COPILOT)
        cli("import", "--yes", status=1)
    elif meanwhile == "a timeout":
        write(CONFIG, CONFIG.expanduser().read_text("utf-8") + "timeout = 5\n")
    assert "my-line already keeps this script" in keep().stdout
    assert line_in("copilot" if meanwhile == "another host" else "claude") == "one · 14:00"
    assert (theme_names(), list(saved_config()["command"])) == (["my-line"], ["script"])


def test_a_kept_script_can_have_a_second_theme_by_name():
    host_runs("echo one")
    keep()
    keep("--name=fresh")
    assert (saved_config()["theme"], theme_names()) == ("fresh", ["fresh", "my-line"])


@pytest.mark.parametrize("ending", [",\n}", "// Mine.\n}"])
@pytest.mark.parametrize("words", ["import", "import claude", "import .claude/settings.json", "compare claude"])
def test_settings_that_do_not_parse_are_named_with_their_line(home, words, ending):
    path = write("~/.claude/settings.json", '{"statusLine": {"command": "echo a"}\n' + ending)
    error = cli(*words.split(), "--commands", cwd=home, status=1).stderr
    assert re.match(rf"error: {re.escape(str(path))}:[23]:\d+: not valid JSON", error)


@pytest.mark.parametrize("words", [[], ["line.sh"]])
def test_one_hosts_broken_settings_do_not_stop_another_import(home, words):
    write("~/.claude/settings.json", "{,}")
    host_runs(f"sh {write(home / 'line.sh', 'echo co')}", COPILOT)
    assert "settings.json:1:2: not valid JSON" in keep(*words, cwd=home).stderr
    assert line_in("copilot") == "co"


def test_the_list_of_grants_only_names_a_kept_script():
    host_runs(WITH_SECRETS)
    keep()
    assert cli("allow").stdout == "command  script  ~/.claude/l.sh\n"
