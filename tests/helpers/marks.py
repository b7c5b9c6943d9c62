"""Marks for tests that need a certain system or program."""

import shutil
import sys

import pytest

WINDOWS = sys.platform == "win32"
windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows behaves so")
needs_sh = pytest.mark.skipif(WINDOWS, reason="Windows has no sh")
needs_pty = pytest.mark.skipif(WINDOWS, reason="Windows has no pseudo-terminal devices")
needs_posix_files = pytest.mark.skipif(WINDOWS, reason="needs POSIX modes, owners, links, pipes or file names")
needs_posix_processes = pytest.mark.skipif(WINDOWS, reason="needs fork, signals or process groups")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
