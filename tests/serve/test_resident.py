"""The resident starts and ends with its host, and answers as a process of its own would."""

import json
import shlex
import sys
import time

import pytest
from helpers import (
    NOW,
    WINDOWS,
    cli,
    config,
    eventually,
    install,
    installed_command,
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
    SHELL_ROUTE,
    StandInHost,
    assert_all_is_gone,
    last_route,
    named,
    resident_folders,
    residents,
    runtime_folder,
    the_resident,
    warm_up,
)

from statusline_theme import hosts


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


@needs_posix_files
def test_only_its_user_can_reach_it(host):
    assert [folder.stat().st_mode & 0o777 for folder in resident_folders()] == [0o700]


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
