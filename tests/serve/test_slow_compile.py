"""A host is given a line even while the compiler is still at work."""

import sys
import time

import pytest
from helpers import cli, config, eventually, needs_posix_processes, render, row, user_theme
from machine import Machine

from statusline_theme import limits

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/orbit", "context_window": {"used_percentage": 41.6}}


class BusyMachine(Machine):
    """Background work is not done in the time that anyone waits for it."""

    def __init__(self):
        super().__init__()
        self.unfinished, self.waits = [], []

    def in_background(self, work, *arguments, wait=0, keep_terminal=False):
        self.unfinished.append((work, arguments))
        self.waits.append(wait)
        time.sleep(wait + 0.02)

    def finish(self):
        for work, arguments in self.unfinished:
            work(*arguments)


def test_after_an_edit_kimi_gets_the_earlier_theme_within_its_limit():
    user_theme("default", row(a="earlier"))
    assert Machine().call({}, "--host", "kimi") == "earlier"
    user_theme("default", row(a="edited"))
    machine = BusyMachine()
    assert machine.call({}, "--host", "kimi") == "earlier"
    assert machine.waits[0] < 0.2
    machine.finish()
    assert machine.call({}, "--host", "kimi") == "edited"


def test_once_the_compiler_has_used_up_the_wait_git_gets_none(repo):
    payload = {"cwd": str(repo.path)}
    user_theme("default", row(a="{{ git.branch }}{{ '?' if git.stale }}"))
    Machine().call({}, "--host", "kimi")
    user_theme("default", row(a="edited"))
    machine = BusyMachine()
    assert machine.call(payload, "--host", "kimi") == "main?"
    assert (machine.runs, machine.waits[1:]) == ([], [0])


@pytest.mark.parametrize("has_config", [False, True])
def test_with_nothing_compiled_there_is_a_plain_line(monkeypatch, has_config):
    monkeypatch.setattr(limits, "RENDER_SECONDS", 0.05)
    if has_config:
        config({"theme": "minimal"})
    machine = BusyMachine()
    assert machine.call(PAYLOAD) == "Opus | orbit | ctx 42%"
    assert machine.call(PAYLOAD, "--width=6") == "Opus |"
    assert machine.call(PAYLOAD, "--surface=subagents") == ""


SLOW_IMPORT = """
import sys, time
class Slow:
    def find_spec(self, name, *_):
        time.sleep(3 * (name == "jinja2.lexer"))
sys.meta_path.insert(0, Slow())
from statusline_theme.launch import main
main()
"""


@needs_posix_processes
def test_a_compile_that_outlasts_the_render_still_ends_in_the_cache():
    def slowly():
        command = [sys.executable, "-c", SLOW_IMPORT]
        return cli("render", "--color=none", command=command, stdin=PAYLOAD).stdout

    assert slowly() == "Opus | orbit | ctx 42%\n"
    assert eventually(lambda: "|" not in (line := slowly()) and line) == render(PAYLOAD) + "\n"


def test_a_fault_of_ours_costs_only_the_theme(monkeypatch, capfd):
    monkeypatch.setattr("statusline_theme.engine.draw", None)
    assert Machine().call(PAYLOAD) == "Opus | orbit | ctx 42%\nstatusline-theme: internal error: TypeError"
    assert "Traceback" in capfd.readouterr().err


@pytest.mark.parametrize("place", ["hosts.claude.Claude.read", "serve.records.record_display"])
def test_a_fault_while_recording_does_not_cost_the_line(monkeypatch, capfd, place):
    monkeypatch.setattr(f"statusline_theme.{place}", None)
    assert Machine().call(PAYLOAD | {"session_id": "s"}).startswith("claude\n" if "read" in place else "Opus · orbit")
    assert "TypeError" in capfd.readouterr().err
