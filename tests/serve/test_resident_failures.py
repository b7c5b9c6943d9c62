"""A call still gets its line when the resident is killed or hangs, or the machine lacks what it needs."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers import (
    cli,
    config,
    eventually,
    install,
    installed_command,
    needs,
    needs_posix_files,
    needs_sh,
    use_templates,
    write,
)
from helpers.residents import (
    StandInHost,
    assert_all_is_gone,
    has_ended,
    last_route,
    named,
    resident_folders,
    residents,
    runtime_folder,
    the_resident,
    warm_up,
)

from statusline_theme import hosts
from statusline_theme.install import launcher_files, shell_trial
from statusline_theme.install.installation import Installation


def test_after_a_kill_the_call_is_answered_and_a_new_one_starts(host):
    killed = the_resident()
    killed.kill()
    eventually(lambda: has_ended(killed))
    assert host.call(named("after")) == "after"
    warm_up(host)
    assert the_resident() != killed


def test_the_next_resident_removes_what_a_killed_one_left(host):
    (left,) = resident_folders()
    (killed := the_resident()).kill()
    eventually(lambda: has_ended(killed))
    warm_up(other := StandInHost("other"))
    assert not left.exists()
    other.end()


@needs_sh
@pytest.mark.parametrize("name", ["claude", "cursor"])
def test_a_stopped_resident_is_continued(host, name):
    install(host=name)
    warm_up(host, name, route := "shell" if name == "claude" else "python")
    the_resident().suspend()
    assert (host.call(named("go on"), name), last_route(name)) == ("go on", route)


# It holds the interpreter's lock for ever, as a runaway pattern would, but only in a resident.
HANGS_IN_C = """
import json, os, re
def loads(text, *more, loads=json.JSONDecoder.raw_decode, **options):
    if "hang" in more[0] and os.path.basename(os.getcwd()).startswith("statusline-theme-") and not os.path.exists(MARK):
        open(MARK, "w").close()
        sum(range(10**15))
    return loads(text, *more, **options)
