"""A kept script: when it runs, what it is given, and how its rows share the line."""

import json
import os

import pytest
from helpers import RULER, cli, config, install, needs_sh, render, sample, user_theme, write
from machine import Machine

from statusline_theme.customize.importers.scripts.keeping import theme_text


def payload(turn=1, seconds=0, **more):
    cost = {"total_api_duration_ms": turn, "total_duration_ms": seconds * 1000}
    return {"session_id": "s", "model": {"display_name": "Opus"}, "cwd": "/code/orbit", "cost": cost, **more}


def keep(run="line", rows=2, hosts=("claude",), **keys):
    user_theme("mine", theme_text("script", rows))
    config({"theme": "mine", "command": {"script": {"run": run, "status_line_of": list(hosts), **keys}}})


def machine_with(output, **keys):
    keep(**keys)
    machine = Machine()
    machine.outputs["line"] = output
    return machine


@pytest.mark.parametrize("known_rows", [0, 1, 2, 3])
@pytest.mark.parametrize("output", ["one", "one\n  two", "one\ntwo\nthree\nfour"])
def test_every_row_shows_however_many_were_expected(known_rows, output):
    assert machine_with(output, rows=known_rows).call(payload(), "--width=80") == output


def test_segments_go_beside_and_under_the_rows_and_all_fits():
    machine = machine_with("first row\nsecond row\nthird row")
    for line in (1, 2, 3):
        cli("segment", "add", f"own{line}", "--text", f"own {line}", "--line", line)
    assert machine.call(payload(), "--width=80") == "first row · own 1\nsecond row · own 2\nthird row\nown 3"
    assert machine.call(payload(), "--width=9") == "first row\nown 1\nsecond r…\nown 2\nthird row\nown 3"
    for width in range(1, 25):
        assert max(map(RULER.width, machine.call(payload(), f"--width={width}").split("\n"))) <= width
    assert len(machine.runs) == 1


def test_it_runs_for_a_change_but_not_for_our_timer():
    machine = machine_with("text")
    machine.call(payload())
    assert machine.call(payload(seconds=9000), after=9000) == "text"
    assert len(machine.runs) == 1
    machine.call(payload(vim={"mode": "NORMAL"}))
    assert len(machine.runs) == 2
    machine.variables["COLUMNS"] = "61"
    machine.call(payload(vim={"mode": "NORMAL"}))
    assert len(machine.runs) == 3


def test_it_keeps_to_the_users_own_timer_even_if_that_is_a_little_early():
    machine = machine_with("text", every=5)
    for after in (0, 2, 2.9, 4.9):
        machine.call(payload(), after=after)
    assert len(machine.runs) == 3


def test_it_runs_for_each_call_of_a_host_to_which_we_add_no_timer():
    machine = machine_with("text", hosts=["kimi"])
    for _ in range(3):
        machine.call(sample("kimi"), "--host=kimi")
    assert len(machine.runs) == 3


def test_it_runs_again_once_it_is_edited(home):
    machine = machine_with("text", run="line ~/line.sh")
    for text in ("old", "old", "newer"):
        if not (home / "line.sh").exists() or (home / "line.sh").read_text() != text:
            write(home / "line.sh", text)
        machine.call(payload())
    assert len(machine.runs) == 2


def test_a_look_at_the_last_call_does_not_run_it_again():
    machine = machine_with("text")
    machine.call(payload())
    machine.variables["TERM"] = "another"
    assert machine.call(payload(), "--read-only") == "text"
    assert len(machine.runs) == 1


class Slow(Machine):
    def run(self, *words, **options):
        self.now += 3
        return super().run(*words, **options)


def test_a_slow_one_shows_its_last_rows_meanwhile():
    keep()
    machine = Slow()
    machine.outputs["line"] = "old\nrows"
    machine.call(payload())
    machine.outputs["line"] = "new\nrows"
    assert [machine.call(payload(2)), machine.call(payload(2))] == ["old\nrows", "new\nrows"]


def test_a_failure_shows_a_plain_line_and_not_old_figures():
    machine = machine_with("text")
    machine.call(payload())
    machine.outputs["line"] = None
    assert machine.call(payload(2)) == "Opus · orbit"


def test_another_host_gets_a_plain_line_with_its_permission_warning():
    machine = machine_with("text")
    assert machine.call(payload(allow_all_enabled=True), "--host=copilot") == "Allow All · Opus · orbit"
    assert machine.runs == []


@needs_sh
def test_it_has_the_hosts_folder_variables_and_payload_and_is_waited_for(home):
    keep('sleep 0.2; echo "${PWD##*/} $COLUMNS"; cat')
    (home / "started").mkdir()
    sent = payload(cwd=str(home))
    shown = render(sent, "--width=900", cwd=home / "started", env={"COLUMNS": "77"})
    assert shown == f"started 77\n{json.dumps(sent)}"


@needs_sh
def test_install_does_not_feed_it_a_made_up_session(home):
    keep("cat >> ~/ledger; echo text")
    assert "<your script>" in install().stdout
    assert not (home / "ledger").exists()


@needs_sh
@pytest.mark.parametrize(
    ("run", "shown", "cause"),
    [
        ("echo 'jq: not found' >&2; exit 127", "Opus · orbit", "jq: not found"),
        ("echo text; false", "text", "exit status 1"),
        ("true", "Opus · orbit", "it printed nothing"),
    ],
)
def test_doctor_names_one_that_fails(run, shown, cause):
    keep(run)
    install()
    assert "command.script: not tried" in cli("doctor").stdout
    assert render(payload(), "--host=claude") == shown
    (finding,) = [line for line in cli("doctor", status=1).stdout.split("\n") if "command.script (" in line]
    assert finding.endswith(cause)


def test_one_that_calls_us_is_not_run_again():
    machine = machine_with("text")
    machine.variables = os.environ | {"STATUSLINE_THEME_CHAINED": "1"}
    assert machine.call(payload()) == "Opus · orbit"
