"""Running another program."""

import os
import sys

import pytest
from helpers import eventually, needs_sh, write

from statusline_theme.system import environment as environment_module
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import Program, ProgramError, ProgramFailedError, ProgramLateError

pytestmark = needs_sh


def test_a_large_input_and_output_pass_at_once(environment):
    data = bytes(range(256)) * 8000
    assert environment.run(["cat"], 30, stdin=data) == data


def test_a_program_need_not_read_its_input(environment):
    assert environment.run("echo done", 30, stdin=b"x" * 10**6) == b"done\n"


def test_a_failure_has_its_reason(environment):
    with pytest.raises(ProgramFailedError, match="the command failed: broken"):
        environment.run("echo broken >&2; exit 3", 30)


def test_endless_output_is_cut_off(environment):
    with pytest.raises(ProgramError, match="too long"):
        environment.run(["yes"], 30)


@pytest.mark.parametrize("may_be_orphaned", [False, True])
def test_what_a_program_leaves_running_is_ended_and_not_waited_for(programs, may_be_orphaned):
    programs.add("helper", "touch started; exec sleep 100")
    line = "helper & until [ -e started ]; do sleep 0.01; done; echo done"
    assert Program("it", line, dict(os.environ), may_be_orphaned=may_be_orphaned).run(50) == b"done\n"
    eventually(lambda: not programs.running("helper"), 20)


def test_a_program_that_closes_its_output_and_hangs_is_late(environment):
    with pytest.raises(ProgramLateError):
        environment.run("exec sleep 100 >&- 2>&-", 0.2)


@pytest.mark.parametrize(
    ("xcode_select", "finds_apples"),
    [("exit 2", False), ('echo "$HOME/removed"', False), ('echo "$HOME/tools"', True)],
    ids=["never installed", "removed by an upgrade", "installed"],
)
def test_apples_git_is_passed_over_without_developer_tools(programs, home, monkeypatch, xcode_select, finds_apples):
    apples = str(programs.add("git", "echo dialog"))
    write(f"{home}/tools{apples}", "")
    homebrews = write(home / "homebrew/git", "#!/bin/sh")
    homebrews.chmod(0o755)
    monkeypatch.setattr(environment_module, "_APPLES_GIT", apples)
    monkeypatch.setattr(environment_module, "_XCODE_SELECT", str(programs.add("xcode-select", xcode_select)))
    environment = Environment().with_variables({"PATH": f"{programs.folder}:{homebrews.parent}"})
    environment_module._has_developer_tools.cache_clear()
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        found = environment.find_program("git")
    environment_module._has_developer_tools.cache_clear()
    assert found == (apples if finds_apples else str(homebrews))
    assert programs.calls("git") == []
