"""Kimi Code passes on neither its width nor its terminal.

The stand-in has its terminal on no standard stream, since macOS does not show the descriptors of another process.
"""

import sys

import pytest
from helpers import COMMAND, cli, sample, shell_line, use_templates

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such terminals")


HOST = """
import fcntl, os, pty, subprocess, sys, termios
payload, side = sys.stdin.buffer.read(), pty.openpty()[1]
termios.tcsetwinsize(side, (24, 70))
fcntl.ioctl(side, termios.TIOCSCTTY)
subprocess.run(["sh", "-c", sys.argv[1]], input=payload, start_new_session=True)
"""


@pytest.mark.parametrize("shell", ["exec {}", "{}; true"])
def test_the_width_is_that_of_the_hosts_own_terminal(shell):
    use_templates("{{ width }}")
    line = shell.format(shell_line([*COMMAND, "render", "--color=none"]))
    assert cli(line, command=[sys.executable, "-c", HOST], stdin=sample("kimi")).stdout == "68\n"
