"""The refresh interval that we wrote follows the theme."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import cli, config, home_variables, install, needs_posix_files, render, sample, user_theme, write
from install.test_format_1 import filled, old_install

from statusline_theme import hosts
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install.record import Record
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles import files
from statusline_theme.userfiles.draft import Draft

BUSY = '[line.1]\nleft = ["{{ model.name }}", "{{ tools.running | length }}"]\n'
STILL = '[line.1]\nleft = ["{{ model.name }}"]\n'
BEFORE = '{\r\n   "env": {"KEY": "hush"} ,\r\n   "statusLine": {"type": "command", "command": "cat"}\r\n}'
QUICK, USUAL = "every 2 seconds", "every 10 seconds"


@pytest.fixture(autouse=True)
def themes(home):
    user_theme("busy", BUSY)
    user_theme("still", STILL)
    config({"theme": "still"})


@pytest.fixture
def settings(home):
    path = write(home / ".claude/settings.json", BEFORE)
    install()
    return path


def seconds(path):
    return json.loads(path.read_bytes())["statusLine"].get("refreshInterval")


def set_by_hand(path, value):
    draft = Draft(path)
    draft.set(("statusLine", "refreshInterval"), value)
    draft.save()


def choose(theme, environment=None):
    """As `use` does, without a new process."""
    environment = environment or Environment()
    write(environment.config_file, {"theme": theme})
    fit_refresh_intervals(environment)


def doctor():
    return cli("doctor", "--host", "claude").stdout


def test_use_quickens_and_slows_it_and_says_so(settings):
    installed = settings.read_bytes()
    said = cli("use", "busy").stdout
    assert settings.read_bytes() == installed.replace(b'"refreshInterval": 10', b'"refreshInterval": 2') != installed
    assert QUICK in said and str(settings) in said and "hush" not in said
    assert "refresh" not in cli("use", "busy").stdout.replace(str(Path.home()), "")
    assert USUAL in cli("use", "still").stdout
    assert settings.read_bytes() == installed


def test_uninstall_gives_back_the_same_bytes(home):
    settings = write(home / ".claude/settings.json", "{ \n\n}")
    install()
    keys = json.loads(next(home.rglob("record.json")).read_bytes()).keys()
    choose("busy")
    record = json.loads(next(home.rglob("record.json")).read_bytes())
    assert (record.keys(), record["version"], record["written"]["line"]["refreshInterval"]) == (keys, 1, 2)
    cli("uninstall", "--yes")
    assert settings.read_bytes() == b"{ \n\n}"


def test_uninstall_keeps_an_edit_from_before_the_theme_changed(settings):
    settings.write_bytes(settings.read_bytes().replace(b"hush", b"other"))
    choose("busy")
    cli("uninstall", "--yes")
    assert settings.read_bytes() == BEFORE.replace("hush", "other").encode()


def test_install_writes_it_for_each_hosts_own_theme(environment):
    config({"theme": "busy", "host": {"copilot": {"theme": "still"}}})
    wanted = {"claude": 2, "copilot": 10, "qwen": 2, "grok": 10}

    def intervals():
        slots = {host: host.slots["line"] for host in map(hosts.named, wanted)}
        return {
            host.name: read_settings(host.settings_file(environment)).get(".".join((*slot.key, slot.interval)))
            for host, slot in slots.items()
        }

    assert QUICK in cli("install", "--yes", *[f"--host={name}" for name in wanted]).stdout
    assert intervals() == wanted
    said = cli("use", "busy", "--host", "copilot").stdout
    assert "Copilot CLI now" in said and "Claude Code" not in said
    assert intervals() == wanted | {"copilot": 2}


@pytest.mark.parametrize(("host", "advice"), [("claude", "needs no restart"), ("copilot", "Restart it")])
def test_it_says_whether_to_restart(host, advice, capsys):
    install(host=host)
    choose("busy")
    assert advice in capsys.readouterr().out


def test_an_alert_counts(settings, environment):
    config({"theme": "still", "alert": [{"when": "tools.failed > 3", "run": ["true"]}]})
    fit_refresh_intervals(environment)
    assert seconds(settings) == 2


def test_add_and_remove(settings, home):
    assert QUICK in cli("add", write(home / "still.toml", BUSY), "--force", "--yes").stdout
    assert seconds(settings) == 2
    user_theme("default", STILL)
    assert USUAL in cli("remove", "still", "--yes").stdout
    assert seconds(settings) == 10


def test_new_that_shadows_the_theme(settings):
    choose("minimal")
    assert seconds(settings) == 10
    assert QUICK in cli("new", "minimal", "--from", "busy").stdout
    assert seconds(settings) == 2


def test_every_profile(settings, home):
    others = [home / "work", home.parent / "outside"]
    for folder in others:
        install(env={"CLAUDE_CONFIG_DIR": str(folder)})
    paths = [settings, *[folder / "settings.json" for folder in others]]
    choose("busy")
    assert list(map(seconds, paths)) == [2, 2, 2]
    config({"theme": "still"})
    assert doctor().count("refreshInterval should be 10") == 3
    install()
    assert list(map(seconds, paths)) == [10, 10, 10]


@needs_posix_files
def test_a_copied_home_leaves_the_original_alone(settings, home):
    copy = shutil.copytree(home, home.parent / "copy", symlinks=True)
    choose("busy", Environment(home_variables(copy)))
    assert (seconds(settings), seconds(copy / ".claude/settings.json")) == (10, 2)


def test_an_install_of_format_1(home):
    settings = old_install(home)
    choose("busy")
    assert seconds(settings) == 2
    assert next(home.rglob("chain.txt")).read_bytes() == b"echo earlier"
    cli("uninstall", "--yes")
    assert settings.read_bytes() == filled("install/backup-001.json").encode()


@pytest.mark.parametrize("record_is_lost", [False, True])
def test_an_interval_from_before_install_stays(home, record_is_lost):
    settings = write(home / ".claude/settings.json", {"statusLine": {"command": "cat", "refreshInterval": 10}})
    install()
    if record_is_lost:
        next(home.rglob("record.json")).unlink()
    choose("busy")
    install()
    assert seconds(settings) == 10
    assert "refreshInterval is your own, and too slow" in doctor()


@pytest.mark.parametrize(("theme", "own"), [("still", 2), ("still", 1), ("busy", 10), ("busy", None)])
def test_an_interval_that_was_edited_stays(settings, theme, own):
    choose(theme)
    set_by_hand(settings, own)
    for later in ("busy", "still", "busy"):
        choose(later)
        assert seconds(settings) == own
    assert ("set it to 2" in doctor()) == (own in (10, None))
    cli("uninstall", "--yes")
    assert seconds(settings) == own


def test_an_earlier_interval_stays_though_a_recovered_record_of_format_1_claims_it(home):
    settings = old_install(home)
    path = next(home.rglob("record.json"))
    record = json.loads(path.read_bytes())
    record["previous"]["line"]["refreshInterval"] = 10
    write(path, record)
    choose("busy")
    assert seconds(settings) == 10


def test_ours_is_known_without_the_record(settings, home):
    choose("busy")
    next(home.rglob("record.json")).unlink()
    choose("still")
    assert seconds(settings) == 10


def test_after_a_hand_edit_render_writes_nothing_and_doctor_names_the_command(settings):
    for text, before, after in ((BUSY, 10, 2), (STILL, 2, 10)):
        user_theme("still", text)
        render(sample("claude"))
        report = doctor()
        assert (
            f"refreshInterval should be {after}" in report and "run `statusline-theme install --host claude`" in report
        )
        assert f"every {after} seconds" in install("--dry-run").stdout
        assert seconds(settings) == before
        install()
        assert seconds(settings) == after
    assert "refreshInterval" not in doctor()


def test_broken_settings_are_named_and_stop_nothing(settings, home):
    install(host="copilot")
    broken = settings.read_bytes() + b"}"
    settings.write_bytes(broken)
    done = cli("use", "busy")
    assert "Now using busy" in done.stdout and str(settings) in done.stderr and "hush" not in done.stderr
    assert (settings.read_bytes(), seconds(home / ".copilot/settings.json")) == (broken, 2)


@pytest.mark.parametrize("cause", ["read-only", "has changed", "cannot write"])
def test_a_failed_change_is_named_and_can_be_made_later(settings, monkeypatch, capsys, cause):
    edit = Draft.set

    def edit_meanwhile(draft, key, value):
        edit(draft, key, value)
        settings.write_bytes(settings.read_bytes() + b"\n")

    def refuse(*_):
        raise PermissionError("cannot write the record")

    faults = {
        "read-only": (files.os, "access", lambda path, _: Path(path) != settings),  # modes do not bind root
        "has changed": (Draft, "set", edit_meanwhile),
        "cannot write": (Record, "save", refuse),
    }
    with monkeypatch.context() as patch:
        patch.setattr(*faults[cause])
        choose("busy")
    said = capsys.readouterr()
    assert cause in said.err and str(settings) in said.err and QUICK not in said.out
    assert seconds(settings) == 10
    choose("busy")
    assert seconds(settings) == 2


@pytest.fixture
def two_homes(settings, home):
    second = home.parent / "second"
    shutil.copytree(home / ".config", second / ".config")
    (second / ".claude").mkdir()
    (second / ".claude/settings.json").symlink_to(settings)
    return home_variables(home), home_variables(second)


@needs_posix_files
def test_of_two_homes_the_one_that_quickened_it_slows_it(settings, two_homes):
    choose("busy")
    install(env=two_homes[1])
    first, second = map(Environment, two_homes)
    for environment, theme, expected in (
        (second, "still", 2),
        (first, "still", 10),
        (second, "busy", 2),
        (first, "still", 2),
        (second, "still", 10),
        (first, "busy", 2),
    ):
        choose(theme, environment)
        assert seconds(settings) == expected


@needs_posix_files
@pytest.mark.parametrize(("quickens", "uninstall"), [(0, [1]), (0, [0, 1]), (1, [1]), (1, [0, 1])])
def test_two_homes_give_back_the_same_bytes(settings, two_homes, quickens, uninstall):
    install(env=two_homes[1])
    choose("busy", Environment(two_homes[quickens]))
    assert seconds(settings) == 2
    for index in uninstall:
        assert "changed after" not in cli("uninstall", "--yes", env=two_homes[index]).stdout
    assert settings.read_bytes() == BEFORE.encode()