json.JSONDecoder.raw_decode = loads
"""


@needs_sh
@pytest.mark.parametrize("name", ["claude", "cursor"])
def test_a_resident_that_hangs_ends_itself(stand_in_host, home, name):
    use_templates("{{ session.name }}")
    install(host=name)
    script = home / ".local/state/statusline-theme/statusline-theme.py"
    write(script, f"MARK = {str(home / 'hung')!a}\n{HANGS_IN_C}{script.read_text()}")
    warm_up(stand_in_host, name, "shell" if name == "claude" else "python")
    hung = the_resident()
    assert stand_in_host.call(named("hang"), name) == "hang"
    assert ((home / "hung").exists(), has_ended(hung)) == (True, True)


@needs_posix_files
@pytest.mark.parametrize("kind", ["open to others", "link"])
def test_an_unfit_runtime_folder_means_the_slow_way(host, home, monkeypatch, kind):
    (folder,) = resident_folders()
    resident = the_resident()
    resident.terminate()
    assert_all_is_gone(resident)
    (elsewhere := home / "elsewhere").mkdir(0o700)
    if kind == "open to others":
        folder.mkdir()
        folder.chmod(0o777)
    elif kind == "link":
        folder.symlink_to(elsewhere)
    assert (host.call(named("slow")), last_route()) == ("slow", "one-off")
    assert [*elsewhere.iterdir(), *folder.glob("*")] == []
    report = cli("doctor", "--host", "claude").stdout
    assert "each call starts Python" in report
    assert "cannot be used" in report


@needs_sh
@pytest.mark.parametrize("unfit", ["/nowhere", "relative", "/{home}/" + "long" * 15])
def test_a_runtime_folder_that_cannot_be_used_gives_way_to_the_next(host, home, unfit):
    resident = the_resident()
    if unfit != "/nowhere":
        os.makedirs(unfit := unfit.format(home=home))
    variables = {"XDG_RUNTIME_DIR": unfit, "TMPDIR": str(runtime_folder())}
    assert (host.call(named("a"), **variables), last_route()) == ("a", "shell")
    assert host.run(f"true; {installed_command()} --color none", named("b"), **variables) == "b\n"
    assert (last_route(), residents()) == ("python", [resident])


@needs_sh
def test_a_request_that_cannot_be_written_goes_by_the_python_client(host, home):
    shell_client = home / ".local/state/statusline-theme/statusline-theme.sh"
    # With this limit, a write to a file fails as it does on a full disk.
    write(shell_client, f"trap '' XFSZ; ulimit -f 0\n{shell_client.read_text()}")
    assert (host.call(named("full")), last_route()) == ("full", "python")


@needs_sh
def test_the_files_of_another_containers_resident_are_not_trusted(host, processes):
    (folder,) = resident_folders()
    (killed := the_resident()).kill()
    eventually(lambda: has_ended(killed))
    stranger = psutil.Process(processes.start())
    stranger.suspend()
    (gate,) = folder.glob("gate.*")
    gate.rename(gate.with_suffix(f".{stranger.pid}"))
    assert host.call(named("own")) == "own"
    assert stranger.status() == psutil.STATUS_STOPPED


@needs_sh
@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        ('/cwd" -ef', '/none" -ef'),
        ("printf %b", "printf %s"),
        # The client then keeps the gate open itself, and so misses the resident's death.
        ("exec 4>&- &&", ""),
    ],
)
def test_install_falls_back_to_the_python_client_where_the_shells_fails(
    stand_in_host, environment, home, monkeypatch, sound, spoilt
):
    use_templates("{{ session.name }}")
    install(fresh=True)
    entry, state = installed_command(), Path(environment.state.folder)
    assert launcher_files.has_shell_client(state)
    source = Path(launcher_files.client.__file__).with_suffix(".sh").read_text("utf-8")
    assert sound in source
    write(home / "client.sh", source.replace(sound, spoilt))
    monkeypatch.setattr(launcher_files.client, "__file__", str(home / "client.py"))
    monkeypatch.setattr(shell_trial, "_CALL_SECONDS", 3)
    Installation(environment, hosts.named("claude"), [], None).apply()
    assert (launcher_files.has_shell_client(state), installed_command(), resident_folders()) == (False, entry, [])
    warm_up(stand_in_host, route="python")
    assert "did not pass" in cli("doctor").stdout


@needs_posix_files
@pytest.mark.parametrize("name", ["claude", "cursor"])
@pytest.mark.parametrize("words", [["list"], ["render", "--last"]], ids=" ".join)
def test_any_command_mends_the_link_to_a_python_that_was_removed(stand_in_host, home, name, words):
    use_templates("{{ session.name }}")
    install(host=name)
    launcher_files.link(home / ".local/state/statusline-theme/python", home / "Cellar/python@3.11")
    assert stand_in_host.call(named("a"), name) == ""
    cli(*words)
    eventually(lambda: stand_in_host.call(named("a"), name) == "a")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="simulates macOS")
def test_where_a_clients_variables_are_hidden_those_that_change_are_passed(stand_in_host, home):
    use_templates("{{ session.name }}", "{{ width }}", "{{ env.KEPT }}", "{{ env.CLAUDE_CODE_SESSION_ID }}")
    config({"allow": {"env": ["KEPT", "CLAUDE_CODE_SESSION_ID"]}})
    install()
    script = home / ".local/state/statusline-theme/statusline-theme.py"
    hide = "import site; site.main(); import psutil; psutil.Process.environ = lambda _: {}\ntry:"
    write(script, script.read_text().replace("try:", hide))
    first = {"KEPT": "first", "COLUMNS": "84", "CLAUDE_CODE_SESSION_ID": "one"}
    eventually(lambda: stand_in_host.call(named("a"), **first) == "a 80 first one" and last_route() == "shell")
    assert stand_in_host.call(named("a"), COLUMNS="64", CLAUDE_CODE_SESSION_ID="two") == "a 60 first two"


@needs("zsh")
def test_under_zsh_a_folder_without_a_gate_gives_the_line(host):
    (folder,) = resident_folders()
    resident = the_resident()
    resident.terminate()
    assert_all_is_gone(resident)
    folder.mkdir(0o700)
    assert host.run(["zsh", "-f", "-c", f"{installed_command()} --color none"], named("a")) == "a\n"


@needs_sh
def test_without_proc_the_python_client_is_told_its_host(host, home):
    script = home / ".local/state/statusline-theme/statusline-theme.py"
    as_on_macos = "import statusline_theme.serve.client as client; client._parent_of = lambda _: 0\n"
    # The call is not answered if the client has to load psutil to find the host.
    as_on_macos += "sys.modules['psutil'] = None\n"
    copy = write(script.with_name("copy.py"), script.read_text().replace("try:\n", f"{as_on_macos}try:\n"))
    write(copy, copy.read_text().replace("main(__file__)", f"main({str(script)!a})"))
    shell_client = script.with_suffix(".sh")
    write(shell_client, shell_client.read_text().replace(script.name, copy.name))
    assert host.run(f"true; {installed_command()} --color none; true", named("a")) == "a\n"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere that would cost a process for each run of git")
def test_a_killed_resident_takes_its_git_along(programs):
    programs.add("git", "exec sleep 100")
    source = "from statusline_theme.system.environment import *; Environment(resident_of=('', 1, '')).run(['git'], 90)"
    with subprocess.Popen([sys.executable, "-c", source]) as resident:
        eventually(lambda: programs.running("git"))
        time.sleep(0.2)
        resident.kill()
    eventually(lambda: not programs.running("git"), 20)
