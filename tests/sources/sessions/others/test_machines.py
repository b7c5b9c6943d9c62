"""Sessions stay themselves when the host name or the clock changes, and when a container shares the home."""

import os
import platform
import socket
from pathlib import Path

import psutil
import pytest
from helpers import needs_posix_processes, use_templates
from helpers.sessions import Pane, spent
from machine import Machine

from statusline_theme.system import processes as system_processes


@pytest.fixture
def machine():
    use_templates("{{ others.count }} {{ others.waiting }}")
    yield Machine()
    system_processes.here.cache_clear()


def waiting_pane(machine, processes):
    pane = Pane(machine, "waits", processes.start())
    pane.call()
    pane.set_status("waiting", waitingFor="permission prompt")
    return pane


def rename_machine(monkeypatch):
    renamed = os.uname_result((os.uname().sysname, "cafe-wifi.local", *os.uname()[2:]))
    monkeypatch.setattr(os, "uname", lambda: renamed)
    monkeypatch.setattr(socket, "gethostname", lambda: renamed.nodename)
    monkeypatch.setattr(platform, "node", lambda: renamed.nodename)
    system_processes.here.cache_clear()


@needs_posix_processes
@pytest.mark.parametrize("has_boot_id", [True, False], ids=["Linux", "macOS"])
def test_a_new_host_name_loses_no_session_and_no_cost(machine, processes, monkeypatch, has_boot_id):
    if not has_boot_id:
        monkeypatch.setattr(system_processes, "_BOOT_ID", Path("no such file"))
        system_processes.here.cache_clear()
    waiting_pane(machine, processes)
    own = Pane(machine, "own", processes.start())
    grok = Pane(machine, "grok", host="grok")
    own.call()
    grok.call(1)
    rename_machine(monkeypatch)
    assert own.call(after=300).endswith(" 1")
    grok.call(3)
    assert spent(machine) == {"usd": 2}


@pytest.mark.skipif(not psutil.LINUX, reason="only there does a process's start go by the time of the boot")
def test_a_step_of_the_clock_ends_no_session(machine, processes, monkeypatch):
    waiting_pane(machine, processes)
    monkeypatch.setattr("psutil._pslinux.boot_time", lambda: 1_000_000_000.0)
    assert Pane(machine, "own", processes.start()).call() == "1 1"


def test_a_container_keeps_a_session_that_waits_outside(machine, processes, monkeypatch):
    waiting_pane(machine, processes)
    with monkeypatch.context() as container:
        for number in range(30):
            container.setattr(system_processes, "here", lambda number=number: f"container {number}")
            Pane(machine, f"inside-{number}", os.getpid()).call(after=7200)
    assert Pane(machine, "own", processes.start()).call(after=60) == "1 1"


def test_clear_after_the_clock_was_put_back_leaves_no_ghost(machine, processes):
    process = processes.start()
    Pane(machine, "first", process).call()
    machine.now -= 3600
    cleared = Pane(machine, "second", process)
    assert cleared.call() == "0 0"
    use_templates("{% for other in others.all %}{{ other.dir }}{% endfor %}")
    cleared.folder = "after"
    cleared.call()
    assert Pane(machine, "own", processes.start()).call(after=7200) == "after"
