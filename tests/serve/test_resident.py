"""The resident starts by itself, answers as a process of its own would, and is never in the way."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers import (
    NOW,
    WINDOWS,
    cli,
    config,
    eventually,
    install,
    installed_command,
    needs,
    needs_posix_files,
    needs_sh,
    render,
    row,
    sample,
    use_templates,
    user_theme,
    write,
)
from helpers.residents import (
    RUNTIME_VARIABLE,
    StandInHost,
    has_ended,
    last_route,
    resident_folders,
    residents,
    runtime_folder,
    the_resident,
)

from statusline_theme import hosts
from statusline_theme.install import launcher_files, shell_trial
from statusline_theme.install.installation import Installation

SHELL_ROUTE = "python" if WINDOWS else "shell"


def named(name):
    return {"session_id": "s", "session_name": name}


def warm_up(host, name="claude", route=SHELL_ROUTE):
    eventually(lambda: host.call(named("warm"), name) == "warm" and last_route(name) == route, 30)


@pytest.fixture
def host(stand_in_host):
    """One that has a resident."""
    use_templates("{{ session.name }}", "{{ env.SECRET }}")
    config({"allow": {"env": ["SECRET"]}})
    install()
    warm_up(stand_in_host)
    return stand_in_host


def assert_all_is_gone(resident):
    eventually(lambda: has_ended(resident) and not resident_folders(), 20)


@pytest.mark.parametrize("name", [host.name for host in hosts.every() if host.slots])
def test_each_host_gets_the_bytes_of_a_one_off_render(stand_in_host, name):
    install(host=name)
    flags = f" --width 100 --now {NOW}"
    route = "python" if name in ("cursor", "antigravity") else SHELL_ROUTE

    def line():
        return stand_in_host.run(installed_command(name) + flags, sample(name))

    eventually(lambda: line() and last_route(name) == route)
    assert line() == cli("render", "--host", name, *flags.split(), stdin=sample(name)).stdout
    assert len(residents()) == 1


@pytest.mark.parametrize("text", ["a\\nb \\c %s $(x) `y` 'z' \"", "项目 ā 👩🏽‍💻", "+", "-n", "x" * 4000])
def test_text_stays_as_it_is(host, text):
    assert (host.call(named(text)), last_route()) == (text, SHELL_ROUTE)


def test_an_empty_line_and_a_large_payload(host):
    assert host.call(named("large") | {"padding": ["x" * 1000] * 2000}) == "large"
    assert "larger than 4 MiB" in host.call(named("huge") | {"padding": "x" * 5_000_000})
    assert host.call({"tasks": [], "columns": 80}) == ""


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_the_payload_arrives_byte_for_byte(host, home, ending):
    sent = json.dumps(named("exact")) + ending
    host.call(sent)
    assert (home / ".local/state/statusline-theme/last/claude.json").read_bytes() == sent.encode()


def test_an_edit_shows_at_the_next_call(host):
    resident = the_resident()
    user_theme("default", row(a="edited"))
    assert host.call(named("x")) == "edited"
    user_theme("other", row(a="other"))
    config({"theme": "other"})
    assert host.call(named("x")) == "other"
    assert (residents(), last_route()) == ([resident], SHELL_ROUTE)


def test_each_call_has_its_own_variables_and_none_is_written_down(host, home):
    assert [host.call(named("a"), SECRET=value) for value in ("hunter2", "")] == ["a hunter2", "a"]
    files = [path for folder in (home, runtime_folder()) for path in folder.rglob("*") if path.is_file()]
    assert [path for path in files if not path.is_symlink() and b"hunter2" in path.read_bytes()] == []


@pytest.mark.skipif(WINDOWS, reason="Windows has no tzset")
def test_each_call_has_its_own_time_zone(host):
    use_templates("{{ 0 | clock }}")
    assert [host.call(named("a"), TZ=zone) for zone in ("EET-2", "UTC0")] == ["02:00", "00:00"]


def test_it_ends_with_its_host(host):
    resident = the_resident()
    host.process.kill()  # Nobody has waited for it yet.
    assert_all_is_gone(resident)


@pytest.mark.parametrize("stays_in_another_host", [False, True])
def test_it_ends_on_uninstall(host, stays_in_another_host):
    if stays_in_another_host:
        install(host="qwen")
        warm_up(host)
    resident = eventually(lambda: host.call(named("a")) and residents())[0]
    # As over ssh, it is run with another temporary folder than the host's.
    cli("uninstall", "--host", "claude", "--yes", env={} if WINDOWS else {RUNTIME_VARIABLE: "/tmp"})
    assert_all_is_gone(resident)


def test_the_config_turns_it_off(host):
    resident = the_resident()
    config({"resident": False})
    assert host.call(named("a")) == "a"
    assert_all_is_gone(resident)
    assert (host.call(named("b")), last_route(), resident_folders()) == ("b", "one-off", [])
    assert "resident = false" in cli("doctor", "--host", "claude").stdout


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


@needs_posix_files
def test_only_its_user_can_reach_it(host):
    assert [folder.stat().st_mode & 0o777 for folder in resident_folders()] == [0o700]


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
@pytest.mark.parametrize("shell", [["sh"], ["bash"], ["bash", "-e"], ["sh", "-eu"]], ids=" ".join)
def test_a_wrapper_script_has_its_variables_and_shares_the_hosts_resident(host, home, shell):
    resident = the_resident()
    script = f"set -eu\nexport SECRET=$1\ncat | {{ {installed_command()} --color none; }}\necho end"
    wrapper = write(home / "wrapper.sh", script)
    for word in ("one", "two"):
        assert host.run([*shell, str(wrapper), word], named("a")) == f"a {word}\nend\n"
    assert (residents(), last_route()) == ([resident], "python")


def test_a_wrapper_in_another_language_does_not_start_one_for_each_call(stand_in_host):
    use_templates("{{ session.name }}")
    install()
    source = (
        "import glob, subprocess, sys; subprocess.run(sys.argv[1], shell=True); "
        "print(len(glob.glob(f'{sys.argv[2]}/*-{__import__(\"os\").getpid()}')))"
    )
    wrapper = [sys._base_executable, "-c", source, f"{installed_command()} --color none", str(runtime_folder())]
    outputs = [stand_in_host.run(wrapper, named(name)).split() for name in "abc"]
    assert outputs == [["a", "1"], ["b", "0"], ["c", "0"]]
    assert "wrapper" in cli("doctor", "--host", "claude").stdout


def test_a_host_that_is_started_twice_gets_a_resident_each(host):
    warm_up(second := StandInHost())
    assert len(resident_folders()) == 2
    second.end()


@needs_sh
def test_a_host_inside_another_does_not_use_the_outer_ones_resident(host):
    install(host="cursor")
    warm_up(host, "cursor", "python")
    source = "import glob, subprocess, sys; subprocess.run(sys.argv[1], shell=True); print(glob.glob(sys.argv[2]))"
    inner = [sys.executable, "-c", source, installed_command("cursor"), f"{runtime_folder()}/*"]
    assert host.run(inner, named("inner")).count("statusline-theme-") == 2


def test_a_command_that_reads_only_starts_none(stand_in_host):
    install()
    stand_in_host.call(named("a"), flags="--read-only")
    render(sample("claude"))
    cli("doctor")
    assert resident_folders() == []


@needs_sh
def test_it_leaves_no_zombie_and_keeps_no_descriptor(host):
    config({"command": {"word": {"run": ["echo", "ran"], "every": 0.1}}})
    use_templates("{{ command.word }}")
    eventually(lambda: host.call(named("a")) == "ran")
    resident = the_resident()
    descriptors = resident.num_fds()
    for _ in range(10):
        host.call(named("a"))
        time.sleep(0.1)
    eventually(lambda: not resident.children() and resident.num_fds() <= descriptors, 20)


@needs_sh
def test_the_chained_line_runs_in_the_folder_of_the_call(stand_in_host, home):
    write(home / ".claude/settings.json", {"statusLine": {"type": "command", "command": "pwd # token-123"}})
    use_templates("{{ session.name }}")
    install("--chain")
    eventually(lambda: stand_in_host.call(named("a")) == f"a\n{home}" and last_route() == "shell")


@needs_sh
def test_the_earlier_command_is_not_written_into_a_request(home):
    install()
    source = shlex.quote(str(home / ".local/state/statusline-theme/statusline-theme.sh"))
    written = cli(command=f". {source} && _st_write_request render --earlier token-123 --width 9").stdout
    assert written.split("\0")[:5] == ["render", "--earlier", "-", "--width", "9"]


def test_doctor_says_how_calls_are_answered(host):
    assert f"a resident answers its calls, through the {SHELL_ROUTE} client" in cli("doctor").stdout.lower()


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
