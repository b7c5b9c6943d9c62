"""A home on a file system that has no locks, as NFS without its lock service."""

import errno
import os
import sys

import pytest
from helpers import cli, needs_posix_files, use_templates
from helpers.sessions import Pane, spent
from machine import Machine

pytestmark = needs_posix_files

WITHOUT_LOCKS = """
import errno, os
def refuse(*_):
    raise OSError(errno.ENOLCK, "No locks available")
os.lockf = refuse
from statusline_theme.launch import main
main()
"""


def without_locks(*words, **options):
    return cli(*words, command=[sys.executable, "-c", WITHOUT_LOCKS], **options).stdout


def test_use_works():
    without_locks("use", "minimal")
    assert "theme: minimal" in cli("doctor").stdout


def test_the_line_keeps_its_theme():
    use_templates("mine {{ session.name }}")
    assert without_locks("render", "--color=none", stdin={"session_id": "s", "session_name": "a"}) == "mine a\n"


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_costs_are_still_recorded(monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "lockf", refuse)
    monkeypatch.setattr("statusline_theme.sources.sessions.update._BACKGROUND_LOCK_SECONDS", 0)
    pane = Pane(Machine())
    for usd in (0, 2):
        pane.call(usd)
    assert spent(pane.machine) == {"usd": 2}
