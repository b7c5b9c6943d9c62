"""Our commands, run as a user or a host would run them."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

from helpers import forked
from helpers.marks import WINDOWS
from helpers.payloads import NOW
from statusline_theme import hosts
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install.settings_files import piped_command
from statusline_theme.system.environment import Environment

COMMAND = [sys.executable, "-m", "statusline_theme"]
_UNHURRIED = [sys.executable, "-P", str(Path(__file__).with_name("unhurried.py"))]
_TIMEOUT_SECONDS = 120


def shell_line(words):
    return (subprocess.list2cmdline if WINDOWS else shlex.join)(map(str, words))


def cli(*words, stdin=b"", status=0, env=None, command=None, fresh=False, **options):
    """Run a command with no terminal, and check its exit status. A string as `command` is a line for the shell.

    Our own command runs in a fork that has the package loaded, where that is possible, and `install` then skips its
    trial of the shell client. With `fresh`, it runs in a new Python and skips nothing.
    """
    sent = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
    variables = os.environ | (env or {})
    may_fork = not command and not fresh and forked.can_run(variables, **options)
    command = command or (_UNHURRIED if words[:1] == ("render",) else COMMAND)
    shell = isinstance(command, str)
    if may_fork:
        done = forked.run([*map(str, words)], sent, variables, _TIMEOUT_SECONDS, **options)
    else:
        done = subprocess.run(
            f"{command} {shell_line(words)}" if shell else [*command, *map(str, words)],
            shell=shell,
            input=sent,
            capture_output=True,
            env=variables,
            timeout=_TIMEOUT_SECONDS,
            start_new_session=True,
            **options,
        )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    if "render" not in [*(command.split() if shell else command), *words[:1]]:  # A host gets the same bytes anywhere.
        done.stdout, done.stderr = done.stdout.replace(os.linesep, "\n"), done.stderr.replace(os.linesep, "\n")
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def render(payload, *words, **options):
    return cli("render", "--color=none", f"--now={NOW}", *words, stdin=payload, **options).stdout.removesuffix("\n")


def installed_command(host="claude"):
    """The command line in the host's settings."""
    found = hosts.named(host)
    if not found.slots:
        return shell_line(word for word in installed_words(host) if word != "--stay")
    return read_settings(found.settings_file(Environment())).text(".".join(found.slots["line"].key) + ".command")


def installed_words(host):
    """The command by which a host without a slot starts the resident."""
    found = hosts.named(host)
    path = found.settings_file(Environment())
    return piped_command(found, Path(path), read_settings(path))


def run_installed(host, *words, **options):
    """Run the command in the host's settings through the system's shell, with more words after it."""
    return cli(*words, command=installed_command(host), **options)


def eventually(check, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it did not happen in time"
        time.sleep(0.05)
    return result


def install(*words, host="claude", **options):
    return cli("install", "--host", host, "--yes", *words, **options)


def as_the_host(payload, host="claude", **options):
    return run_installed(host, "--color", "none", "--now", NOW, stdin=payload, **options).stdout.removesuffix("\n")
